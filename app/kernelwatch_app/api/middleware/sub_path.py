"""Takes the public URL's path off a request that still has it, and puts it on a `Location`."""

from urllib.parse import quote

from starlette.datastructures import MutableHeaders
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send


class SubPath:
    def __init__(self, app: ASGIApp, prefix: str) -> None:
        self._app, self._prefix = app, prefix

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "/")
        if path == self._prefix:
            # The page's links are relative, and need the slash.
            await RedirectResponse(quote(f"{path}/"))(scope, receive, send)
            return
        if path.startswith(f"{self._prefix}/"):
            scope["path"] = path.removeprefix(self._prefix)

        async def with_prefix(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("location", "").startswith("/"):
                    headers["location"] = quote(self._prefix) + headers["location"]
            await send(message)

        await self._app(scope, receive, with_prefix)
