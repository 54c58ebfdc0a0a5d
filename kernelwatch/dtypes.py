"""The element types of buffers and arguments. Everything known about a type is in its row."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace


@dataclass(frozen=True)
class DType:
    name: str
    size: int
    storage: str
    """The NumPy type that holds its bits: an unsigned integer for a float that NumPy lacks."""
    c_type: str
    c_aliases: tuple[str, ...] = ()
    """Other spellings of `c_type` in users' code."""
    _: KW_ONLY
    header: str | None = None
    """The CUDA header that declares `c_type`."""
    torch_name: str | None = None
    """Only where PyTorch's name differs from `storage`."""
    tensor_map_type: int | None = None
    """Its CUtensorMapDataType. Without one, it is copied as an unsigned integer of its size."""
    cublas_type: int | None = None
    """Its cudaDataType."""
    mantissa_bits: int = 0
    """Of a float, without the implied leading one. The other bits are the exponent and the sign."""
    has_infinity: bool = True
    """If false, the top exponent holds ordinary numbers, and only all ones is NaN, as in e4m3."""
    tolerance: float = 0.0
    """Several times the error of a correct kernel, and well below that of a narrower type."""
    sum_tolerance: float | None = None
    """For a wider result of operands in this type, which is summed more finely than they are."""
    min_sm: int = 0
    """The first compute capability on which cuBLAS computes in it."""
    tensor_core_sm: int | None = None
    """From this compute capability on, it has a tensor-core ceiling."""
    widens_to: str | None = None
    """A kernel may compute in this type instead, so that type's ceiling applies as well."""
    packed: int = 1
    """How many values an element holds. Shapes count elements, and kernels unpack them."""
    sums_in: str = "f32"

    @property
    def floating(self) -> bool:
        return self.mantissa_bits > 0

    @property
    def emulated(self) -> bool:
        """A float that NumPy and CuPy lack, which the worker converts bit by bit."""
        return self.floating and not self.storage.startswith("float")

    @property
    def accumulator(self) -> "DType":
        return DTYPES[self.sums_in]

    @property
    def integer_range(self) -> range:
        if self.storage == "bool":
            return range(2)
        count = 2 ** (8 * self.size)
        return range(count) if self.storage.startswith("u") else range(-count // 2, count // 2)

    @property
    def exponent_bias(self) -> int:
        return (1 << (8 * self.size - self.mantissa_bits - 2)) - 1

    @property
    def overflow_bits(self) -> int:
        """The bits that follow the largest finite value: infinity, or NaN if there is none."""
        all_ones = (1 << (8 * self.size - 1)) - 1
        kept = self.mantissa_bits if self.has_infinity else 0
        return all_ones >> kept << kept

    @property
    def overflows_at(self) -> float:
        """The smallest magnitude that does not round to a finite value."""
        exponent, mantissa = divmod(self.overflow_bits - 1, 1 << self.mantissa_bits)
        half_steps = 2 * ((1 << self.mantissa_bits) + mantissa) + 1
        # Left as an integer, because f64's is too large for a Python float.
        half_step: float = 2 ** (exponent - self.exponent_bias - self.mantissa_bits - 1)
        return half_steps * half_step

    @property
    def unit_roundoff(self) -> float:
        return 2.0 ** -(self.mantissa_bits + 1)


# fmt: off
_ROWS = (
    DType("f64", 8, "float64", "double", mantissa_bits=52, tolerance=1e-12,
          tensor_map_type=8, cublas_type=1, tensor_core_sm=80, sums_in="f64"),
    DType("f32", 4, "float32", "float", mantissa_bits=23, tolerance=2e-5,
          tensor_map_type=7, cublas_type=0),
    DType("f16", 2, "float16", "__half", ("half",), mantissa_bits=10, tolerance=2e-3,
          header="cuda_fp16.h", tensor_map_type=6, cublas_type=2, tensor_core_sm=70,
          widens_to="f32"),
    DType("bf16", 2, "uint16", "__nv_bfloat16", ("nv_bfloat16",), mantissa_bits=7, tolerance=1e-2,
          header="cuda_bf16.h", torch_name="bfloat16", tensor_map_type=9, cublas_type=14,
          min_sm=80, tensor_core_sm=80, widens_to="f32"),
    DType("e4m3", 1, "uint8", "__nv_fp8_e4m3", mantissa_bits=3, has_infinity=False, tolerance=5e-2,
          sum_tolerance=1e-2, header="cuda_fp8.h", torch_name="float8_e4m3fn", cublas_type=28,
          min_sm=89, tensor_core_sm=89, widens_to="f16"),
    DType("e5m2", 1, "uint8", "__nv_fp8_e5m2", mantissa_bits=2, tolerance=1e-1,
          sum_tolerance=1e-2, header="cuda_fp8.h", torch_name="float8_e5m2", cublas_type=29,
          min_sm=89, tensor_core_sm=89, widens_to="f16"),
    DType("i64", 8, "int64", "long long", ("int64_t", "long", "ptrdiff_t"), tensor_map_type=5),
    DType("u64", 8, "uint64", "unsigned long long", ("uint64_t", "unsigned long", "size_t"),
          tensor_map_type=4),
    DType("i32", 4, "int32", "int", ("int32_t",), tensor_map_type=3, cublas_type=10),
    DType("u32", 4, "uint32", "unsigned int", ("uint32_t", "unsigned", "uint"), tensor_map_type=2),
    DType("i16", 2, "int16", "short", ("int16_t",)),
    DType("u16", 2, "uint16", "unsigned short", ("uint16_t",), tensor_map_type=1),
    DType("i8", 1, "int8", "signed char", ("int8_t", "char"), sum_tolerance=2e-5, cublas_type=3,
          min_sm=61, tensor_core_sm=75, widens_to="f16", sums_in="i32"),
    DType("u8", 1, "uint8", "unsigned char", ("uint8_t",), tensor_map_type=0),
    DType("bool", 1, "bool", "bool"),
    DType("e2m1x2", 1, "uint8", "__nv_fp4x2_e2m1", packed=2, sum_tolerance=1e-2,
          header="cuda_fp4.h", torch_name="float4_e2m1fn_x2", cublas_type=33, min_sm=100,
          tensor_core_sm=100, widens_to="e4m3"),
    DType("i4x2", 1, "uint8", "unsigned char", packed=2, sum_tolerance=2e-5, tensor_core_sm=75,
          widens_to="i8", sums_in="i32"),
)
# fmt: on

DTYPES = {dtype.name: dtype for dtype in _ROWS}
FLOATING = tuple(dtype.name for dtype in _ROWS if dtype.floating)
CASE_DTYPES = (*FLOATING, "i8")
"""What `dtype` may be in a case's params."""
# Reversed, so that the first row with a spelling has it.
BY_C_TYPE = {name: dtype for dtype in _ROWS[::-1] for name in (dtype.c_type, *dtype.c_aliases)}

_TF32 = replace(
    DTYPES["f32"], name="tf32", tolerance=2e-3, min_sm=80, tensor_core_sm=80, widens_to="f32"
)
PRECISIONS = {**DTYPES, _TF32.name: _TF32}
"""What a case can compute in. TF32 is a math mode for f32 buffers, so no buffer has it as dtype."""


def resolve_dtype(name: str, case_dtype: DType) -> DType:
    """`type` stands for the case's dtype, and `acc` for its accumulator."""
    if name == "type":
        return case_dtype
    return case_dtype.accumulator if name == "acc" else DTYPES[name]


def arithmetic_of(operands: Iterable[tuple[DType, int]]) -> DType | None:
    """What a kernel multiplies in, given each input's type and number of elements.

    That is the wider of the two largest inputs. Scales are smaller than what they scale, and
    weights that are narrower than the activations are widened before use.
    """
    numeric = [pair for pair in operands if pair[0].floating or pair[0].tensor_core_sm]
    largest = sorted(numeric, key=lambda pair: -pair[1])[:2]
    return max((dtype for dtype, _ in largest), key=lambda d: d.size / d.packed, default=None)
