"""Counts, times and logs each request."""

import logging
import time
from http import HTTPMethod
from urllib.parse import quote

from prometheus_client import CollectorRegistry, Counter, Histogram
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_log = logging.getLogger(__name__)

_BUCKETS_S = (0.005, 0.025, 0.1, 0.5, 2.5, 10, 60)
_ROUTINE_WRITES = ("/poll", "/heartbeat", "/claim")


class RequestRecorder:
    def __init__(self, app: ASGIApp, registry: CollectorRegistry) -> None:
        self._app = app
        self._count = Counter(
            "kernelwatch_requests", "Requests.", ["method", "route", "status"], registry=registry
        )
        self._seconds = Histogram(
            "kernelwatch_request_seconds",
            "Time to answer a request, with any long poll's wait.",
            ["method", "route"],
            buckets=_BUCKETS_S,
            registry=registry,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = time.perf_counter()

        async def watch(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._record(scope, message["status"], time.perf_counter() - started)
            await send(message)

        await self._app(scope, receive, watch)

    def _record(self, scope: Scope, status: int, elapsed_s: float) -> None:
        # Labels come from short, fixed lists: a stranger must not be able to add to them.
        method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
        route = getattr(scope.get("route"), "path", "other")
        self._count.labels(method, route, status).inc()
        self._seconds.labels(method, route).observe(elapsed_s)

        routine = status < 400 and (method in ("GET", "HEAD") or route.endswith(_ROUTINE_WRITES))
        caller = scope.get("state", {}).get("caller")
        _log.log(
            logging.DEBUG if routine else logging.INFO,
            "%s %s %d %.0f ms by %r from %s",
            method,
            quote(scope["path"][:200], errors="replace"),
            status,
            elapsed_s * 1000,
            caller.name if caller else "nobody",
            scope["client"][0] if scope.get("client") else "a socket",
        )
