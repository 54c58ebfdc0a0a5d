"""One HTTP client for both servers, so light that the time measured is the server's."""

import http.client
import json
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit


class Connection:
    def __init__(self, url: str, headers: dict[str, str]) -> None:
        address = urlsplit(url)
        self._http = http.client.HTTPConnection(address.netloc, timeout=600)
        self._prefix, self._headers = address.path, headers | {"Content-Type": "application/json"}
        self._used_at = 0.0

    def send(self, path: str, body: bytes | None = None, **headers: str) -> bytes:
        """A POST if there is a body. LNT answers a stored run with a redirect to it."""
        if time.monotonic() - self._used_at > 2:  # The server may have hung up.
            self._http.close()
        method = "GET" if body is None else "POST"
        self._http.request(method, self._prefix + path, body, self._headers | headers)
        reply = self._http.getresponse()
        content, self._used_at = reply.read(), time.monotonic()
        assert reply.status < 300 or (body and reply.status == 301), (path, content[:2000])
        return content

    def get(self, path: str) -> Any:
        return json.loads(self.send(path))


def seconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started
