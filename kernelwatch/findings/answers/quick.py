"""How do the built-in kernels compare with the baseline on this device?"""

from collections.abc import Iterator

from kernelwatch.findings.answers.answer import Answer, CaseResults
from kernelwatch.findings.wording import percent, times


def answer(cases: list[CaseResults]) -> Iterator[Answer]:
    for case in cases:
        tuned = case.results.get("tuned")
        if not (tuned and tuned.vs_baseline and case.has("naive")):
            continue
        rates, limit = tuned.rates, ""
        if rates and rates.share and not case.has_finding("tuned", "cache_flattered"):
            limit = f", at {percent(rates.share)} of the {rates.bound} limit"
        yield Answer(
            f"On {case.operation}, `tuned` is right, and runs at {times(tuned.vs_baseline)} the "
            f"speed of {tuned.baseline} and {times(case.speedup('tuned', 'naive'))} that of "
            f"`naive`{limit}.",
            f"`kernelwatch run {case.operation}` shows every step between the two.",
        )
