"""A dtype's row is enough to convert it."""

import numpy as np
import pytest

from kernelwatch.dtypes import DTYPES, arithmetic_of
from kernelwatch_worker.measuring.encoding import decode, encode

E5M2, E4M3 = DTYPES["e5m2"], DTYPES["e4m3"]
EMULATED = [dtype for dtype in DTYPES.values() if dtype.emulated]


def every_code(dtype):
    return np.arange(2 ** (8 * dtype.size)).astype(dtype.storage)


@pytest.mark.parametrize(("dtype", "wide"), [(DTYPES["bf16"], "4"), (E5M2, "2")])
def test_a_truncated_format_decodes_as_the_top_half_of_a_numpy_float(dtype, wide):
    codes = every_code(dtype)
    with np.errstate(invalid="ignore"):
        wanted = (codes.astype(f"u{wide}") << 8 * dtype.size).view(f"f{wide}").astype("f8")

    np.testing.assert_array_equal(decode(codes, dtype), wanted)


def test_a_format_without_infinity_uses_its_top_exponent():
    codes = np.array([0x01, 0x38, 0x7E, 0xFE, 0x7F], np.uint8)

    np.testing.assert_array_equal(decode(codes, E4M3), [2**-9, 1, 448, -448, np.nan])


@pytest.mark.parametrize("dtype", EMULATED, ids=lambda dtype: dtype.name)
def test_every_value_survives_a_round_trip(dtype):
    codes = every_code(dtype)
    values = decode(codes, dtype)
    numbers = ~np.isnan(values)

    np.testing.assert_array_equal(encode(values[numbers], dtype), codes[numbers])


def test_bf16_rounds_to_nearest_with_ties_away_from_zero():
    values = np.array([1 + 2**-9, 1 + 2**-8, -1 - 2**-8, 1 + 3 * 2**-9])

    assert encode(values, DTYPES["bf16"]).tolist() == [0x3F80, 0x3F81, 0xBF81, 0x3F81]


@pytest.mark.parametrize("dtype", [*EMULATED, DTYPES["f16"], DTYPES["f32"]], ids=lambda d: d.name)
def test_values_overflow_where_the_table_says(dtype):
    values = float(dtype.overflows_at) * np.array([1 - 1e-6, 1])
    with np.errstate(over="ignore"):
        rounded = decode(encode(values, dtype), dtype)

    assert np.isfinite(rounded).tolist() == [True, False]


@pytest.mark.parametrize(
    ("inputs", "wanted"),
    [
        ({"f32": 4096, "e4m3": 4096**2, "e5m2": 512 * 4096}, "e4m3"),
        ({"i4x2": 4096**2, "bf16": 16 * 4096, "f32": 4096}, "bf16"),
        ({"i64": 10**6, "f16": 10}, "f16"),
    ],
)
def test_arithmetic_is_that_of_the_wider_of_the_two_largest_inputs(inputs, wanted):
    assert arithmetic_of((DTYPES[name], size) for name, size in inputs.items()).name == wanted
