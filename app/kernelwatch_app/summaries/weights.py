"""How much each series counts in a mean."""

from collections import Counter, defaultdict

import numpy as np
from sqlmodel import Session

from kernelwatch.errors import InvalidInputError
from kernelwatch.units import METERED_UNITS
from kernelwatch.wire.programs import GPU_TIME, OTHER_KERNELS, TRACE_METHOD, Breakdown
from kernelwatch_app.results import read_evidence
from kernelwatch_app.summaries.movement import Columns, Floats


class Weights:
    def __init__(self, columns: Columns) -> None:
        self._raw = raw = columns.raw
        self._size = columns.size
        self._traced = [at for at, method in enumerate(raw["method"]) if method == TRACE_METHOD]
        self._totals = [
            at for at in self._traced if raw["kernel"][at] == GPU_TIME and columns.works[at]
        ]
        self.programs: list[str] = sorted({raw["operation"][at] for at in self._totals} - {None})

    def equal(self) -> Floats:
        """A trace's kernels are parts of its GPU time, which stands for them."""
        weights, programs = np.ones(self._size), set(self.programs)
        weights[[at for at in self._traced if self._raw["operation"][at] in programs]] = 0
        weights[self._totals] = 1
        # Or memory that was saved would hide time that was lost.
        weights[np.isin(self._raw["unit"], list(METERED_UNITS.values()))] = 0
        return weights

    def of_program(self, session: Session, program: str) -> Floats:
        """A kernel's share on a testbed is spread over the series that time it there."""
        if program not in self.programs:
            raise InvalidInputError("program", f"{program!r} has no trace on the main branch here")
        raw, shares = self._raw, self._shares(session, program)
        elsewhere = {at for at in self._traced if raw["operation"][at] != program}
        keys = [
            key if unit == "s" and at not in elsewhere else None
            for at, (unit, key) in enumerate(
                zip(raw["unit"], zip(raw["testbed_id"], raw["kernel"], strict=True), strict=True)
            )
        ]
        counts = Counter(keys)
        return np.array([shares.get(key, 0.0) / counts[key] if key else 0.0 for key in keys])

    def _shares(self, session: Session, program: str) -> dict[tuple[int, str], float]:
        """By testbed and kernel, added up over the program's cases."""
        raw = self._raw
        testbeds = {
            raw["result_id"][at]: raw["testbed_id"][at]
            for at in self._totals
            if raw["operation"][at] == program
        }
        shares: dict[tuple[int, str], float] = defaultdict(float)
        for result_id, evidence in read_evidence(session, testbeds).items():
            if "breakdown" in evidence:
                for kernel in Breakdown.model_validate(evidence["breakdown"]).kernels:
                    name = OTHER_KERNELS if kernel.pooled else kernel.name
                    shares[testbeds[result_id], name] += kernel.share
        return shares
