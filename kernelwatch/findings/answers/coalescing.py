"""What do uncoalesced loads and bank conflicts cost?"""

from collections.abc import Iterator

from kernelwatch.findings.answers.answer import Answer, CaseResults
from kernelwatch.findings.wording import times
from kernelwatch.units import format_value

# Each has the problem, its cause and its fix.
_UNCOALESCED = (
    "uncoalesced access",
    "neighbouring threads touch addresses a row apart, so each moves 32 bytes to use one element",
    "Let threadIdx.x run along the contiguous dimension; `--diagnose` shows the waste.",
)
_CONFLICTS = (
    "bank conflicts",
    "a column of a 32-wide shared tile lies in one bank, so a warp's 32 reads take turns",
    "Declare the tile [32][33]; `--diagnose` counts the conflicts.",
)
_COMPARISONS = (
    ("uncoalesced", ("naive", "bank-padded"), _UNCOALESCED),
    ("bank-conflicted", ("bank-padded",), _CONFLICTS),
)


def answer(cases: list[CaseResults]) -> Iterator[Answer]:
    for faulty, fixes, (fault, cause, cure) in _COMPARISONS:
        pairs = [(case, next(filter(case.has, fixes), None)) for case in cases if case.has(faulty)]
        costs = [
            f"{times(case.speedup(twin, faulty))} in {case.operation} "
            f"({format_value(case.seconds(faulty))} against {format_value(case.seconds(twin))} for "
            f"`{twin}`)"
            for case, twin in pairs
            if twin
        ]
        if costs:
            message = f"The cost of {fault} is {' and '.join(costs)}: {cause}."
            yield Answer(message, cure)
