"""Repeated measurements of one case, pooled into one result."""

import math
import statistics
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from pydantic import ValidationError

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.measurements import LeftOutItem, Measurement, Origin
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
from kernelwatch.wire.imports import ImportOptions, LeftOut
from kernelwatch.wire.params import ParamValue
from kernelwatch.wire.results import TRENDED, Result

MAX_RESULTS_IN_A_FILE = 500_000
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
class _Repetitions:
    first: Measurement
    unit: str
    values: list[float] = field(default_factory=list)
    samples: list[float] = field(default_factory=list)
    failure: Measurement | None = None


class Pool:
    def __init__(self, options: ImportOptions) -> None:
        self.left_out: dict[str, LeftOut] = {}
        self._options = options
        self._cases: dict[tuple[Origin, Hashable, Hashable], dict[Hashable, _Repetitions]] = (
            defaultdict(dict)
        )
        self._count = 0
        self._given = given_params(options)
        self.spellings = Spellings()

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
            self.leave_out(item.where, "has no name")
        elif item.status not in TRENDED:
            unit = normalise_unit(item.unit or self._options.unit or "s")
            self._case(item, "s" if seconds_per(unit) else unit).failure = item
        elif item.value is None or not math.isfinite(item.value):
            self.leave_out(item.name, "has no value")
        else:
            self._add_value(item, item.value)

    def _add_value(self, item: Measurement, value: float) -> None:
        unit = normalise_unit(item.unit or self._options.unit or "")
        if not unit:
            reason = f"the unit of {quoted(item.name)} is not stated: give --unit, as ms or TFLOPS"
            raise InvalidInputError(item.where, reason)
        scale = seconds_per(unit)
        if value <= 0 and (scale or direction_of(unit) == "higher"):
            self.leave_out(item.name, "zero or less: a failure, or lost in rounding")
            return
        case = self._case(item, "s" if scale else unit)
        case.values.append(in_seconds(value, scale or 1))
        case.samples += [in_seconds(s, scale or 1) for s in item.samples if math.isfinite(s)]

    def _case(self, item: Measurement, unit: str) -> _Repetitions:
        names = (item.operation, item.kernel or item.name, item.builtin, item.metric, unit)
        variants = self._cases[item.origin, names, written_key(item.params)]
        details = written_key(item.details)
        if details not in variants:
            variants[details] = _Repetitions(item, unit)
            self._count += 1
            if self._count > MAX_RESULTS_IN_A_FILE:
                reason = f"the file holds over {MAX_RESULTS_IN_A_FILE:,} results: split it"
                raise InvalidInputError(item.where, reason)
        return variants[details]

    def _with_params(self) -> Iterator[tuple[_Repetitions, Hashable, dict[str, ParamValue]]]:
        """Each case, what else identifies its series, and all of its params."""
        for (origin, names, _), variants in self._cases.items():
            gpu = (origin.testbed or origin.gpu, origin.gpu_index)
            series = (origin.project, gpu, origin.method, names)
            details = [case.first.details for case in variants.values()]
            differing = {
                name
                for name in {name for each in details for name in each}
                if len({as_written(each.get(name)) for each in details}) > 1
            }
            for case in variants.values():
                own = {name: v for name, v in case.first.details.items() if name in differing}
                yield case, series, {**case.first.params, **own, **self._given}

    def results(self) -> Iterator[tuple[Origin, Result]]:
        # Most files have no ambiguous number, and are spared a second index of their cases.
        if any(has_ambiguous_number(params) for _, _, params in self._with_params()):
            for _, series, params in self._with_params():
                self.spellings.add(series, params)
        for case, series, params in self._with_params():
            try:
                yield case.first.origin, self._result(case, self.spellings.resolve(series, params))
            except ValidationError as error:
                raise input_error(error, case.first.where) from None

    def _result(self, case: _Repetitions, params: dict[str, ParamValue]) -> Result:
        item = case.first
        failed = False
        if case.failure and (case.failure.status == "incorrect" or not case.values):
            item, failed = case.failure, True
        elif case.failure:
            self.leave_out(item.name, "a failed repetition of a case that has a value")
        samples = case.samples or (case.values if len(case.values) > 1 else [])
        given = None if case.unit == "s" else self._options.direction
        return Result(
            operation=self._options.operation or item.operation,
            kernel=(item.kernel or item.name)[:8000],
            params=params,
            status=item.status if failed or item.status in TRENDED else "unchecked",
            value=None if failed else statistics.median(case.values),
            unit=case.unit,
            metric=item.metric,
            direction=given or direction_of(case.unit) or item.direction,
            samples=[] if failed else samples[:: math.ceil(len(samples) / _KEPT_SAMPLES) or 1],
            message=item.message[:2000] if failed and item.message else None,
            source_name=item.name[:8000],
            builtin=item.builtin,
        )
