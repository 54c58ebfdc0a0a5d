"""Repeated measurements of one case, pooled into one result."""

import math
import statistics
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace

from pydantic import ValidationError

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.measurement_log import (
    MAX_RESULTS_IN_A_FILE,
    MeasurementLog,
    Repeated,
    too_large_a_run,
    too_many_results,
)
from kernelwatch.formats.measurements import (
    LeftOutItem,
    Measurement,
    Origin,
)
from kernelwatch.formats.param_text import (
    Spellings,
    as_written,
    has_ambiguous_number,
    param_value,
    written_key,
)
from kernelwatch.formats.text import quoted
from kernelwatch.formats.unit_names import direction_of, normalise_unit
from kernelwatch.units import in_seconds, seconds_per
from kernelwatch.wire.imports import NO_NAME, NO_VALUE, ZERO_TIME, ImportOptions, LeftOut
from kernelwatch.wire.params import ParamValue
from kernelwatch.wire.results import TRENDED, Result
from kernelwatch.wire.runs import MAX_RESULTS

_KEPT_SAMPLES = 1000
_EXAMPLES = 5


def input_error(error: ValidationError, where: str = "") -> InvalidInputError:
    first = error.errors()[0]
    path = ".".join(str(part)[:60] for part in first["loc"])
    return InvalidInputError(": ".join(filter(None, (where, path))), first["msg"])


def given_params(options: ImportOptions) -> dict[str, ParamValue]:
    pairs = (text.partition("=") for text in options.param)
    return {name.strip(): param_value(value.strip()) for name, _, value in pairs}


@dataclass(slots=True)
class _Case(Repeated):
    failure: Measurement | None = None

    def add(self, repeated: Repeated) -> None:
        if repeated.first.status in TRENDED:
            self.values += repeated.values
            self.samples += repeated.samples
        elif not (self.failure and self.failure.status == "incorrect"):
            self.failure = repeated.first


