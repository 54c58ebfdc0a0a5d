"""The compiler flags that a manifest may pass. Others could run programs or name files."""

import re

_BOOLEAN = "(true|false)"
_ALLOWED = {
    "--use_fast_math": "--?use_fast_math",
    "--fmad=B": f"--?fmad={_BOOLEAN}",
    "--ftz=B": f"--?ftz={_BOOLEAN}",
    "--prec-div=B": f"--?prec-div={_BOOLEAN}",
    "--prec-sqrt=B": f"--?prec-sqrt={_BOOLEAN}",
    "--maxrregcount=N": r"--?maxrregcount=\d{1,3}",
    "--extra-device-vectorization": "--?extra-device-vectorization",
    "--restrict": "--?restrict",
    "--expt-relaxed-constexpr": "--?expt-relaxed-constexpr",
    "--extended-lambda": "--?(expt-)?extended-lambda",
    "-O0 to -O3": "-O[0-3]",
    "-Xptxas=-ON": "-Xptxas=-O[0-3]",
    "-Xptxas=-dlcm=ca|cg": "-Xptxas=-dlcm=c[ag]",
    "-lineinfo": "-lineinfo|--generate-line-info",
    "-DNDEBUG": "-DNDEBUG",
}
_NVCC_ONLY = re.compile(r"-O\d|.*relaxed-constexpr|.*extended-lambda")


def check_flag(flag: str) -> str:
    if any(re.fullmatch(pattern, flag) for pattern in _ALLOWED.values()):
        return flag
    if flag.startswith("-D"):
        raise ValueError(f"put {flag!r} under `defines`")
    if flag.startswith("-I"):
        raise ValueError(f"put {flag!r} under `include_dirs`")
    if flag.lstrip("-").startswith(("arch", "gencode", "gpu-architecture")):
        raise ValueError(f"drop {flag!r}: kernels are compiled for the GPU that runs them")
    raise ValueError(f"flag {flag!r} is not allowed; choose from {', '.join(_ALLOWED)}")


def nvrtc_takes(flag: str) -> bool:
    """NVRTC lacks the rest, which bear on host code or are its default."""
    return not _NVCC_ONLY.fullmatch(flag)
