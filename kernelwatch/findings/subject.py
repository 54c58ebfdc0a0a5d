"""What a rule sees: one result, the rest of its run, and properties that several rules use."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import prod

from kernelwatch.findings.shares import marked, share_caveat
from kernelwatch.findings.wording import percent
from kernelwatch.wire.diagnosis import Ceilings, Counters, Diagnosis, Rates
from kernelwatch.wire.evidence import Conditions, Launch, Timing
from kernelwatch.wire.results import Result
from kernelwatch.wire.runs import Run

_TINY_LAUNCH_FLOORS = 5
_GAP_SHARE = 0.6
_GAP_TO_LIBRARY = 0.75


@dataclass(frozen=True)
class Subject:
    result: Result
    run: Run
    same_case: Mapping[str, Result]
    """All results of the same case, by kernel."""
    same_kernel: Sequence[Result]
    """All results of the same kernel."""

    @property
    def rates(self) -> Rates:
        return self.result.rates or Rates()

    @property
    def timing(self) -> Timing:
        return self.result.timing or Timing()

    @property
    def conditions(self) -> Conditions:
        return self.result.conditions or Conditions()

    @property
    def diagnosis(self) -> Diagnosis:
        return self.result.diagnosis or Diagnosis()

    @property
    def ceilings(self) -> Ceilings:
        return self.run.ceilings or Ceilings()

    @property
    def is_library(self) -> bool:
        """The vendor's code, which the reader cannot change."""
        return self.result.builtin and not self.result.launches

    @property
    def ideal_s(self) -> float | None:
        """The time that it would take at the hardware's limit."""
        value, share = self.result.value, self.rates.share
        return value * share if value and share else None

    @property
    def is_tiny(self) -> bool:
        """Launch overhead dominates: the ideal time is under one launch, the real time a few."""
        value, floor_s = self.result.value, self.timing.floor_s
        if not value or not floor_s:
            return False
        return value <= _TINY_LAUNCH_FLOORS * floor_s and (self.ideal_s or 0) <= floor_s

    @property
    def has_gap(self) -> bool:
        """Far from the limit, and well behind the vendor's library where the case has one."""
        result = self.result
        if not result.value or self.is_tiny or (self.rates.share or 0) >= _GAP_SHARE:
            return False
        baseline = self.same_case.get(result.baseline or "")
        if baseline and baseline.builtin and result.vs_baseline:
            return result.vs_baseline < _GAP_TO_LIBRARY
        return self.rates.share is not None

    @property
    def gap(self) -> str:
        """The gap as a phrase that completes "it ..."."""
        if (vs_baseline := self.result.vs_baseline) and vs_baseline < _GAP_TO_LIBRARY:
            return f"runs at {percent(vs_baseline)} of the speed of {self.result.baseline}"
        share = marked(percent(self.rates.share or 0), share_caveat(self.result))
        return f"reaches {share} of its limit"

    @property
    def main_counters(self) -> Counters | None:
        return max(self.diagnosis.launches, key=lambda each: each.profiled_s or 0, default=None)

    @property
    def main_launch(self) -> Launch | None:
        """The longest launch. Without a profile, the one that uses the most registers."""
        launches, profiled = self.result.launches, self.diagnosis.launches
        if self.main_counters and len(profiled) == len(launches):
            return launches[profiled.index(self.main_counters)]
        return max(launches, key=lambda each: (each.registers, prod(each.grid)), default=None)
