"""What findings promise, for a live GPU and for such evidence as is recorded."""

from pathlib import Path

TWINS = Path(__file__).with_name("twins")
# What `kernelwatch run` is given for each run that is diagnosed.
DIAGNOSED = {
    "twins": [TWINS],
    "transpose": ["transpose", "--shape", "rows=2048,cols=2048"],
    "tuned-gemm": [
        *("gemm", "--kernel", "tuned", "--shape", "m=1024,n=1024,k=1024"),
        *("--shape", "m=1001,n=1001,k=1001,dtype=f16"),
    ],
}
# The run, the kind, the kernel with that fault, and its mended twin.
PAIRS = [
    ("twins", "out_of_bounds", "writes-past", "guarded"),
    ("twins", "out_of_bounds", "reads-past", "guarded"),
    ("twins", "out_of_bounds", "crashes", "guarded"),
    ("twins", "race", "races", "has-a-barrier"),
    ("twins", "race", "races-in-a-warp", "has-a-barrier"),
    ("twins", "reduced_precision", "rounds-to-tf32", "guarded"),
    ("twins", "launch_bound", "in-pieces", "at-once"),
    ("twins", "host_bound", "waits", "at-once"),
    ("twins", "first_call", "compiles-late", "at-once"),
    ("twins", "shape_cliff", "narrow-unless-aligned", "wide"),
    ("twins", "spills", "rolled", "unrolled"),
    ("twins", "low_occupancy", "hoards-shared-memory", "wide"),
    ("twins", "too_few_blocks", "eight-blocks", "wide"),
    ("twins", "excess_traffic", "two-passes", "wide"),
    ("transpose", "uncoalesced", "uncoalesced", "bank-padded"),
    ("transpose", "bank_conflicts", "bank-conflicted", "bank-padded"),
]
FAULTS = {kind for _, kind, _, _ in PAIRS} - {"first_call", "launch_bound", "shape_cliff"}
ANSWERS = {
    "quick": ["On gemv", "On gemm", "of the memory limit"],
    "pivot-row": ["memory-bound and tensor cores cannot help", "several pivots", "reads it once"],
    "tall-gemv": ["none can win by more than", "At m = 40001"],
    "tiling": ["At n = 128 launch and first call dominate, so tiling cannot show", "registers"],
    "coalescing": ["The cost of uncoalesced access is", "The cost of bank conflicts is"],
    "padding": ["4095 and 4097 cuBLAS falls off its aligned path", "x in f16", "padding loses"],
    "llm-layers": [
        "In 16 bits, cuBLAS",
        "fp8 speeds cuBLAS up",
        "x at 1 token",
        "x at 4096 tokens",
    ],
}


def findings_of(run, kernel):
    return {f.kind: f for result in run.results if result.kernel == kernel for f in result.findings}


def check_pair(run, kind, faulty, mended):
    assert kind in findings_of(run, faulty)
    assert "memory_bound" in findings_of(run, mended) or "launch_bound" in findings_of(run, mended)
    assert not findings_of(run, mended).keys() & {kind, *FAULTS}


def check_lines(run):
    """Each of these kernels has its name in a comment on the faulty line."""
    lines = (TWINS / "twins.cu").read_text().splitlines()
    for kernel in ("writes-past", "reads-past", "crashes", "races"):
        number = 1 + next(i for i, line in enumerate(lines) if line.endswith(f"// {kernel}"))
        first = next(iter(findings_of(run, kernel).values()))
        assert f"twins.cu:{number}" in first.message


def check_tuned_gemm(run):
    assert not findings_of(run, "tuned").keys() & {"not_checked", *FAULTS}
    single, half = (r.findings for r in run.results if r.kernel == "cublas")
    for findings, units in ((single, "without tensor cores"), (half, "on tensor cores")):
        (named,) = (each.message for each in findings if each.kind == "library_kernel")
        assert "gemm" in named
        assert units in named


def check_suite(run, suite):
    answers = [f for result in run.results for f in result.findings if f.kind == "answer"]
    text = " ".join(f"{each.message} {each.next_step}" for each in answers)
    assert [words for words in ANSWERS[suite] if words not in text] == []
    assert not findings_of(run, "tuned").keys() & FAULTS
    assert all(0 < result.rates.share < 1.05 for result in run.results if result.value)
    return text
