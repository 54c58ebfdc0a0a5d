"""The params of a case: which an operation takes, and their defaults."""

from collections.abc import Mapping

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.params import ParamValue
from kernelwatch_kernels.manifest.schema import Layout
from kernelwatch_kernels.operation import Operation
from kernelwatch_kernels.spelling import unknown

MAX_DIMENSION = 2**40
_MAX_SCALAR = 1e30
# With a larger one, an int8 product could overflow its 32-bit result.
_MAX_WHOLE_SCALAR = 16
_MAX_PARAMS = 64
_DTYPE_HINTS: dict[ParamValue, str] = {
    "tf32": "; TF32 is dtype f32 with math=tf32",
    "fp8": "; fp8 is called e4m3 or e5m2",
}
_LAYOUTS: dict[str, Layout] = {"row": "row", "col": "col"}


def default_params(operation: Operation, dtype: ParamValue | None = None) -> dict[str, ParamValue]:
    params: dict[str, ParamValue] = {}
    if operation.dtypes:
        params["dtype"] = dtype or operation.dtypes[0]
    if operation.has_math and params["dtype"] == "f32":
        params["math"] = "ieee"
    if operation.matrices:
        params["layout"] = layout_param(operation, {})
    if operation.passes:
        params["pass"] = operation.passes[0]
    return {**params, **operation.scalars}


def layout_param(operation: Operation, changed: Mapping[str, str]) -> str:
    """`row` or `col` when all matrices agree, and otherwise as `A:col B:row`."""
    layouts = {m: changed.get(m, operation.buffers[m].layout) for m in operation.matrices}
    if len(set(layouts.values())) == 1:
        return next(iter(layouts.values()))
    return " ".join(f"{name}:{layout}" for name, layout in layouts.items())


def layouts_of(operation: Operation, param: str) -> dict[str, Layout]:
    if param in _LAYOUTS:
        return dict.fromkeys(operation.matrices, _LAYOUTS[param])
    pairs = [part.partition(":") for part in param.split()]
    if not pairs or any(m not in operation.matrices or way not in _LAYOUTS for m, _, way in pairs):
        example = " ".join(f"{matrix}:col" for matrix in operation.matrices)
        raise ValueError(f"must be 'row' or 'col', or name matrices, as {example!r}")
    return {matrix: _LAYOUTS[way] for matrix, _, way in pairs}


def complete_params(
    operation: Operation, given: Mapping[str, ParamValue], field: str
) -> dict[str, ParamValue]:
    """Validates params and adds defaults. Dimensions come first, so that params read as a shape."""
    operation = operation.in_dtype(given.get("dtype"))
    defaults = default_params(operation, given.get("dtype"))
    params: dict[str, ParamValue] = {}
    for name, value in given.items():
        if (name, value) == ("math", "ieee") and name not in defaults:
            continue
        try:
            params[name] = _checked(operation, name, value, defaults)
        except ValueError as error:
            raise InvalidInputError(f"{field}.{name}", str(error)) from None
    for name in operation.dimensions:
        if name not in params:
            needs = ", ".join(operation.dimensions)
            raise InvalidInputError(
                f"{field}.{name}", f"is missing; {operation.name} needs {needs}"
            )
    if len({*params, *defaults}) > _MAX_PARAMS:
        raise InvalidInputError(field, f"has over {_MAX_PARAMS} params, with those by default")
    order = [*operation.dimensions, *(name for name in params if name not in defaults), *defaults]
    return {name: {**defaults, **params}[name] for name in order}


def _checked(
    operation: Operation, name: str, value: ParamValue, defaults: Mapping[str, ParamValue]
) -> ParamValue:
    if name == "math" and operation.has_math and name not in defaults:
        raise ValueError("applies only to dtype f32")
    if (name, value) == ("math", "tf32") and not operation.builtin:
        return value
    # A user's operation may have further sizes that no buffer's shape mentions, such as a radius.
    further = not operation.builtin and name.isidentifier() and name not in ("dtype", "layout")
    if name not in defaults and name not in operation.dimensions and not further:
        raise ValueError(unknown("param", name, [*operation.dimensions, *defaults]))
    if name == "layout":
        return layout_param(operation, layouts_of(operation, str(value)))
    choices = {"dtype": operation.dtypes, "math": ("ieee", "tf32"), "pass": operation.passes}
    if name in defaults and name in choices:
        if value not in choices[name]:
            hint = _DTYPE_HINTS.get(value, "") if name == "dtype" else ""
            raise ValueError(f"must be one of {', '.join(choices[name])}, not {value!r}{hint}")
    elif name in operation.scalars:
        if isinstance(value, bool | str) or abs(value) > _MAX_SCALAR:
            raise ValueError(f"must be a number within ±{_MAX_SCALAR:g}, not {value!r}")
        if operation.whole_scalars and (value % 1 or abs(value) > _MAX_WHOLE_SCALAR):
            within = f"within ±{_MAX_WHOLE_SCALAR} in {defaults['dtype']}"
            raise ValueError(f"must be a whole number {within}, not {value!r}")
    elif name == "math":
        raise ValueError(f"must be one of ieee, tf32, not {value!r}")
    elif operation.makes_tensors or (name not in operation.dimensions and type(value) is not int):
        # Switches, words and fractions, such as `causal` and `reduction`, size no buffer.
        return value
    else:
        least = 1 if operation.builtin else 0
        if type(value) is not int or not least <= value <= MAX_DIMENSION:
            raise ValueError(f"must be a whole number from {least} to 2^40, not {value!r}")
    return value