class Pool:
    def __init__(self, options: ImportOptions) -> None:
        self.left_out: dict[str, LeftOut] = {}
        self.log = MeasurementLog()
        self.spellings = Spellings()
        self.most_scattered: tuple[float, str] = (1, "")
        """The widest ratio between the values of one case, and that case."""
        self._options = options
        self._has_undirected = False
        self._given = given_params(options)
        self._has_ambiguous_number = has_ambiguous_number(self._given)

    def leave_out(self, name: str, reason: str) -> None:
        entry = self.left_out.get(reason)
        if entry is None:
            entry = self.left_out[reason] = LeftOut(reason=reason, count=0, examples=[])
        entry.count += 1
        if len(entry.examples) < _EXAMPLES:
            example = name[:200].encode(errors="replace").decode()
            entry.examples += [] if example in entry.examples else [example]

    def add(self, item: Measurement | LeftOutItem) -> None:
        if isinstance(item, LeftOutItem):
            self.leave_out(item.name, item.reason)
        elif item.status == "skipped":
            self.leave_out(item.name, "skipped by the benchmark")
        elif not item.name.strip():
            self.leave_out(item.where, NO_VALUE if item.value is None else NO_NAME)
        elif item.status not in TRENDED:
            unit = normalise_unit(item.unit or self._options.unit or "s")
            item.unit = "s" if seconds_per(unit) else unit
            self._keep(item)
        elif item.value is None or not math.isfinite(item.value):
            self.leave_out(item.name, NO_VALUE)
        else:
            self._add_value(item, item.value)

    def _add_value(self, item: Measurement, value: float) -> None:
        unit = normalise_unit(item.unit or self._options.unit or "")
        if not unit:
            reason = f"the unit of {quoted(item.name)} is not stated: give --unit, as ms or TFLOPS"
            raise InvalidInputError(item.where, reason)
        scale = seconds_per(unit)
        self._has_undirected |= not (direction_of(unit) or item.direction)
        if value == 0 and scale:
            self.leave_out(item.name, ZERO_TIME)
            return
        if value <= 0 and (scale or direction_of(unit) == "higher"):
            self.add(replace(item, status="error", message=f"the file gives {value:g} {unit}"))
            return
        item.unit, item.value = "s" if scale else unit, in_seconds(value, scale or 1)
        item.samples = [in_seconds(s, scale or 1) for s in item.samples if math.isfinite(s)]
        item.message = None
        self._keep(item)

    def _keep(self, item: Measurement) -> None:
        self._has_ambiguous_number |= any(map(has_ambiguous_number, (item.params, item.details)))
        self.log.add(item)

    def _cases(
        self, origin: Origin, measured: list[Repeated]
    ) -> Iterator[tuple[_Case, Hashable, dict[str, ParamValue]]]:
        """Each case, what else identifies its series, and all of its params."""
        cases: dict[tuple[Hashable, Hashable], dict[Hashable, _Case]] = defaultdict(dict)
        for repeated in measured:
            item = repeated.first
            names = (item.operation, item.kernel or item.name, item.builtin, item.metric, item.unit)
            variants = cases[names, written_key(item.params)]
            variants.setdefault(written_key(item.details), _Case(item)).add(repeated)
        measured.clear()
        if sum(map(len, cases.values())) > MAX_RESULTS:
            raise too_large_a_run("")
        for key in list(cases):
            variants = cases.pop(key)  # so that the cases shrink as the results grow
            series = (origin.project, origin.gpu_key, origin.method, key[0])
            details = [case.first.details for case in variants.values()]
            differing = {
                name
                for name in {name for each in details for name in each}
                if len({as_written(each.get(name)) for each in details}) > 1
            }
            for case in variants.values():
                own = {name: v for name, v in case.first.details.items() if name in differing}
                yield case, series, {**case.first.params, **own, **self._given}

    def results(self, origins: list[Origin]) -> Iterator[tuple[Origin, list[Result]]]:
        """One origin at a time, in the order given."""
        # Most files have no ambiguous number, and are spared a second index of their cases.
        for origin, measured in self.log.by_origin(origins) if self._has_ambiguous_number else ():
            for _, series, params in self._cases(origin, measured):
                self.spellings.add(series, params)
        count = 0
        for origin, measured in self.log.by_origin(origins):
            results = []
            for case, series, params in self._cases(origin, measured):
                try:
                    results.append(self._result(case, self.spellings.resolve(series, params)))
                except ValidationError as error:
                    raise input_error(error, case.first.where) from None
            if (count := count + len(results)) > MAX_RESULTS_IN_A_FILE:
                raise too_many_results("")
            yield origin, results

    def _result(self, case: _Case, params: dict[str, ParamValue]) -> Result:
        item, unit, failed = case.first, case.first.unit or "s", False
        if case.failure:  # One repetition is enough: that is how a race shows.
            item, failed = case.failure, True
        if unit == "s" and len(case.values) > 1 and not failed:
            ordered = sorted(case.values)
            outliers = (len(ordered) + 1) // 4  # such as a first, cold call
            ratio = ordered[-1 - outliers] / (ordered[outliers] or math.inf)
            self.most_scattered = max(self.most_scattered, (ratio, item.name))
        samples = case.samples or (case.values if len(case.values) > 1 else [])
        own = direction_of(unit) or item.direction
        # Beside joules, --direction is not meant for the TFLOPS.
        given = None if unit == "s" or (own and self._has_undirected) else self._options.direction
        return Result(
            operation=self._options.operation or item.operation,
            kernel=(item.kernel or item.name)[:8000],
            params=params,
            status=item.status if failed or item.status in TRENDED else "unchecked",
            value=None if failed else statistics.median(case.values),
            unit=unit,
            metric=item.metric,
            direction=given or own,
            samples=[] if failed else samples[:: math.ceil(len(samples) / _KEPT_SAMPLES) or 1],
            message=item.message[:2000] if failed and item.message else None,
            source_name=item.name[:8000],
            builtin=item.builtin,
            **(item.evidence or {}),
        )
