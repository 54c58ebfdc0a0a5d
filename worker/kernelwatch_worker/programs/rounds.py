"""Repeats a program, its variants in turns, until its figures are known well enough."""

import itertools
import statistics
import time
from collections.abc import Callable
from typing import NamedTuple

from kernelwatch.wire.results import Result
from kernelwatch_worker.measuring.stopping import uncertainty
from kernelwatch_worker.programs.process import ProgramError
from kernelwatch_worker.programs.trial import Trial

_MIN_ROUNDS = 3
# A verdict on two variants rests on the scatter of their ratios, which three cannot show.
_MIN_ROUNDS_OF_A_PAIR = 6
_MAX_ROUNDS = 20


class Goal(NamedTuple):
    uncertainty: float
    budget_s: float
    """For each variant. Past it, the least number of rounds must do."""


def attempt(trial: Trial, step: Callable[[Trial], object]) -> None:
    if trial.failure is None:
        try:
            step(trial)
        except ProgramError as error:
            trial.failure = error
        except OSError as error:
            trial.failure = ProgramError("exception", f"it could not be run: {error}")


def repeat(
    trials: list[Trial],
    step: Callable[[Trial], object],
    results_of: Callable[[Trial], list[Result]],
    goal: Goal,
    done: int = 0,
) -> None:
    """`done` rounds have been run already."""
    started, fixed = time.monotonic(), trials[0].case.table.repeats
    least = _MIN_ROUNDS if len(trials) == 1 else _MIN_ROUNDS_OF_A_PAIR
    for count in itertools.count(done):
        working = [trial for trial in trials if trial.failure is None]
        if not working or count >= (fixed or _MAX_ROUNDS):
            return
        if count >= (fixed or least):
            late = time.monotonic() - started > goal.budget_s * len(trials)
            if late or all(_is_known(results_of(trial), goal) for trial in working):
                return
        # In alternating order, so that a drift favours neither.
        for trial in working[:: -1 if count % 2 else 1]:
            attempt(trial, step)


def uncertainty_of(result: Result) -> float | None:
    return abs(uncertainty(result.samples)) if result.value and len(result.samples) > 1 else None


def _is_known(results: list[Result], goal: Goal) -> bool:
    """The first result, which is the total, and the median one."""
    known = [each for each in map(uncertainty_of, results) if each is not None]
    return not known or max(known[0], statistics.median(known)) <= goal.uncertainty
