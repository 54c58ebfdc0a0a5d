"""The search for the first bad commit, apart from how a commit is measured."""

import math
from dataclasses import dataclass, field
from typing import Literal

from kernelwatch.wire.comparisons import ComparisonRow

CommitVerdict = Literal["good", "bad", "untestable"]


@dataclass
class Search:
    """Over the places 0 to `bad`, which is known to be bad. Place -1 is known to be good."""

    bad: int
    good: int = -1
    untestable: set[int] = field(default_factory=set)

    def next_place(self) -> int | None:
        """The one that halves what can still be tested."""
        open_places = [p for p in range(self.good + 1, self.bad) if p not in self.untestable]
        return open_places[len(open_places) // 2] if open_places else None

    def record(self, place: int, verdict: CommitVerdict) -> None:
        if verdict == "untestable":
            self.untestable.add(place)
        elif verdict == "good":
            self.good = place
        else:
            self.bad = place

    @property
    def suspects(self) -> range:
        """Several only when untestable commits lie just before the first that is known bad."""
        return range(self.good + 1, self.bad + 1)


def _distance(change: float) -> float:
    return math.log1p(max(change, -0.999999))


def classify(row: ComparisonRow | None, symptom: ComparisonRow) -> CommitVerdict:
    """`row` and `symptom` hold a commit and the bad end, each against the good end."""
    if row is None or row.head is None or row.head.status == "skipped":
        return "untestable"
    if symptom.verdict == "broken":
        if row.head.value is not None:
            return "good"
        sought = symptom.head is not None and symptom.head.fault == "compile"
        return "bad" if (row.head.fault == "compile") == sought else "untestable"
    if row.change is None or symptom.change is None:
        return "untestable"
    whole = _distance(symptom.change)
    share, doubt = _distance(row.change) / whole, _distance(row.margin or 0) / abs(whole)
    if max(abs(share), abs(share - 1)) < doubt:
        return "untestable"  # so noisy that it could be either end
    return "bad" if share > 0.5 else "good"
