"""What makes two results part of one series."""

import hashlib
import json
import re
from collections.abc import Mapping
from typing import NamedTuple, Self

from kernelwatch.wire.params import ParamValue, describe_params
from kernelwatch_app.results.tables import SeriesRow

_NUMBER = re.compile(r"[0-9]+")
_SORT_CHARACTERS = 400  # Postgres indexes no entry over about 2,700 bytes.
_CANONICAL_JSON = json.JSONEncoder(sort_keys=True, separators=(",", ":"))


class Identity(NamedTuple):
    """`params` are canonical, and have their defaults filled in."""

    project_id: int
    testbed_id: int
    operation: str | None
    kernel: str
    builtin: bool
    params: Mapping[str, ParamValue]
    metric: str
    method: str

    @classmethod
    def of(cls, series: SeriesRow) -> Self:
        return cls(*(getattr(series, name) for name in cls._fields))

    def key(self) -> str:
        """Stored, so the way in which it is made can never change."""
        return hashlib.sha256(_CANONICAL_JSON.encode(self).encode()).hexdigest()[:32]

    def columns(self, testbed: str) -> dict[str, object]:
        """Every column of a series that follows from its identity."""
        params = describe_params(self.params)
        words = (self.operation or "", self.kernel, params, self.metric, testbed)
        return {
            **self._asdict(),
            "key": self.key(),
            "search_text": " ".join(words).lower(),
            "sort_key": self._sort_key(testbed),
        }

    def _sort_key(self, testbed: str) -> str:
        """An operation's kernels stand together for each case, and 512 comes before 1024."""
        case = describe_params(dict(sorted(self.params.items())))
        if self.operation is None:
            parts = ("~", self.kernel, case, testbed)
        else:
            parts = (self.operation, case, testbed, self.kernel)
        text = "\t".join(parts).lower()
        return _NUMBER.sub(lambda digits: f"{len(digits[0]):02}{digits[0]}", text)[
            :_SORT_CHARACTERS
        ]
