"""Repeats a program, its variants in turns, until its figures are known well enough."""

import itertools
import statistics
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from kernelwatch.wire.results import Result
from kernelwatch_worker.measuring.stopping import uncertainty
from kernelwatch_worker.programs.process import ProgramError

_MIN_ROUNDS = 3
# A verdict on two variants rests on the scatter of their ratios, which three cannot show.
_MIN_ROUNDS_OF_A_PAIR = 6
_MAX_ROUNDS = 20


class Measured(Protocol):
    failure: Exception | None

    def results(self) -> list[Result]: ...


Side = TypeVar("Side", bound=Measured)


class Goal(NamedTuple):
    uncertainty: float
    budget_s: float
    """For each variant. Past it, the least number of rounds must do."""


def attempt(side: Side, step: Callable[[Side], object]) -> None:
    if side.failure is None:
        try:
            step(side)
        except ProgramError as error:
            side.failure = error
        except OSError as error:
            side.failure = ProgramError("exception", f"it could not be run: {error}")


def repeat(
    sides: Sequence[Side], step: Callable[[Side], object], goal: Goal, fixed: int | None
) -> None:
    started = time.monotonic()
    least = _MIN_ROUNDS if len(sides) == 1 else _MIN_ROUNDS_OF_A_PAIR
    for count in itertools.count():
        working = [side for side in sides if side.failure is None]
        if not working or count >= (fixed or _MAX_ROUNDS):
            return
        if count >= (fixed or least):
            late = time.monotonic() - started > goal.budget_s * len(sides)
            if late or all(_is_known(side.results(), goal) for side in working):
                return
        # In alternating order, so that a drift favours neither.
        for side in working[:: -1 if count % 2 else 1]:
            attempt(side, step)


def uncertainty_of(result: Result) -> float | None:
    return abs(uncertainty(result.samples)) if result.value and len(result.samples) > 1 else None


def _is_known(results: list[Result], goal: Goal) -> bool:
    """The first result, which is the total, and the median one."""
    known = [each for each in map(uncertainty_of, results) if each is not None]
    return not known or max(known[0], statistics.median(known)) <= goal.uncertainty
