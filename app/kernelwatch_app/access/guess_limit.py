"""A limit on guessing tokens."""

import threading
import time

from kernelwatch_app.foundation.errors import ProblemError

MAX_GUESSES = 20
WINDOW_S = 60
_MAX_ADDRESSES = 10_000


class GuessLimit:
    """Counts different wrong tokens by address, in this process.

    Many clients may share a proxy's address. So a worker that repeats a revoked token counts once,
    and a token that has worked before is never held up.
    """

    def __init__(self) -> None:
        self._guard = threading.Lock()
        self._wrong: dict[str, dict[str, float]] = {}
        self._proven: set[str] = set()

    def admit(self, address: str, token_hash: str) -> None:
        with self._guard:
            if token_hash in self._proven or len(self._recent(address)) < MAX_GUESSES:
                return
        raise ProblemError(
            429,
            f"{MAX_GUESSES} wrong tokens came from this address; wait {WINDOW_S} s",
            headers={"Retry-After": str(WINDOW_S)},
        )

    def record(self, address: str, token_hash: str, *, right: bool) -> None:
        with self._guard:
            if right:
                self._proven.add(token_hash)
                return
            self._wrong[address] = {token_hash: time.monotonic()} | self._recent(address)
            if len(self._wrong) > _MAX_ADDRESSES:
                del self._wrong[next(iter(self._wrong))]

    def _recent(self, address: str) -> dict[str, float]:
        since = time.monotonic() - WINDOW_S
        return {guess: at for guess, at in self._wrong.get(address, {}).items() if at > since}
