"""The element types of buffers and arguments."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DType:
    name: str
    size: int
    c_type: str
    storage: str
    """The NumPy type that holds its bits. NumPy has no bfloat16."""
    floating: bool = False

    @property
    def accumulator(self) -> "DType":
        return DTYPES["f64" if self.name == "f64" else "f32"]

    @property
    def integer_range(self) -> range:
        if self.name == "bool":
            return range(2)
        count = 2 ** (8 * self.size)
        return range(count) if self.name.startswith("u") else range(-count // 2, count // 2)


DTYPES = {
    dtype.name: dtype
    for dtype in (
        DType("f64", 8, "double", "float64", floating=True),
        DType("f32", 4, "float", "float32", floating=True),
        DType("f16", 2, "__half", "float16", floating=True),
        DType("bf16", 2, "__nv_bfloat16", "uint16", floating=True),
        DType("i64", 8, "long long", "int64"),
        DType("u64", 8, "unsigned long long", "uint64"),
        DType("i32", 4, "int", "int32"),
        DType("u32", 4, "unsigned int", "uint32"),
        DType("i16", 2, "short", "int16"),
        DType("u16", 2, "unsigned short", "uint16"),
        DType("i8", 1, "signed char", "int8"),
        DType("u8", 1, "unsigned char", "uint8"),
        DType("bool", 1, "bool", "bool"),
    )
}
FLOATING = tuple(name for name, dtype in DTYPES.items() if dtype.floating)


def resolve_dtype(name: str, case_dtype: DType) -> DType:
    """`type` is the case's dtype, and `acc` what it is summed in."""
    if name == "type":
        return case_dtype
    return case_dtype.accumulator if name == "acc" else DTYPES[name]
