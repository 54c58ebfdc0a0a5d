"""A kernel's lasting name: its demangled name, less what varies from build to build."""

import hashlib
import re
from functools import lru_cache

MAX_NAME_LENGTH = 200
_MAX_READ_LENGTH = 20_000

_NOISE = re.compile(
    r"""
      ^void\ | \[abi:[^\]]*\] | \ ?\[clone\ [^\]]*\]
    | \(anonymous\ namespace\):: | <unnamed>:: | \b_(?:GLOBAL__N_|INTERNAL)_\w+::
    | ^__nv_static_\d+_\w+?_(?=_Z)
    # CUB and Thrust put their version and the target GPUs into a namespace.
    | \b(?:CUB|THRUST|_V)_\d\w*::
    # The nested lambdas of a dispatch macro, numbered by their place in a list of dtypes.
    | ::\{lambda\(\)\#\d+\}::operator\(\)\(\)(?:\ const)?
    """,
    re.VERBOSE,
)
_LAMBDA = re.compile(r"\{lambda\(([^{}]*)\)(?:#1|(#\d+))\}")
_NAMESPACE = re.compile(r"(?<![\w:>)])(?:[a-z_]\w*::)+(?=[A-Za-z_])")
# torch.compile and XLA number the kernels that they generate; old Triton listed its arguments.
_NUMBERED = re.compile(r"(triton_[a-z]{3}_fused\w*?|\w*fusion\w*?|wrapped_\w+?)(?:_+\d+)+")
_TRITON_ARGUMENTS = re.compile(r"_0[dec]*1[\ddec]*$")


@lru_cache(maxsize=4096)
def series_name(demangled: str) -> str:
    """`void ns::(anonymous namespace)::scale<float, 4>(float*, int)` is `ns::scale<float, 4>`."""
    name = _NOISE.sub("", demangled[:_MAX_READ_LENGTH].strip())
    function, bracket, arguments = _LAMBDA.sub(_plain_lambda, name).partition("<")
    name = _without_parameters(function + bracket + _NAMESPACE.sub("", arguments))
    function, bracket, arguments = name.replace(" >", ">").partition("<")
    if numbered := _NUMBERED.fullmatch(function[:MAX_NAME_LENGTH]):
        function = numbered[1]
    name = (_TRITON_ARGUMENTS.sub("", function) + bracket + arguments).strip()
    name = name or demangled.strip() or "(unnamed)"
    if len(name) <= MAX_NAME_LENGTH:
        return name
    digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:8]
    return f"{name[: MAX_NAME_LENGTH - 10]}… {digest}"


def _plain_lambda(found: re.Match[str]) -> str:
    """The types stay, since they may be all that tells two kernels apart."""
    return f"lambda[{found[1]}]{found[2] or ''}"


def _without_parameters(name: str) -> str:
    """Drops each bracket that follows a function's name. One that follows `<` or `,` is a cast."""
    kept: list[str] = []
    depth = 0
    for character in name:
        if depth:
            depth += (character == "(") - (character == ")")
        elif character == "(" and kept and (kept[-1].isalnum() or kept[-1] in "_>"):
            depth = 1
        else:
            kept.append(character)
    return "".join(kept)
