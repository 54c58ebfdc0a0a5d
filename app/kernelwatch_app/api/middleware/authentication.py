"""Identifies the caller before any body is read, so that a stranger cannot make us parse one."""

import re

from fastapi import Request
from starlette.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Receive, Scope, Send

from kernelwatch_app.access import (
    CSRF_HEADER,
    VISITOR,
    Authenticator,
    Caller,
    host_is_allowed,
    is_same_origin,
    reading_is_open,
)
from kernelwatch_app.api.plumbing.router import API_PREFIX
from kernelwatch_app.foundation.errors import ProblemError, unauthorized
from kernelwatch_app.foundation.settings import Settings

_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
_SESSION_PATH = f"{API_PREFIX}/session"
_SIGN_IN_BYTES = 4096
# A git host has no token. The route checks its signature.
_HOOK_PATH = re.compile(rf"{API_PREFIX}/repositories/[0-9]+/hook")


def cookie_name(request: Request) -> str:
    """Browsers share cookies between the ports of a host, which may be different servers."""
    port = request.headers.get("host", "").rpartition(":")[2]
    return f"kernelwatch_{port}" if port.isascii() and port.isdecimal() else "kernelwatch"


def client_address(request: Request) -> str:
    return request.client.host if request.client else ""


class AccessMiddleware:
    def __init__(self, app: ASGIApp, settings: Settings, authenticator: Authenticator) -> None:
        self._app, self._settings, self._authenticator = app, settings, authenticator

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["path"] not in ("/healthz", "/readyz"):
            request = Request(scope)
            if not host_is_allowed(self._settings, request.headers):
                raise ProblemError(400, "Host: is not in KERNELWATCH_ALLOWED_HOSTS", field="Host")
            request.state.caller = None
            if scope["path"] == _SESSION_PATH and request.method not in _SAFE_METHODS:
                self._check_sign_in(request)
            elif _HOOK_PATH.fullmatch(scope["path"]):
                pass
            elif scope["path"].startswith((API_PREFIX, "/metrics")):
                request.state.caller = await self._identify(request)
        await self._app(scope, receive, send)

    async def _identify(self, request: Request) -> Caller | None:
        writes = request.method not in _SAFE_METHODS
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            address = client_address(request)
            return await run_in_threadpool(self._authenticator.by_token, token.strip(), address)
        cookie = request.cookies.get(cookie_name(request))
        if cookie and (caller := await run_in_threadpool(self._authenticator.by_cookie, cookie)):
            if writes:
                self._require_same_origin(request)
                if CSRF_HEADER not in request.headers:
                    raise ProblemError(403, f"a write by cookie needs the header {CSRF_HEADER}")
            return caller
        if writes:
            raise unauthorized()
        return VISITOR if reading_is_open(self._settings, request.headers) else None

    def _check_sign_in(self, request: Request) -> None:
        self._require_same_origin(request)
        length = float(request.headers.get("content-length", 0))
        if length > _SIGN_IN_BYTES or "transfer-encoding" in request.headers:
            raise ProblemError(
                413, f"body: must declare at most {_SIGN_IN_BYTES} bytes", field="body"
            )

    def _require_same_origin(self, request: Request) -> None:
        if not is_same_origin(self._settings, request.headers):
            raise ProblemError(403, "a page of another origin may not write here")
