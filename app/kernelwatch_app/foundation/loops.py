"""Background work. Every app process runs every loop, so a loop claims its rows or takes a lock."""

import logging
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass

from kernelwatch_app.foundation.database import OUTAGES, Database, describe_outage
from kernelwatch_app.foundation.settings import Settings

_log = logging.getLogger(__name__)

_FIRST_PAUSE_S = 0.25
_LONGEST_PAUSE_S = 5.0
_STOP_WAIT_S = 5.0

Passes = Generator[float, None, None]


@dataclass(frozen=True)
class Loop:
    name: str
    passes: Callable[[Database, Settings], Passes]
    """Does a round of work, yields the seconds to sleep, and so on.

    After an error it starts again from the top. At shutdown it is closed, so `finally` runs.
    """
    wake_on: tuple[str, ...] = ()
    """Signals that end a sleep early."""


def until_a_lull(newest: Callable[[], object], lull_s: float, max_lulls: int) -> Passes:
    """Rest until `newest` stays the same for `lull_s`, so that a burst of work is done at once."""
    seen = newest()
    for _ in range(max_lulls):
        until = time.monotonic() + lull_s
        while (left_s := until - time.monotonic()) > 0:
            yield left_s
        earlier, seen = seen, newest()
        if earlier == seen:
            return


class LoopThread(threading.Thread):
    def __init__(self, loop: Loop, database: Database, settings: Settings) -> None:
        super().__init__(name=loop.name, daemon=True)
        self.failures = 0
        self._loop, self._database, self._settings = loop, database, settings
        self._woken, self._stopping = threading.Event(), threading.Event()
        self._pause_s = 0.0

    def run(self) -> None:
        with self._database.signals.subscribed(self._woken.set, *self._loop.wake_on):
            while not self._stopping.wait(self._pause_s):
                try:
                    self._work()
                    return
                except OUTAGES as error:
                    if not self._pause_s:
                        _log.warning(
                            "%s waits for the database: %s", self.name, describe_outage(error)
                        )
                except Exception:
                    _log.exception("%s failed, and will start again", self.name)
                self.failures += 1
                self._pause_s = min(2 * self._pause_s or _FIRST_PAUSE_S, _LONGEST_PAUSE_S)

    def stop(self) -> None:
        self._stopping.set()
        self._woken.set()

    def _work(self) -> None:
        with closing(self._loop.passes(self._database, self._settings)) as passes:
            for sleep_s in passes:
                if self._pause_s:
                    _log.info("%s is working again", self.name)
                    self._pause_s = 0.0
                self._woken.wait(sleep_s)
                self._woken.clear()
                if self._stopping.is_set():
                    return


@contextmanager
def running(
    loops: Sequence[Loop], database: Database, settings: Settings
) -> Iterator[list[LoopThread]]:
    threads = [LoopThread(loop, database, settings) for loop in loops]
    for thread in threads:
        thread.start()
    try:
        yield threads
    finally:
        for thread in threads:
            thread.stop()
        for thread in threads:
            thread.join(_STOP_WAIT_S)
