"""The survey's cases, drawn from a seed so that no kernel can be fitted to them."""

import math
import random
from collections.abc import Iterator
from typing import NamedTuple

from kernelwatch.dtypes import DTYPES
from kernelwatch.wire.params import ParamValue

Params = dict[str, ParamValue]
Span = tuple[int, int]

F32: Params = {"dtype": "f32"}
TF32: Params = {"dtype": "f32", "math": "tf32"}
F64: Params = {"dtype": "f64"}
F16: Params = {"dtype": "f16"}
BF16: Params = {"dtype": "bf16"}
FP8: Params = {"dtype": "e4m3"}
INT8: Params = {"dtype": "i8"}
LINEAR: Params = {"layout": "B:col"}
A_COL: Params = {"layout": "A:col"}
COL: Params = {"layout": "col"}
ROW: Params = {"layout": "row"}

LARGE, WIDE, MID, SMALL = (1536, 8192), (2048, 16384), (512, 1536), (64, 512)
# Each kind of gemm: the spans of m, n and k, what they are multiples of, and a case for each mode.
GEMMS: dict[str, tuple[tuple[Span, Span, Span], tuple[int, int, int], list[Params]]] = {
    "large, 16-bit": ((LARGE,) * 3, (64,) * 3, [BF16, F16, BF16, F16 | COL, BF16 | A_COL]),
    "linear layer": (((256, 8192), WIDE, WIDE), (64, 256, 256), [BF16 | LINEAR, F16 | LINEAR] * 3),
    "few rows": (
        ((2, 64), WIDE, WIDE),
        (1, 256, 256),
        [BF16 | LINEAR, BF16 | LINEAR, F16 | LINEAR, BF16, F16, F32 | LINEAR, TF32 | LINEAR],
    ),
    "mid-sized": ((MID,) * 3, (64,) * 3, [BF16, BF16 | LINEAR, F16, F16 | COL, F32, TF32, F64]),
    "long k": (
        (SMALL, SMALL, (8192, 131072)),
        (32, 32, 256),
        [BF16, BF16 | LINEAR, F16 | A_COL, F32, F32 | LINEAR, TF32, F64],
    ),
    "short k": ((LARGE, LARGE, SMALL), (64, 64, 32), [BF16, F16 | LINEAR, F32]),
    "unaligned": (((200, 5000),) * 3, (1,) * 3, [BF16, F16 | LINEAR, F32, TF32, F64]),
    "large, f32": ((LARGE,) * 3, (64,) * 3, [F32, F32 | LINEAR, F32 | COL]),
    "large, TF32": ((LARGE,) * 3, (64,) * 3, [TF32, TF32 | LINEAR, TF32 | COL, TF32 | A_COL]),
    "large, f64": ((LARGE,) * 3, (64,) * 3, [F64, F64 | LINEAR, F64 | COL]),
    "linear layer, 8-bit": (((256, 8192), WIDE, WIDE), (64, 256, 256), [FP8, FP8, FP8, INT8, INT8]),
    "few rows, 8-bit": (((2, 64), WIDE, WIDE), (1, 256, 256), [FP8, FP8, INT8]),
}
# The other operations' dimensions and modes. Each mode is drawn once aligned and once not.
STREAMS: dict[str, tuple[tuple[str, str], list[Params]]] = {
    "gemv": (("m", "n"), [d | way for d in (F32, F64, F16, BF16) for way in (ROW, COL)]),
    "pivot_update": (("rows", "cols"), [F64, F32, TF32, F64 | COL, F32 | COL]),
    "transpose": (("rows", "cols"), [F32, F64, F32 | COL, F64 | A_COL]),
}
STREAM_BYTES: Span = (8 * 10**6, 10**9)
MAX_ASPECT_RATIO = 64


class Drawn(NamedTuple):
    operation: str
    kind: str
    params: Params


def draw(seed: int) -> Iterator[Drawn]:
    chance = random.Random(seed)

    def between(low: float, high: float) -> float:
        return math.exp(chance.uniform(math.log(low), math.log(high)))

    for kind, (spans, multiples, modes) in GEMMS.items():
        for mode in modes:
            sizes = map(_rounded, (between(*span) for span in spans), multiples)
            yield Drawn("gemm", kind, dict(zip("mnk", sizes, strict=True)) | mode)
    for operation, ((rows, cols), modes) in STREAMS.items():
        for mode in modes:
            for kind, multiple in (("aligned", 64), ("unaligned", 1)):
                elements = between(*STREAM_BYTES) / DTYPES[str(mode["dtype"])].size
                height = math.sqrt(elements * between(1 / MAX_ASPECT_RATIO, MAX_ASPECT_RATIO))
                shape = {
                    rows: _rounded(height, multiple),
                    cols: _rounded(elements / height, multiple),
                }
                yield Drawn(operation, kind, shape | mode)


def _rounded(size: float, multiple: int) -> int:
    return max(1, round(size / multiple)) * multiple
