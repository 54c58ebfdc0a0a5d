"""Why is a tiled matrix multiply no faster than the naive one?"""

from collections.abc import Iterator

from kernelwatch.findings.answers.answer import Answer, CaseResults
from kernelwatch.findings.wording import shape, times
from kernelwatch.units import format_value

_TILED = ("tiled-8", "tiled-16", "tiled-32")


def answer(cases: list[CaseResults]) -> Iterator[Answer]:
    whole = [case for case in cases if case.has("naive", "cublas", *_TILED)]
    if not whole:
        return
    small, large = whole[0], whole[-1]
    naive = small.results["naive"]
    timing = naive.timing
    if small.has_finding("naive", "launch_bound") and timing and timing.floor_s:
        slowest = max(map(small.seconds, small.results))
        yield Answer(
            f"At n = {shape(naive)} launch and first call dominate, so tiling cannot show: an "
            f"empty kernel takes {format_value(timing.floor_s)}, every kernel here, cuBLAS too, at "
            f"most {format_value(slowest)}, and the first call of `naive` "
            f"{format_value(timing.first_call_s or 0)}.",
            f"Call the kernel once before you time it, and compare at n = "
            f"{shape(large.results['naive'])}.",
        )
    best = large.fastest(*_TILED) or _TILED[-1]
    smallest, fastest = (times(large.speedup(kernel, "naive")) for kernel in (_TILED[0], best))
    yield Answer(
        f"At n = {shape(large.results[best])}, tiles of 8 run at {smallest} the speed of `naive` "
        f"and the best, `{best}`, at {fastest}: the caches already give `naive` the reuse of a "
        "small tile, and both still load two values for each multiply-add.",
        f"Let each thread keep a patch of C in registers, as `register-tiles` does: cuBLAS is "
        f"{times(large.speedup('cublas', best))} faster still.",
    )
