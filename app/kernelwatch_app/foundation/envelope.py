"""The outermost middleware: whatever is raised inside leaves as a problem reply."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kernelwatch_app.foundation.problems import problem_response


class ProblemMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = False

        async def watch(message: Message) -> None:
            nonlocal started
            started = True
            await send(message)

        try:
            await self._app(scope, receive, watch)
        except Exception as error:
            if started or scope["type"] != "http":
                raise
            await problem_response(error)(scope, receive, send)
