"""Where a program's GPU time went: the kernels that came, went and changed, by their cost."""

from kernelwatch.units import format_value
from kernelwatch.wire.programs import Breakdown, KernelShift

MAX_SHIFTS = 20
# Below these a shift is noise: a share of the kernel's own time, and of all GPU time.
_MIN_CHANGE = 0.02
_MIN_SHARE = 0.0002
_MAX_NAME_LENGTH = 80


def shifts_between(before: Breakdown, after: Breakdown) -> list[KernelShift]:
    """The one that moved the total most comes first."""
    old, new = ({each.name: each for each in side.kernels} for side in (before, after))
    shifts = []
    for name in {**new, **old}:
        was, now = old.get(name), new.get(name)
        shift = KernelShift(
            name=name,
            before_s=was.total_s if was else None,
            after_s=now.total_s if now else None,
            before_count=was.count if was else 0,
            after_count=now.count if now else 0,
        )
        least_s = max(_MIN_CHANGE * (shift.before_s or 0), _MIN_SHARE * before.gpu_s)
        for side, found in ((before, was), (after, now)):
            if found is None and side.unlisted and side.kernels:
                # It may only have slipped off a list that was cut.
                least_s = max(least_s, 2 * side.kernels[-1].total_s)
        if abs(shift.cost_s) > least_s:
            shifts.append(shift)
    return sorted(shifts, key=lambda each: (-abs(each.cost_s), each.name))[:MAX_SHIFTS]


def describe_shift(shift: KernelShift) -> str:
    """As `softmax +12.0 µs (10% slower)`."""
    if shift.before_s is None or shift.after_s is None:
        how = "new" if shift.before_s is None else "gone"
    elif shift.before_count != shift.after_count or not shift.before_s:
        how = f"{shift.before_count:,.6g} to {shift.after_count:,.6g} launches"
    else:
        change = shift.cost_s / shift.before_s
        how = f"{abs(change):.0%} {'slower' if change > 0 else 'faster'}"
    name = shift.name
    if len(name) > _MAX_NAME_LENGTH:
        name = f"{name[: _MAX_NAME_LENGTH - 1]}…"
    return f"{name} {'+' if shift.cost_s > 0 else '-'}{format_value(abs(shift.cost_s))} ({how})"
