"""Params: all that defines the work of one case, in one canonical spelling."""

import json
from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator, Field

from kernelwatch.wire.fields import Name, Scalar

ParamValue = bool | int | float | str

_LARGEST_EXACT_INTEGER = 2**53
_SORTED_JSON = json.JSONEncoder(sort_keys=True, separators=(",", ":"))


def _is_whole(value: float) -> bool:
    return value.is_integer() and abs(value) <= _LARGEST_EXACT_INTEGER


def canonical(params: Mapping[str, ParamValue]) -> dict[str, ParamValue]:
    return {
        name: int(value) if isinstance(value, float) and _is_whole(value) else value
        for name, value in params.items()
    }


def params_key(params: Mapping[str, ParamValue]) -> str:
    """Equal for equal params, whatever their order, and whether 512 is written 512.0."""
    return _SORTED_JSON.encode(canonical(params))


def describe_params(params: Mapping[str, ParamValue]) -> str:
    return " ".join(f"{name}={value}" for name, value in params.items())


Params = Annotated[dict[Name, Scalar], Field(max_length=64), AfterValidator(canonical)]
