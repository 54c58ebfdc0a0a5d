"""Finds or makes the series of each result, in a number of statements that does not grow."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select, update
from sqlmodel import Session, col

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.results import Direction
from kernelwatch_app.foundation.columns import table_of
from kernelwatch_app.foundation.statements import among, insert_rows
from kernelwatch_app.results.entries import Entry
from kernelwatch_app.results.tables import MAIN_LINE, SeriesKeyRow, SeriesRow

_SERIES = table_of(SeriesRow)


class _Traits(NamedTuple):
    """What a series takes from its results, beside its identity."""

    unit: str = ""
    direction: Direction | None = None
    default_line: str | None = None
    baseline: str | None = None
    baseline_key: str | None = None
    flops: float | None = None
    bytes: float | None = None
    precision: str | None = None


_KEYED = select(col(SeriesKeyRow.key), _SERIES.c.id, *_SERIES.c[_Traits._fields]).join_from(
    SeriesKeyRow, _SERIES
)


def match_series(
    session: Session, entries: list[Entry], testbed: str, line: str | None
) -> dict[str, int]:
    """The id of the series for each entry's key. The caller holds the project's lock."""
    ids, stored = _find(session, {entry.key for entry in entries})
    traits = stored.copy()
    new: dict[str, Entry] = {}
    for index, entry in enumerate(entries):
        if entry.key not in stored:
            new.setdefault(entry.key, entry)
        its_line = line if entry.result.variant == "head" else None
        traits[entry.key] = _revised(traits.get(entry.key) or _Traits(), entry, its_line, index)

    changed = [
        {"series_id": ids[key], **traits[key]._asdict()}
        for key, found in stored.items()
        if traits[key] != found
    ]
    if changed:
        by_id = update(_SERIES).where(_SERIES.c.id == bindparam("series_id"))
        session.connection().execute(by_id, changed)
    rows = [
        {**entry.identity.columns(testbed), **traits[key]._asdict(), "deleted": False}
        for key, entry in new.items()
    ]
    return ids | _create(session, rows)


def _find(session: Session, keys: Collection[str]) -> tuple[dict[str, int], dict[str, _Traits]]:
    found = _KEYED.where(among(session, SeriesKeyRow.key, keys))
    rows = session.connection().execute(found).all()
    return {row[0]: row[1] for row in rows}, {row[0]: _Traits._make(row[2:]) for row in rows}


def _revised(known: _Traits, entry: Entry, line: str | None, index: int) -> _Traits:
    result, direction = entry.result, entry.result.direction
    if known.default_line is not None:
        if result.unit != known.unit:
            raise InvalidInputError(
                f"results.{index}.unit",
                f"is {result.unit!r}, but this series is in {known.unit!r};"
                " convert the value, or give it another metric",
            )
        # A branch or a comparison may not rewrite what the main line has said.
        if line not in (MAIN_LINE, known.default_line):
            return known
        direction = known.direction or direction
    baseline, counts = entry.baseline, entry.counts
    return _Traits(
        result.unit,
        direction,
        line,
        baseline.result.kernel if baseline else known.baseline,
        baseline.key if baseline else known.baseline_key,
        counts.flops if counts else known.flops,
        counts.bytes if counts else known.bytes,
        counts.precision if counts else known.precision,
    )


def _create(session: Session, rows: list[dict[str, Any]]) -> dict[str, int]:
    if not rows:
        return {}
    insert_rows(session, SeriesRow, rows)
    made = select(_SERIES.c.key, _SERIES.c.id).where(
        among(session, _SERIES.c.key, [row["key"] for row in rows]), ~_SERIES.c.deleted
    )
    ids = dict(session.connection().execute(made).all())
    insert_rows(session, SeriesKeyRow, [{"key": key, "series_id": ids[key]} for key in ids])
    return ids
