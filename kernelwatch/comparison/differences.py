"""What differs between two results: resources, launch, build and environment."""

from collections.abc import Iterable, Mapping

from kernelwatch.comparison.machine_code import code_hash
from kernelwatch.measures import RECORDED
from kernelwatch.wire.params import ParamValue, describe_params
from kernelwatch.wire.results import Result
from kernelwatch.wire.series import Difference

Facts = Mapping[str, ParamValue | None]


# A clock wanders by a step or two from run to run.
_CLOCK_WANDER = 0.02


def differences(
    before: Facts, after: Facts, names: Iterable[str] | None = None
) -> list[Difference]:
    """Only in `names`, if they are given."""
    return [
        Difference(name=name, before=before.get(name), after=after.get(name))
        for name in (sorted(before.keys() | after.keys()) if names is None else names)
        if before.get(name) != after.get(name)
    ]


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


def _resources(result: Result) -> Facts:
    facts: dict[str, ParamValue | None] = {}
    if launches := result.launches:
        facts |= {
            "entry": ", ".join(each.entry for each in launches),
            **{
                name.replace("_", " "): RECORDED[name].read(result)
                for name in ("registers", "local_bytes", "shared_bytes")
            },
            "occupancy": f"{RECORDED['occupancy'].read(result):.0%}",
            "launches": len(launches),
            "block": ", ".join(_shape(each.block) for each in launches),
            "grid": ", ".join(_shape(each.grid) for each in launches),
        }
    if traced := result.traced:
        recorded = {
            "registers": traced.registers,
            "local bytes": traced.local_bytes,
            "shared bytes": traced.shared_bytes,
            "block": traced.block and _shape(traced.block),
            "grid": traced.grid and _shape(traced.grid),
        }
        facts |= {name: value for name, value in recorded.items() if value is not None}
    if digest := code_hash(result):
        facts["machine code"] = digest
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
