"""Which layers of an 8B language model are far from the limit, and what does fp8 buy?"""

from collections.abc import Iterator

from kernelwatch.findings.answers.answer import Answer, CaseResults
from kernelwatch.findings.wording import percent, times
from kernelwatch.units import format_value

LAYERS = {
    (6144, 4096): "qkv",
    (4096, 4096): "attention output",
    (28672, 4096): "gate and up",
    (4096, 14336): "down",
}
"""The linear layers in one block of Llama 3.1 8B, by n and k, fused as servers fuse them."""

_FAR_BELOW = 0.7
_WORTHWHILE_GAIN = 1.1


def answer(cases: list[CaseResults]) -> Iterator[Answer]:
    cases = [case for case in cases if case.has("cublas")]
    yield from _distance_from_limit([case for case in cases if case.precision != "e4m3"])
    yield from _fp8_gain(cases)
    yield from _faster_kernels(cases)


def _distance_from_limit(cases: list[CaseResults]) -> Iterator[Answer]:
    rated = [(case, case.results["cublas"].rates) for case in cases]
    shares = [(rates.share, rates.bound, case) for case, rates in rated if rates and rates.share]
    if not shares:
        return
    shares.sort(key=lambda entry: entry[0])
    listed = [f"{_name(case)} ({percent(share)}, {bound}-bound)" for share, bound, case in shares]
    far = sum(share < _FAR_BELOW for share, _, _ in shares)
    if not far:
        yield Answer(
            f"In 16 bits, cuBLAS reaches at least {percent(_FAR_BELOW)} of this card's limit in "
            f"all {len(shares)} cases measured. The furthest from it is {listed[0]}.",
            "Another kernel can gain little. Use a narrower type, or more tokens in each batch.",
        )
        return
    yield Answer(
        f"In 16 bits, cuBLAS is below {percent(_FAR_BELOW)} of this card's limit in {far} of "
        f"{len(shares)} cases: {', '.join(listed[:far])}.",
        "Start there. A short call spends much of its time on starting and draining, which fusing "
        "it with its neighbours saves.",
    )


def _fp8_gain(cases: list[CaseResults]) -> Iterator[Answer]:
    wide = {_shape(case): case for case in cases if case.precision != "e4m3"}
    pairs: dict[object, list[tuple[float, float]]] = {}
    for case in cases:
        if case.precision == "e4m3" and _shape(case) in wide:
            seconds = (wide[_shape(case)].seconds("cublas"), case.seconds("cublas"))
            pairs.setdefault(case.params["m"], []).append(seconds)
    gains = []
    for tokens, layers in pairs.items():
        before, after = map(sum, zip(*layers, strict=True))
        change = f"{format_value(before)} to {format_value(after)}"
        gains.append(f"{times(before / after)} at {_tokens(tokens)} ({change})")
    if gains:
        yield Answer(
            f"Summed over the layers, fp8 speeds cuBLAS up by {', '.join(gains)}.",
            "Take off the time to quantise the activations, which is not measured here.",
        )
    elif wide:
        yield Answer(
            "What fp8 buys is not known: cuBLAS gave no time for it here.",
            "See the message of an e4m3 result. fp8 needs compute capability 8.9.",
        )


def _faster_kernels(cases: list[CaseResults]) -> Iterator[Answer]:
    rivals = [(case, kernel) for case in cases if (kernel := case.fastest("cublaslt", "tuned"))]
    gains = [(case.speedup(kernel, "cublas"), kernel, case) for case, kernel in rivals]
    if wins := [entry for entry in gains if entry[0] >= _WORTHWHILE_GAIN]:
        gain, kernel, case = max(wins, key=lambda entry: entry[0])
        yield Answer(
            f"In {len(wins)} of {len(gains)} cases another kernel has at least "
            f"{times(_WORTHWHILE_GAIN)} the speed of cuBLAS. The largest gain is {times(gain)}, by "
            f"`{kernel}` on {_name(case)} in {case.precision}.",
            "For shapes that you run often, try several algorithms once and keep the fastest.",
        )


def _shape(case: CaseResults) -> tuple[object, ...]:
    return tuple(case.params[dimension] for dimension in "mnk")


def _tokens(count: object) -> str:
    return "1 token" if count == 1 else f"{count} tokens"


def _name(case: CaseResults) -> str:
    layer = LAYERS[int(case.params["n"]), int(case.params["k"])]
    return f"{layer} at {_tokens(case.params['m'])}"
