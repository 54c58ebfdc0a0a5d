"""The numbers by which two results are set side by side."""

from kernelwatch.findings.shares import share_caveat
from kernelwatch.measures import RECORDED
from kernelwatch.wire.diagnosis import Counters, Diagnosis, Figure, Rates
from kernelwatch.wire.evidence import Counts, Timing
from kernelwatch.wire.results import Result

_Values = dict[tuple[str, str], float | None]
_SHARE = ("share of limit", "share")


def figures_of(before: Result, after: Result) -> list[Figure]:
    """Those that either side has."""
    old, new = _values(before), _values(after)
    return [
        Figure(
            name=key[0],
            unit=key[1],
            before=old.get(key),
            after=new.get(key),
            before_caveat=share_caveat(before) if key == _SHARE else None,
            after_caveat=share_caveat(after) if key == _SHARE else None,
        )
        for key in {**old, **new}
        if old.get(key) is not None or new.get(key) is not None
    ]


def _values(result: Result) -> _Values:
    rates, timing = result.rates or Rates(), result.timing or Timing()
    launches, diagnosis = result.launches, result.diagnosis or Diagnosis()
    # Sums over some of a call's launches would mislead.
    profiled = diagnosis.launches if diagnosis.profile and not diagnosis.profile.note else []
    longest = max(profiled, key=lambda each: each.profiled_s or 0, default=Counters(name="none"))
    registers = RECORDED["registers"].read(result)
    return {
        (result.metric or "value", result.unit): result.value,
        ("time with a warm cache", "s"): timing.warm_s,
        **_recorded(result, "first_call_s", "vs_baseline"),
        ("compute rate", "GFLOP/s"): rates.gflops,
        ("bandwidth", "GB/s"): rates.gb_per_s,
        _SHARE: rates.share,
        ("bytes needed", "bytes"): (result.counts or Counts()).bytes,
        ("bytes moved", "bytes"): _total(profiled, "dram_bytes"),
        ("instructions", "count"): _total(profiled, "instructions"),
        ("bank conflicts", "count"): _total(profiled, "bank_conflicts"),
        ("load efficiency", "share"): longest.load_efficiency or None,
        ("store efficiency", "share"): longest.store_efficiency or None,
        ("launches", "count"): len(launches or profiled) or None,
        ("registers", "count"): registers if launches else longest.registers,
        **_recorded(result, "shared_bytes", "local_bytes", "occupancy"),
        **_traced(result),
        ("achieved occupancy", "share"): longest.achieved_occupancy,
        **_recorded(result, "error"),
    }


def _recorded(result: Result, *names: str) -> _Values:
    return {(each.label, each.unit): each.read(result) for each in map(RECORDED.__getitem__, names)}


def _traced(result: Result) -> _Values:
    if (traced := result.traced) is None:
        return {}
    return {
        ("share of GPU time", "share"): traced.share,
        ("launches", "count"): traced.count,
        ("registers", "count"): traced.registers,
        ("shared memory", "bytes"): traced.shared_bytes,
        ("local memory", "bytes"): traced.local_bytes,
    }


def _total(launches: list[Counters], counter: str) -> float | None:
    values = [getattr(launch, counter) for launch in launches]
    # Capped, since a posted run can hold numbers whose sum is infinite.
    return max(-1e300, min(sum(values), 1e300)) if values and None not in values else None
