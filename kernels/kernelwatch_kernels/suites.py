"""Named sets of cases, each of which answers one question on the user's own GPU."""

from collections.abc import Sequence
from dataclasses import dataclass

from kernelwatch.findings.answers.llm_layers import LAYERS
from kernelwatch.wire.devices import Backend
from kernelwatch.wire.params import ParamValue
from kernelwatch_kernels.hardware import Hardware

SMALL_MEMORY_BYTES = 6 * 2**30


def needs_small_cases(hardware: Hardware) -> bool:
    """Where memory is shared, half of it is left to the system and the worker."""
    own_bytes = hardware.memory_bytes // 2 if hardware.integrated else hardware.memory_bytes
    return hardware.backend == "cpu" or own_bytes < SMALL_MEMORY_BYTES


@dataclass(frozen=True)
class SuiteCase:
    operation: str
    params: dict[str, ParamValue]
    kernels: Sequence[str]
    on_small_boards: dict[str, ParamValue] | None
    """The params that take the place of these there. With None, the case is left out."""


@dataclass(frozen=True)
class Suite:
    name: str
    question: str
    cases: Sequence[SuiteCase]
    backends: tuple[Backend, ...] = ("cuda",)


def _square_gemm(size: int, kernels: Sequence[str], **params: ParamValue) -> SuiteCase:
    shape: dict[str, ParamValue] = dict.fromkeys("mnk", size)
    # Beyond this a simple kernel outlasts the display watchdog of a small board.
    return SuiteCase("gemm", {**shape, **params}, kernels, {} if size <= 1025 else None)


_PIVOT = ("shared-pivot", "fused", "tuned", "cublas-dot-per-row")
_GEMMEX = ("cublas-gemmex", "cublas-gemmex-per-row")
_GEMV = ("naive", "shared-vector", "constant-vector", "tuned")
_BANKS = ("bank-conflicted", "bank-padded")
_MODES: tuple[dict[str, ParamValue], ...] = (
    {"dtype": "f32"},
    {"dtype": "f32", "math": "tf32"},
    {"dtype": "f16"},
    {"dtype": "f64"},
)

_SUITES = (
    Suite(
        "quick",
        "Does everything work, and how do our kernels stand against the baseline here?",
        [
            SuiteCase("gemv", dict.fromkeys("mn", 4096), ("naive", "tuned"), {}),
            SuiteCase(
                "gemm",
                dict.fromkeys("mnk", 2048),
                ("naive", "tiled-16", "tuned"),
                dict.fromkeys("mnk", 256),
            ),
        ],
        backends=("cuda", "cpu"),
    ),
    Suite(
        "pivot-row",
        "I dot one pivot row with many rows and update each. "
        "Why did cuBLAS and tensor cores make it slower?",
        [
            SuiteCase("pivot_update", {"rows": 8192, "cols": 4096, **mode}, names, {"rows": 2048})
            for mode, names in (
                (_MODES[3], (*_PIVOT, *_GEMMEX)),
                (_MODES[0], (*_PIVOT, *_GEMMEX)),
                (_MODES[1], _GEMMEX),
            )
        ],
    ),
    Suite(
        "tall-gemv",
        "Can a simple kernel beat cuBLAS on a tall matrix times a vector?",
        [
            SuiteCase("gemv", {"m": m, "n": 10000, **params}, _GEMV, {"m": m - 30000})
            for m, params in list[tuple[int, dict[str, ParamValue]]](
                [
                    (40000, {}),
                    (40001, {}),
                    (40000, {"layout": "row"}),
                    (40000, {"alpha": 1.5, "beta": 0.5}),
                ]
            )
        ],
    ),
    Suite(
        "tiling",
        "Why is my tiled matrix multiply no faster than the naive one?",
        [
            _square_gemm(size, ("naive", "tiled-8", "tiled-16", "tiled-32"))
            for size in (128, 256, 512, 1024, 2048, 4096)
        ],
    ),
    Suite(
        "coalescing",
        "What do uncoalesced loads and shared-memory bank conflicts cost?",
        [
            SuiteCase(
                "gemm",
                dict.fromkeys("mnk", 2048),
                ("uncoalesced", "naive", *_BANKS),
                dict.fromkeys("mnk", 512),
            ),
            SuiteCase(
                "transpose",
                {"rows": 8192, "cols": 8192},
                ("uncoalesced", *_BANKS, "tuned"),
                {"rows": 4096, "cols": 4096},
            ),
        ],
    ),
    Suite(
        "padding",
        "Why is cuBLAS slow just off its aligned sizes, and does padding pay?",
        [
            _square_gemm(size, ("padded",), **mode)
            for mode in _MODES
            for size in (200, 1000, 4095, 4096, 4097)
        ],
    ),
    Suite(
        "llm-layers",
        "Which layers of an 8B language model are far from the limit, from one token to a long "
        "prefill, and what does fp8 buy?",
        [
            SuiteCase(
                "gemm",
                {"m": tokens, "n": n, "k": k, "dtype": dtype, "layout": "B:col"},
                ("tuned", "cublaslt"),
                {"dtype": on_small_boards} if tokens <= 256 else None,
            )
            for tokens in (1, 32, 256, 4096)
            for n, k in LAYERS
            for dtype, on_small_boards in (("bf16", "f16"), ("e4m3", "e4m3"))
        ],
    ),
)
SUITES = {suite.name: suite for suite in _SUITES}
