"""Reading what a server sends, also when it is of a later version than this client."""

from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import httpx
from pydantic import BaseModel, Field, ValidationError, create_model

from kernelwatch.errors import KernelwatchError

_Model = TypeVar("_Model", bound=BaseModel)


def read_reply(model: type[_Model], reply: httpx.Response) -> _Model:
    """A later server may add keys and the values of a choice, and raise limits."""
    try:
        return model.model_validate_json(reply.content)
    except ValidationError:
        pass
    try:
        tolerant: _Model = _tolerant_model(model).model_validate_json(reply.content)
    except ValidationError:
        raise KernelwatchError(
            f"{reply.url} gave an answer that cannot be read; is it a Kernelwatch server?"
        ) from None
    return tolerant


@cache
def _tolerant_model(model: type[BaseModel]) -> Any:
    """A subclass, since the server checks its input with the model itself."""
    fields: dict[str, Any] = {
        name: (
            _tolerant_type(field.annotation),
            Field(default_factory=field.default_factory)
            if field.default_factory
            else field.default,
        )
        for name, field in model.model_fields.items()
    }
    return create_model(
        model.__name__, __base__=model, __cls_kwargs__={"extra": "ignore"}, **fields
    )


def _tolerant_type(kind: Any) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Literal:
        return str
    if origin is Annotated:
        return _tolerant_type(arguments[0])
    if origin is not None:
        generic: Any = Union if origin is UnionType else origin
        return generic[tuple(map(_tolerant_type, arguments))]
    is_model = isinstance(kind, type) and issubclass(kind, BaseModel)
    return _tolerant_model(kind) if is_model else kind
