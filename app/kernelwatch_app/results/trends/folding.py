"""Brings trends up to date in memory: from the runs that arrived, or afresh after an edit."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from sqlalchemy import select
from sqlmodel import Session

from kernelwatch.wire.diagnosis import ShareCaveat
from kernelwatch.wire.results import TRENDED
from kernelwatch_app.foundation.columns import table_of
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.results.history.recent import recent_points
from kernelwatch_app.results.tables import MAIN_KEY, ResultRow
from kernelwatch_app.results.trends.levels import Levels
from kernelwatch_app.results.trends.tables import TrendRow
from kernelwatch_app.results.trends.tails import extended, is_full

MAX_POINTS = 2000
"""How far back a trend reaches when it is made afresh."""

_RESULTS, _TRENDS = table_of(ResultRow), table_of(TrendRow)
_LEVEL_COLUMNS = ("first_s", "settled_s", "level", "margin", "odd_s", "odd", "past")


class _Point(NamedTuple):
    position: int
    started_us: int
    result_id: int
    status: str
    value: float | None
    source_hash: str | None
    vs_baseline: float | None
    share: float | None
    share_caveat: ShareCaveat | None


_POINT = [_RESULTS.c["id" if name == "result_id" else name] for name in _Point._fields]
_COUNTS = _RESULTS.c.status != "skipped"


@dataclass(slots=True)
class _Trend:
    levels: Levels = field(default_factory=Levels)
    newest: _Point | None = None
    time_s: float = 0.0
    through_id: int = 0
    tail: bytes | None = b""

    @classmethod
    def of(cls, row: Any) -> Self:
        levels = Levels(*(row[name] for name in _LEVEL_COLUMNS)).with_points(row["points"])
        newest = _Point._make(row[name] for name in _Point._fields)
        return cls(levels, newest, row["time_s"], row["through_id"], row["tail"])

    def add(self, point: _Point, dirty: bool) -> None:
        last = self.newest
        # A commit's first run stands at the commit's time. A later one, as a nightly, at its own.
        again = last is not None and last.position == point.position
        self.time_s = max(point.position, point.started_us if again else 0) / 1e6
        if point.status in TRENDED and point.value is not None and not dirty:
            if self.tail is not None:
                self.tail = extended(self.tail, point.position, point.value)
            if point.value > 0:
                new_code = last is not None and last.source_hash != point.source_hash
                self.levels.add(self.time_s, math.log(point.value), new_code=new_code)
        self.newest, self.through_id = point, max(self.through_id, point.result_id)

    def row(self, series_id: int) -> dict[str, Any]:
        assert self.newest is not None
        return {
            "series_id": series_id,
            "through_id": self.through_id,
            "time_s": self.time_s,
            "tail": self.tail,
            "points": self.levels.packed_points(),
            **self.newest._asdict(),
            **{name: getattr(self.levels, name) for name in _LEVEL_COLUMNS},
        }


class Folding:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._trends: dict[int, _Trend] = {}
        self.out_of_order: set[int] = set()
        """Series that got a point before their newest, and so need `rebuild`."""

    def take_in(self, run_id: int) -> None:
        arrived = select(_RESULTS.c.series_id, _RESULTS.c.dirty, *_POINT).where(
            _RESULTS.c.run_id == run_id,
            _RESULTS.c.branch_key == MAIN_KEY,
            _RESULTS.c.excluded.is_(None),
            _COUNTS,
        )
        rows = self._session.connection().execute(arrived.order_by(_RESULTS.c.id)).all()
        self._load({row[0] for row in rows} - self._trends.keys())
        for series_id, dirty, *columns in rows:
            trend, point = self._trends[series_id], _Point._make(columns)
            if point.result_id <= trend.through_id:
                continue
            if trend.newest is not None and point[:3] < trend.newest[:3]:
                self.out_of_order.add(series_id)
            else:
                trend.add(point, dirty)

    def rebuild(self, series_ids: Collection[int]) -> None:
        histories = recent_points(
            self._session,
            series_ids,
            [_RESULTS.c.dirty, *_POINT],
            limit=MAX_POINTS,
            where=[_COUNTS],
        )
        for series_id, (dirty, *columns) in histories.items():
            trend = self._trends[series_id] = _Trend()
            for is_dirty, point in zip(dirty, zip(*columns, strict=True), strict=True):
                trend.add(_Point._make(point), is_dirty)
            if len(dirty) == MAX_POINTS and not is_full(trend.tail or b""):
                trend.tail = None
        self.out_of_order.difference_update(series_ids)

    def touched(self) -> Collection[int]:
        return self._trends.keys()

    def rows(self) -> Sequence[dict[str, Any]]:
        """A series that is `touched` and has no row here has no point left."""
        return [trend.row(each) for each, trend in self._trends.items() if trend.newest]

    def _load(self, series_ids: Collection[int]) -> None:
        if series_ids:
            stored = _TRENDS.select().where(among(self._session, _TRENDS.c.series_id, series_ids))
            rows: Iterable[Any] = self._session.connection().execute(stored).mappings()
            found = {row["series_id"]: _Trend.of(row) for row in rows}
            self._trends |= {each: found.get(each) or _Trend() for each in series_ids}
