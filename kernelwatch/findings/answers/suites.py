"""Adds a suite's answers to the first result of its run, as findings."""

from kernelwatch.findings.answers import (
    coalescing,
    llm_layers,
    padding,
    pivot_row,
    quick,
    tall_gemv,
    tiling,
)
from kernelwatch.findings.answers.answer import CaseResults
from kernelwatch.fitness import why_discounted
from kernelwatch.wire.diagnosis import Finding
from kernelwatch.wire.params import params_key
from kernelwatch.wire.results import Result

ANSWERS = {
    "quick": quick.answer,
    "pivot-row": pivot_row.answer,
    "tall-gemv": tall_gemv.answer,
    "tiling": tiling.answer,
    "coalescing": coalescing.answer,
    "padding": padding.answer,
    "llm-layers": llm_layers.answer,
}


def answer_suite(suite: str, question: str, results: list[Result]) -> None:
    """Call after `explain`. An answer is omitted if its kernels have no time that counts."""
    cases: dict[object, CaseResults] = {}
    for result in results:
        if result.value and result.variant == "head" and not why_discounted(result):
            key = (result.operation, params_key(result.params))
            case = cases.setdefault(key, CaseResults(result.operation, result.params, {}))
            case.results[result.kernel] = result
    for message, next_step in list(ANSWERS[suite](list(cases.values()))):
        results[0].findings.append(
            Finding(kind="answer", message=message, next_step=next_step, question=question)
        )
