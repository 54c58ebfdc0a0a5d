"""Can a simple kernel beat cuBLAS on a tall matrix times a vector?"""

from collections.abc import Iterator

from kernelwatch.findings.answers.answer import Answer, CaseResults
from kernelwatch.findings.wording import bandwidth, percent, times
from kernelwatch.units import format_value

_SIMPLE = ("naive", "shared-vector", "constant-vector")


def answer(cases: list[CaseResults]) -> Iterator[Answer]:
    whole = [case for case in cases if case.has("cublas", "tuned", "naive")]
    if not whole:
        return
    first = whole[0]
    yield from _headroom(first)
    simple = first.fastest(*_SIMPLE) or "naive"
    yield Answer(
        f"With a thread for each row, `naive` runs at {times(first.speedup('naive', 'cublas'))} "
        f"the speed of cuBLAS, and the best such kernel, `{simple}`, at "
        f"{times(first.speedup(simple, 'cublas'))}: there are too few rows to keep memory "
        "busy, wherever the vector is kept.",
        "Keep more of the matrix in flight: load 16 bytes a thread, unroll, and split each row's "
        "sum over several threads.",
    )
    for case in whole[1:]:
        if case.has_finding("cublas", "shape_cliff"):
            slow, usual = (format_value(each.seconds("cublas")) for each in (case, first))
            yield Answer(
                f"At m = {case.params['m']} the columns are not aligned and cuBLAS takes "
                f"{slow}, not {usual}, "
                f"so there `tuned` runs at {times(case.speedup('tuned', 'cublas'))} its speed.",
                "Before you claim a win, pad the leading dimension and time cuBLAS again.",
            )


def _headroom(case: CaseResults) -> Iterator[Answer]:
    theirs, ours = (case.results[kernel].rates for kernel in ("cublas", "tuned"))
    if not (theirs and theirs.share and theirs.gb_per_s and ours and ours.share):
        return
    yield Answer(
        f"Every kernel must read the whole matrix, and cuBLAS does so at {percent(theirs.share)} "
        f"of this card's {bandwidth(theirs.gb_per_s / theirs.share)}, so none can win by more "
        f"than about {max(1 / theirs.share - 1, 0):.0%}; `tuned` reaches {percent(ours.share)}, "
        f"{times(case.speedup('tuned', 'cublas'))} the speed of cuBLAS.",
        "To gain more, read fewer bytes: a narrower type, or several vectors in one pass.",
    )
