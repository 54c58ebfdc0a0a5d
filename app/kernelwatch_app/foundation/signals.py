"""Wake-ups by topic. They carry no data and may be missed, so whoever waits also polls."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress


class Signals:
    def __init__(self) -> None:
        self._guard = threading.Lock()
        self._callbacks: dict[Callable[[], None], tuple[str, ...]] = {}

    def send(self, topic: str) -> None:
        with self._guard:
            callbacks = [call for call, topics in self._callbacks.items() if topic in topics]
        for callback in callbacks:
            callback()

    @contextmanager
    def subscribed(self, callback: Callable[[], None], *topics: str) -> Iterator[None]:
        with self._guard:
            self._callbacks[callback] = topics
        try:
            yield
        finally:
            with self._guard:
                del self._callbacks[callback]

    @contextmanager
    def watching(self, *topics: str) -> Iterator[asyncio.Event]:
        """For a long poll: an event that each signal sets. Clear it, then look, then wait."""
        event, loop = asyncio.Event(), asyncio.get_running_loop()

        def wake() -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(event.set)

        with self.subscribed(wake, *topics):
            yield event
