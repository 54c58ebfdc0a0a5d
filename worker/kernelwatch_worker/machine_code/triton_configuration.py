"""How a Triton kernel was configured. A traced program runs this file too, so it stands alone."""

from typing import Any

_OPTIONS = ("num_warps", "num_stages", "num_ctas", "maxnreg")
_MAX_CONSTANTS = 48


def configuration_of(compiled: Any) -> "dict[str, bool | int | float | str]":
    """The `constexpr` arguments and the launch options of a `triton.compiler.CompiledKernel`."""
    source = getattr(compiled, "src", None)
    parameters = getattr(getattr(source, "fn", None), "params", [])
    given = getattr(source, "constants", {})
    found: dict[str, Any] = {}
    for index, parameter in enumerate(parameters):
        # Triton also makes a constant of an ordinary argument that is 1.
        if parameter.is_constexpr and len(found) < _MAX_CONSTANTS:
            # The key is a path from Triton 3.3 on, and before that an index or a name.
            keys = [key for key in ((index,), index, parameter.name) if key in given]
            found[parameter.name] = given[keys[0]] if keys else None
    found.update((name, getattr(compiled.metadata, name, None)) for name in _OPTIONS)
    values = {name: getattr(value, "value", value) for name, value in found.items()}
    return {
        name: value
        for name, value in values.items()
        if isinstance(value, (bool, int, float, str)) and _is_plain(value)
    }


def _is_plain(value: "bool | int | float | str") -> bool:
    return len(value) <= 200 if isinstance(value, str) else abs(value) < 2**63
