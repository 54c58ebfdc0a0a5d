"""Why is cuBLAS slow just off its aligned sizes, and does padding pay?"""

from collections.abc import Iterator

from kernelwatch.findings.answers.answer import Answer, CaseResults
from kernelwatch.findings.rules.shape_cliff import CLIFF
from kernelwatch.findings.wording import times
from kernelwatch.units import format_value


def answer(cases: list[CaseResults]) -> Iterator[Answer]:
    whole = [case for case in cases if case.has("cublas", "padded")]
    wins = [case for case in whole if _gain(case) >= CLIFF]
    precisions = dict.fromkeys(case.precision for case in wins)
    if wins:
        sizes = " and ".join(dict.fromkeys(str(case.params["m"]) for case in wins))
        gains = ", ".join(
            " and ".join(times(_gain(case)) for case in wins if case.precision == precision)
            + f" in {precision}"
            for precision in precisions
        )
        yield Answer(
            f"At {sizes} cuBLAS falls off its aligned path, whose wide loads need rows that "
            f"start on 16 bytes, and padding wins, copies counted: by {gains}.",
            "Pad such matrices, best where they are allocated, which saves the copies too.",
        )
    if others := [case for case in whole if case.precision not in precisions]:
        best = max(others, key=_gain)
        named = " and ".join(dict.fromkeys(case.precision for case in others))
        yield Answer(
            f"In {named} padding does not pay: at best it runs at {times(_gain(best))} the "
            f"speed of the plain call, at {best.params['m']}.",
            "Leave these as they are.",
        )
    if whole and _gain(worst := min(whole, key=_gain)) * CLIFF < 1:
        padded, plain = (format_value(worst.seconds(kernel)) for kernel in ("padded", "cublas"))
        yield Answer(
            f"At {worst.params['m']} in {worst.precision} padding loses, {padded} against "
            f"{plain}: the copies cost more than they save.",
            "Do not pad by copying what is small, or has rows of a multiple of 16 bytes already.",
        )


def _gain(case: CaseResults) -> float:
    return case.speedup("padded", "cublas")
