"""The numbers by which two results are set side by side."""

from kernelwatch.wire.diagnosis import Counters, Diagnosis, Figure, Rates
from kernelwatch.wire.evidence import Accuracy, Counts, Timing
from kernelwatch.wire.results import Result

_Values = dict[tuple[str, str], float | None]


def figures_of(before: Result, after: Result) -> list[Figure]:
    """Those that either side has."""
    old, new = _values(before), _values(after)
    return [
        Figure(name=key[0], unit=key[1], before=old.get(key), after=new.get(key))
        for key in {**old, **new}
        if old.get(key) is not None or new.get(key) is not None
    ]


def _values(result: Result) -> _Values:
    rates, timing = result.rates or Rates(), result.timing or Timing()
    launches, diagnosis = result.launches, result.diagnosis or Diagnosis()
    # Sums over some of a call's launches would mislead.
    profiled = diagnosis.launches if diagnosis.profile and not diagnosis.profile.note else []
    longest = max(profiled, key=lambda each: each.profiled_s or 0, default=Counters(name="none"))
    return {
        (result.metric or "value", result.unit): result.value,
        ("time with a warm cache", "s"): timing.warm_s,
        ("first call", "s"): timing.first_call_s,
        ("speed against baseline", "ratio"): result.vs_baseline,
        ("compute rate", "GFLOP/s"): rates.gflops,
        ("bandwidth", "GB/s"): rates.gb_per_s,
        ("share of limit", "share"): rates.share,
        ("bytes needed", "bytes"): (result.counts or Counts()).bytes,
        ("bytes moved", "bytes"): _total(profiled, "dram_bytes"),
        ("instructions", "count"): _total(profiled, "instructions"),
        ("bank conflicts", "count"): _total(profiled, "bank_conflicts"),
        ("load efficiency", "share"): longest.load_efficiency or None,
        ("store efficiency", "share"): longest.store_efficiency or None,
        ("launches", "count"): len(launches or profiled) or None,
        ("registers", "count"): max((e.registers for e in launches), default=longest.registers),
        ("shared memory", "bytes"): max((each.shared_bytes for each in launches), default=None),
        ("local memory", "bytes"): max((each.local_bytes for each in launches), default=None),
        ("occupancy", "share"): min((each.occupancy for each in launches), default=None),
        ("achieved occupancy", "share"): longest.achieved_occupancy,
        ("error", "relative"): (result.accuracy or Accuracy()).error,
    }


def _total(launches: list[Counters], counter: str) -> float | None:
    values = [getattr(launch, counter) for launch in launches]
    # Capped, since a posted run can hold numbers whose sum is infinite.
    return max(-1e300, min(sum(values), 1e300)) if values and None not in values else None
