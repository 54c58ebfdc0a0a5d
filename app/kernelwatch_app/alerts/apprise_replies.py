"""Learn what a service asked of Apprise, whose plugins report only success or failure."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

# Apprise carries the caller's context into the threads on which it sends.
_heard: ContextVar[list[str]] = ContextVar("retry_after")


@contextmanager
def retry_afters() -> Iterator[list[str]]:
    """Gathers the Retry-After headers of the replies to what is sent inside the block."""
    _listen()
    token = _heard.set([])
    try:
        yield _heard.get()
    finally:
        _heard.reset(token)


@cache
def _listen() -> None:
    # Each plugin calls `requests.post` itself, so there is no session on which to set a hook.
    from requests.adapters import HTTPAdapter

    send = HTTPAdapter.send

    def send_and_note(*arguments: Any, **options: Any) -> Any:
        response = send(*arguments, **options)
        if header := response.headers.get("retry-after"):
            _heard.get([]).append(header)
        return response

    HTTPAdapter.send = send_and_note  # type: ignore[method-assign]
