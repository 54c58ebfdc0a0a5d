"""NVRTC has no host headers. These give device code what it takes from the usual ones."""

# The 64-bit ones are as CUDA's own headers declare them under NVRTC, so that both can be included.
_INTEGERS = """
typedef signed char int8_t; typedef unsigned char uint8_t;
typedef short int16_t; typedef unsigned short uint16_t;
typedef int int32_t; typedef unsigned int uint32_t;
typedef long long int64_t; typedef unsigned long long uint64_t;
typedef long long intptr_t; typedef unsigned long long uintptr_t;
typedef unsigned short ushort; typedef unsigned int uint; typedef unsigned long ulong;
namespace std {
using ::int8_t; using ::int16_t; using ::int32_t; using ::int64_t; using ::intptr_t;
using ::uint8_t; using ::uint16_t; using ::uint32_t; using ::uint64_t; using ::uintptr_t;
using ::size_t; using ::ptrdiff_t; using ::printf;
}
"""
_FUNCTIONS = (
    "abs fabs fmax fmin fma sqrt exp exp2 log log2 pow sin cos tanh erf floor ceil isnan isinf"
)
_MATH = f"namespace std {{ {' '.join(f'using ::{name};' for name in _FUNCTIONS.split())} }}\n"
_MACROS = {
    "INFINITY": "__int_as_float(0x7f800000)",
    "NAN": "__int_as_float(0x7fffffff)",
    "M_PI": "3.14159265358979323846",
    "M_E": "2.71828182845904523536",
    "M_SQRT1_2": "0.70710678118654752440",
    "FLT_MAX": "3.40282347e+38f",
    "FLT_MIN": "1.17549435e-38f",
    "FLT_EPSILON": "1.19209290e-7f",
    "DBL_MAX": "1.7976931348623157e+308",
    "INT_MAX": "2147483647",
    "INT_MIN": "(-2147483647 - 1)",
    "UINT_MAX": "4294967295U",
}
_SHARED = "kernelwatch_host_types.h"
_C_HEADERS = ("stdio", "stdlib", "stdint", "stddef", "math", "float", "limits", "assert")
_NAMES = (
    *(name for stem in _C_HEADERS for name in (f"{stem}.h", f"c{stem}")),
    *("cuda.h", "cuda_runtime.h", "cuda_runtime_api.h", "device_launch_parameters.h"),
)

STAND_IN_HEADERS = {
    _SHARED: "#pragma once\n"
    + _INTEGERS
    + _MATH
    + "".join(f"#ifndef {name}\n#define {name} {text}\n#endif\n" for name, text in _MACROS.items()),
    **dict.fromkeys(_NAMES, f"#include <{_SHARED}>\n"),
}
