"""Why did cuBLAS and tensor cores make a pivot update slower?"""

from collections.abc import Iterator

from kernelwatch.findings.answers.answer import Answer, CaseResults
from kernelwatch.findings.wording import percent, times
from kernelwatch.units import format_value, three_figures

_PER_ROW = ("cublas-dot-per-row", "cublas-gemmex-per-row")


def answer(cases: list[CaseResults]) -> Iterator[Answer]:
    case = next((each for each in cases if each.has("cublas", "cublas-gemmex")), None)
    if case is None:
        return
    yield from _tensor_cores(case)
    if per_row := case.fastest(*_PER_ROW):
        yield Answer(
            f"A cuBLAS call for each of the {case.params['rows']:,} rows takes "
            f"{format_value(case.seconds(per_row))}, {times(case.speedup('cublas', per_row))} as "
            "long as one call for all: each does less work than its launch costs.",
            "Never loop over rows on the host: hand the GPU the whole matrix.",
        )
    if fused := case.fastest("fused", "tuned"):
        rates = case.results[fused].rates
        share = f", {percent(rates.share)} of the limit" if rates and rates.share else ""
        yield Answer(
            "cuBLAS reads the matrix twice, for the dots and again for the update, while "
            f"`{fused}` reads it once and runs at {times(case.speedup(fused, 'cublas'))} its "
            f"speed{share}.",
            "Give each row a block that holds it in registers between the dot and the update.",
        )


def _tensor_cores(case: CaseResults) -> Iterator[Answer]:
    rates = case.results["cublas-gemmex"].rates
    if not (rates and rates.bound == "memory" and rates.intensity and rates.compute_share):
        return
    pivots = (rates.memory_share or 0) / rates.compute_share
    yield Answer(
        f"One pivot row does {three_figures(rates.intensity)} FLOPs for each byte in "
        f"{case.precision}, so it is memory-bound and tensor cores cannot help: gemmEx, which is "
        f"free to use them, takes {format_value(case.seconds('cublas-gemmex'))} against "
        f"{format_value(case.seconds('cublas'))} for plain gemv and ger.",
        f"Apply several pivots at once, as one gemm: arithmetic becomes the limit from about "
        f"{pivots:.0f} pivots.",
    )
