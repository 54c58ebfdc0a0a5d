"""HTTP requests to a server: retried when that is safe, and refusals turned into errors."""

import random
import time
from collections.abc import Mapping
from typing import Any

import httpx
from pydantic import BaseModel

from kernelwatch.errors import KernelwatchError, RefusedError, UnreachableError

Body = BaseModel | Mapping[str, Any] | bytes | None

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "::1")

_TRANSIENT_STATUSES = (502, 503, 504)
_PROBLEM_TYPE = "application/problem+json"
# The server names these when a request came to the wrong address, whatever was in it.
_ADDRESS_FIELDS = ("Host", "URL")
_FIRST_PAUSE_S = 0.1
_LONGEST_PAUSE_S = 5.0
_CONNECT_TIMEOUT_S = 5.0


def parse_address(server: str) -> httpx.URL:
    try:
        url = httpx.URL(server.strip().rstrip("/").removesuffix("/api/v1"))
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise KernelwatchError(
            f"the server's address must be like http://host:8000, not {server!r}"
        )
    return url


class Transport:
    """Safe to share between threads."""

    def __init__(self, server: str, token: str | None, retry_s: float) -> None:
        url = parse_address(server)
        token = (token or "").strip()
        if not (token.isascii() and token.isprintable()):
            raise KernelwatchError("the token has characters that no token has; copy it again")
        self.server = str(url.copy_with(userinfo=b"")).rstrip("/")
        self._retry_s = retry_s
        self._http = httpx.Client(
            base_url=f"{self.server}/api/v1",
            headers={"Authorization": f"Bearer {token}"} if token else {},
            # A proxy named in the environment cannot reach our loopback, and would see the token.
            trust_env=url.host not in LOOPBACK_HOSTS,
            # Loading the certificate store takes longer than most requests do.
            verify=url.scheme == "https",
        )

    def send(self, request: httpx.Request, *, repeatable: bool) -> httpx.Response:
        give_up_at = time.monotonic() + self._retry_s
        pause_s = _FIRST_PAUSE_S
        while True:
            try:
                response = self._http.send(request)
            except httpx.RequestError as error:
                may_repeat = repeatable or isinstance(error, httpx.ConnectError)
                cause = str(error) or type(error).__name__
            else:
                if response.is_success:
                    return response
                if response.status_code not in _TRANSIENT_STATUSES:
                    raise _refusal(response)
                may_repeat = repeatable
                cause = str(_refusal(response))
            if not may_repeat or time.monotonic() + pause_s > give_up_at:
                raise UnreachableError(f"the server at {self.server} is not available: {cause}")
            time.sleep(pause_s * random.uniform(0.5, 1))
            pause_s = min(2 * pause_s, _LONGEST_PAUSE_S)

    def close(self) -> None:
        self._http.close()

    def build(
        self,
        method: str,
        path: str,
        body: Body,
        params: Mapping[str, Any] | None,
        timeout_s: float,
    ) -> httpx.Request:
        payload: dict[str, Any]
        if isinstance(body, BaseModel):
            payload = {
                "content": body.model_dump_json(exclude_defaults=True),
                "headers": {"Content-Type": "application/json"},
            }
        else:
            payload = {"content" if isinstance(body, bytes) else "json": body}
        return self._http.build_request(
            method,
            f"/{path.lstrip('/')}",
            params={name: value for name, value in (params or {}).items() if value is not None},
            timeout=httpx.Timeout(timeout_s, connect=min(timeout_s, _CONNECT_TIMEOUT_S)),
            **payload,
        )


def _refusal(response: httpx.Response) -> RefusedError:
    status = response.status_code
    try:
        problem = response.json()
        message, field = str(problem["detail"]), problem.get("field")
    except (ValueError, KeyError, TypeError):
        message, field = f"{response.url.path} answered {status} {response.reason_phrase}", None
    is_ours = response.headers.get("content-type", "").startswith(_PROBLEM_TYPE)
    if status == 413 and not is_ours:
        message += (
            f"; raise the proxy's limit on bodies (client_max_body_size in nginx) above"
            f" {len(response.request.content):,} bytes"
        )
    if response.has_redirect_location:
        message += f", pointing to {response.headers['location']}; use that as the server's address"
    if field and field not in message:
        message = f"{field}: {message}"
    if status == 401 and "KERNELWATCH_TOKEN" not in message:
        message += " (give --token, or set KERNELWATCH_TOKEN)"
    return RefusedError(
        message, status, field, reached_api=is_ours and field not in _ADDRESS_FIELDS
    )
