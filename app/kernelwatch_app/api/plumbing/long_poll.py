"""Waiting for news inside a request, with no thread and no database connection held."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from fastapi import Request
from starlette.concurrency import run_in_threadpool

from kernelwatch_app.foundation.database import Database
from kernelwatch_app.foundation.errors import ProblemError

_Seen = TypeVar("_Seen")


async def long_poll(
    request: Request,
    topic: str,
    look: Callable[[], _Seen],
    is_news: Callable[[_Seen], bool],
    *,
    wait_s: float,
    recheck_s: float = float("inf"),
) -> _Seen:
    """What `look` last saw, once that is news, `wait_s` has passed or the client has gone.

    It looks at each signal on `topic`, and every `recheck_s` for changes that send none.
    """
    database: Database = request.app.state.database
    give_up_at = time.monotonic() + wait_s
    with database.signals.watching(topic) as signalled:
        disconnected = asyncio.create_task(_wait_for_disconnect(request, signalled))
        try:
            while True:
                signalled.clear()
                seen = await run_in_threadpool(look)
                left_s = give_up_at - time.monotonic()
                if is_news(seen) or left_s <= 0 or disconnected.done():
                    return seen
                with suppress(TimeoutError):
                    await asyncio.wait_for(signalled.wait(), min(left_s, recheck_s))
                if not signalled.is_set() and left_s <= recheck_s:
                    return seen
        except asyncio.CancelledError:
            # Uvicorn cancels what outlasts its shutdown, and would answer 500, which none retries.
            raise ProblemError(503, "the server is stopping; ask again") from None
        finally:
            disconnected.cancel()


async def _wait_for_disconnect(request: Request, signalled: asyncio.Event) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    signalled.set()
