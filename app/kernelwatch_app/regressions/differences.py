"""What differs between the results on the two sides of a change."""

from kernelwatch.wire.params import ParamValue, describe_params
from kernelwatch.wire.results import Result
from kernelwatch.wire.series import Difference
from kernelwatch_app.results import Facts, differences

# A clock wanders by a step or two from run to run.
_CLOCK_WANDER = 0.02


def moved(before: Result, after: Result) -> list[Difference]:
    """Resources, launch and build. What one side did not record is not a difference."""
    old, new = _resources(before), _resources(after)
    return differences(old, new, [name for name in old if name in new])


def environment_differences(
    before: Result, after: Result, old: Facts, new: Facts
) -> list[Difference]:
    """`old` and `new` are the environments of the results' runs."""
    was, now = _conditions(before), _conditions(after)
    conditions = [
        each
        for each in differences(was, now, [name for name in was if name in now])
        if not _only_wandered(each)
    ]
    return differences(old, new, {**old, **new}) + conditions


def _only_wandered(difference: Difference) -> bool:
    before, after = difference.before, difference.after
    if isinstance(before, float) and isinstance(after, float):
        return abs(after - before) <= _CLOCK_WANDER * before
    return False


def _resources(result: Result) -> dict[str, ParamValue]:
    facts: dict[str, ParamValue] = {}
    if launches := result.launches:
        facts |= {
            "entry": ", ".join(each.entry for each in launches),
            "registers": max(each.registers for each in launches),
            "local bytes": max(each.local_bytes for each in launches),
            "shared bytes": max(each.shared_bytes for each in launches),
            "occupancy": f"{min(each.occupancy for each in launches):.0%}",
            "launches": len(launches),
            "block": ", ".join(_shape(each.block) for each in launches),
            "grid": ", ".join(_shape(each.grid) for each in launches),
        }
    if build := result.build:
        facts |= {
            "compiler": build.compiler or "",
            "flags": " ".join(build.flags),
            "tuning": describe_params(build.tuning),
        }
    return facts


def _conditions(result: Result) -> dict[str, ParamValue]:
    if result.conditions is None:
        return {}
    # Temperature and power draw follow the load, and differ every time.
    facts = result.conditions.model_dump(exclude={"temperature_c", "power_w"}, exclude_none=True)
    if "throttle_reasons" in facts:
        facts["throttle_reasons"] = " ".join(sorted(facts["throttle_reasons"]))
    return facts


def _shape(extents: tuple[int, int, int]) -> str:
    return "x".join(map(str, extents)).removesuffix("x1").removesuffix("x1")
