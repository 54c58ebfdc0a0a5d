"""Whether a GPU was fit to measure on, told apart from the dip that a heavy kernel causes.

A card held at a fraction of its clock slows compute far more than memory, so neither its times
nor their ratios say anything about the kernels.
"""

from collections.abc import Iterable

from kernelwatch.wire.evidence import Conditions
from kernelwatch.wire.results import TRENDED, Result

# These are shares of the top clock. Below the first, the worker looks whether the clock recovers.
_DEEP_DIP = 0.75
_UNFIT_WHATEVER_FOLLOWS = 0.25
# For results that come without that second look. A 70 W card's own load can halve its clock.
_UNFIT_UNDER_A_POWER_CAP, _UNFIT_OTHERWISE = 1 / 3, 0.5
_MAX_REASONS = 8


def _throttled_share(conditions: Conditions) -> float:
    """A clock that is low by a setting, or that follows the load as a Jetson's may, is no fault."""
    clock, top = conditions.clock_mhz, conditions.max_clock_mhz
    if not (conditions.throttle_reasons and clock and top) or conditions.clocks_locked is False:
        return 1.0
    return clock / top


def dips_deeply(conditions: Conditions) -> bool:
    return _throttled_share(conditions) < _DEEP_DIP


def describe_throttling(conditions: Conditions) -> str:
    """As `to 345 of 1,980 MHz (power cap)`."""
    clock, top = conditions.clock_mhz, conditions.max_clock_mhz
    clocks = f"to {clock:,.6g} of {top:,.6g} MHz " if clock and top else ""
    reasons = ", ".join((conditions.throttle_reasons or [])[:_MAX_REASONS]).replace("_", " ")
    return f"{clocks}({reasons})"


def why_unfit(conditions: Conditions | None) -> str | None:
    if conditions is None:
        return None
    share, is_held = _throttled_share(conditions), conditions.stays_throttled
    if is_held is None:
        only_power = conditions.throttle_reasons == ["power_cap"]
        is_held = share < (_UNFIT_UNDER_A_POWER_CAP if only_power else _UNFIT_OTHERWISE)
    if not is_held and share >= _UNFIT_WHATEVER_FOLLOWS:
        return None
    return f"the GPU was unfit to measure, throttled {describe_throttling(conditions)}"


def why_discounted(result: Result) -> str | None:
    """A wrong answer is wrong at any clock, so only a result with a value is discounted."""
    return why_unfit(result.conditions) if result.status in TRENDED else None


def first_unfit(results: Iterable[Result]) -> str | None:
    return next(filter(None, (why_discounted(each) for each in results if each.conditions)), None)
