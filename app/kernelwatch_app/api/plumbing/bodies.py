"""Request bodies, refused as soon as they pass their limit."""

from collections.abc import AsyncIterator
from typing import Any, Self

from fastapi import Request
from pydantic_core import from_json
from starlette.requests import ClientDisconnect

from kernelwatch_app.foundation.errors import ProblemError

_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


async def body_chunks(request: Request, limit_mb: float, setting: str) -> AsyncIterator[bytes]:
    """The body as it arrives. `setting` names the variable that raises the limit."""
    limit = limit_mb * 2**20
    too_large = ProblemError(
        413, f"body: is over {limit_mb:g} MB; send less at a time, or raise {setting}", field="body"
    )
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and float(declared) > limit:
        raise too_large
    size = 0
    try:
        async for chunk in request.stream():
            size += len(chunk)
            if size > limit:
                raise too_large
            yield chunk
    except ClientDisconnect:
        raise ProblemError(400, "body: ended early", field="body") from None


class JsonRequest(Request):
    """JSON whatever its Content-Type says, since `curl -d` calls everything a form.

    The parser bounds nesting and refuses lone surrogates. It lets NaN through, for the model to
    refuse by the field's name.
    """

    _content = b""
    _document: Any = None

    @classmethod
    async def read(cls, request: Request) -> Self:
        limit_mb = request.app.state.settings.max_body_mb
        chunks = body_chunks(request, limit_mb, "KERNELWATCH_MAX_BODY_MB")
        content = b"".join([chunk async for chunk in chunks]).removeprefix(_BYTE_ORDER_MARK)
        headers = [header for header in request.scope["headers"] if header[0] != b"content-type"]
        request.scope["headers"] = [*headers, (b"content-type", b"application/json")]
        parsed = cls(request.scope, request.receive)
        parsed._content = content
        try:
            parsed._document = from_json(content) if content else None
        except ValueError as error:
            raise ProblemError(400, f"body: is not valid JSON: {error}", field="body") from None
        return parsed

    async def body(self) -> bytes:
        return self._content

    async def json(self) -> Any:
        return self._document
