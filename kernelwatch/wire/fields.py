"""Field types that bound and clean every value on its way in."""

from typing import Annotated

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    GetPydanticSchema,
    StringConstraints,
)


class WireModel(BaseModel):
    """Unknown keys are ignored, so that an older reader accepts a newer writer."""

    model_config = ConfigDict(allow_inf_nan=False, use_attribute_docstrings=True)


class RequestModel(WireModel):
    """Written by people, for whom an unknown key is a typing mistake."""

    model_config = ConfigDict(extra="forbid")


def _storable(text: str) -> str:
    if "\x00" in text:
        raise ValueError("must not contain a NUL character")
    return text


Storable = AfterValidator(_storable)

Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200), Storable
]
# Demangled C++ template names run to thousands of characters.
KernelName = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=8000), Storable
]
Line = Annotated[str, StringConstraints(max_length=2000), Storable]
Text = Annotated[str, StringConstraints(max_length=20_000), Storable]
# One message, where Pydantic would give one for each type, starting with "a valid boolean".
_ONE_ERROR = GetPydanticSchema(
    lambda source, handler: {
        **handler(source),
        "custom_error_type": "scalar",
        "custom_error_message": "must be one finite number, true, false or a short text",
    }
)
Scalar = Annotated[bool | Annotated[int, Field(ge=-(2**63), lt=2**63)] | float | Line, _ONE_ERROR]
