"""Finds or makes the series of each result, in a number of statements that does not grow."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import bindparam, select, update
from sqlmodel import Session, col

from kernelwatch.errors import InvalidInputError
from kernelwatch_app.foundation.columns import table_of
from kernelwatch_app.foundation.statements import among, insert_rows
from kernelwatch_app.results.entries import Entry
from kernelwatch_app.results.tables import MAIN_LINE, SeriesKeyRow, SeriesRow

_SERIES = table_of(SeriesRow)
_TRAITS = (
    "unit",
    "direction",
    "baseline",
    "baseline_key",
    "flops",
    "bytes",
    "precision",
    "default_line",
)
"""What a series takes from its results, beside its identity."""

Traits = dict[str, Any]


def match_series(
    session: Session, entries: list[Entry], testbed: str, line: str | None
) -> dict[str, int]:
    """The id of the series for each entry's key. The caller holds the project's lock."""
    stored = _find(session, {entry.key for entry in entries})
    traits = {key: found for key, (_, found) in stored.items()}
    new: dict[str, Entry] = {}
    for index, entry in enumerate(entries):
        if entry.key not in stored:
            new.setdefault(entry.key, entry)
        its_line = line if entry.result.variant == "head" else None
        traits[entry.key] = _revised(traits.get(entry.key), entry, its_line, index)

    changed = [
        {"series_id": series_id, **traits[key]}
        for key, (series_id, found) in stored.items()
        if traits[key] != found
    ]
    if changed:
        by_id = update(_SERIES).where(_SERIES.c.id == bindparam("series_id"))
        session.connection().execute(by_id, changed)
    rows = [
        {**entry.identity.columns(testbed), **traits[key], "deleted": False}
        for key, entry in new.items()
    ]
    return {key: series_id for key, (series_id, _) in stored.items()} | _create(session, rows)


def _find(session: Session, keys: Collection[str]) -> dict[str, tuple[int, Traits]]:
    found = session.connection().execute(
        select(col(SeriesKeyRow.key), _SERIES.c.id, *_SERIES.c[_TRAITS])
        .join_from(SeriesKeyRow, _SERIES)
        .where(among(session, SeriesKeyRow.key, keys))
    )
    return {row[0]: (row[1], dict(zip(_TRAITS, row[2:], strict=True))) for row in found.all()}


def _revised(known: Traits | None, entry: Entry, line: str | None, index: int) -> Traits:
    result = entry.result
    if known is not None and known["default_line"] is not None:
        if result.unit != known["unit"]:
            raise InvalidInputError(
                f"results.{index}.unit",
                f"is {result.unit!r}, but this series is in {known['unit']!r};"
                " convert the value, or give it another metric",
            )
        # A branch or a comparison may not rewrite what the main line has said.
        if line not in (MAIN_LINE, known["default_line"]):
            return known
    traits = dict.fromkeys(_TRAITS) if known is None else known.copy()
    traits.update(unit=result.unit, default_line=line)
    if traits["direction"] is None or not known or known["default_line"] is None:
        traits["direction"] = result.direction
    if baseline := entry.baseline:
        traits.update(baseline=baseline.result.kernel, baseline_key=baseline.key)
    if counts := entry.counts:
        traits.update(flops=counts.flops, bytes=counts.bytes, precision=counts.precision)
    return traits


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
