"""What makes two results part of one series."""

import hashlib
import json
import re
from functools import lru_cache
from typing import NamedTuple, Self

from kernelwatch.wire.evidence import Counts
from kernelwatch.wire.params import Params, describe_params, params_key
from kernelwatch_app.results.tables import SeriesRow
from kernelwatch_kernels.builtin import OPERATIONS
from kernelwatch_kernels.catalogue import counts_of, fill_defaults

_NUMBER = re.compile(r"[0-9]+")
_SORT_CHARACTERS = 400  # Postgres indexes no entry over about 2,700 bytes.
_COLUMNS = ("project_id", "testbed_id", "operation", "kernel", "builtin", "metric", "method")
_LONGEST_BUILTIN_PARAMS = 1000


class NormalizedCase(NamedTuple):
    params: Params
    key: str
    counts: Counts | None


class SeriesIdentity(NamedTuple):
    project_id: int
    testbed_id: int
    operation: str | None
    kernel: str
    builtin: bool
    case: NormalizedCase
    metric: str
    method: str

    @classmethod
    def of(cls, series: SeriesRow) -> Self:
        stored = {name: getattr(series, name) for name in _COLUMNS}
        return cls(case=NormalizedCase(series.params, params_key(series.params), None), **stored)

    def key(self) -> str:
        """Stored, so the way in which it is made can never change."""
        project_id, testbed_id, operation, kernel, builtin, case, metric, method = self
        # No name holds a NUL.
        names = "\0".join((operation or "", kernel, case.key, metric, method))
        text = f"{project_id} {testbed_id} {builtin} {names}"
        return hashlib.sha256(text.encode()).hexdigest()[:32]

    def columns(self, testbed: str) -> dict[str, object]:
        """Every column of a series that follows from its identity."""
        params = describe_params(self.case.params)
        words = (self.operation or "", self.kernel, params, self.metric, testbed)
        return {
            **{name: getattr(self, name) for name in _COLUMNS},
            "params": self.case.params,
            "key": self.key(),
            "search_text": " ".join(words).lower(),
            "sort_key": self._sort_key(testbed),
        }

    def _sort_key(self, testbed: str) -> str:
        """An operation's kernels stand together for each case, and 512 comes before 1024."""
        case = describe_params(dict(sorted(self.case.params.items())))
        if self.operation is None:
            parts = ("~", self.kernel, case, testbed)
        else:
            parts = (self.operation, case, testbed, self.kernel)
        text = "\t".join(parts).lower()
        return _NUMBER.sub(lambda digits: f"{len(digits[0]):02}{digits[0]}", text)[
            :_SORT_CHARACTERS
        ]


def case_of(operation: str | None, params: Params) -> NormalizedCase:
    if operation in OPERATIONS and len(written := json.dumps(params)) <= _LONGEST_BUILTIN_PARAMS:
        return _builtin_case(operation, written)
    return NormalizedCase(params, params_key(params), None)


@lru_cache(maxsize=8192)
def _builtin_case(operation: str, written: str) -> NormalizedCase:
    """Remembered: each run repeats its cases, and working one out costs more than storing it."""
    params = fill_defaults(operation, json.loads(written))
    return NormalizedCase(params, params_key(params), counts_of(operation, params))
