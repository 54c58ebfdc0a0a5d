"""Finds or creates the series of each result, in a fixed number of statements."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select, update
from sqlmodel import Session, col

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.results import Direction
from kernelwatch.wire.runs import Run
from kernelwatch_app.foundation.columns import table_of
from kernelwatch_app.foundation.statements import among, insert_rows
from kernelwatch_app.projects import find_project
from kernelwatch_app.results.ingest.preparation import IncomingResult, prepare_results
from kernelwatch_app.results.tables import MAIN_KEY, SeriesKeyRow, SeriesRow
from kernelwatch_app.testbeds import TestbedRow

_SERIES = table_of(SeriesRow)


class _Attributes(NamedTuple):
    """What a series takes from its results, beside its identity."""

    unit: str = ""
    direction: Direction | None = None
    default_branch_key: str | None = None
    baseline: str | None = None
    baseline_key: str | None = None
    flops: float | None = None
    bytes: float | None = None
    precision: str | None = None


class MatchedSeries(NamedTuple):
    ids: dict[str, int]
    """For each result's key."""
    aliases: set[str]
    """Those of the keys that a rename or a merge left."""


_KEYED = select(
    col(SeriesKeyRow.key),
    _SERIES.c.id,
    _SERIES.c.key != col(SeriesKeyRow.key),
    *_SERIES.c[_Attributes._fields],
).join_from(SeriesKeyRow, _SERIES)


def match_series(
    session: Session, incoming: list[IncomingResult], testbed: str, branch_key: str | None
) -> MatchedSeries:
    """The caller holds the project's lock."""
    (ids, aliases), stored = _find(session, {each.key for each in incoming})
    attributes = stored.copy()
    new: dict[str, IncomingResult] = {}
    for index, each in enumerate(incoming):
        if each.key not in stored:
            new.setdefault(each.key, each)
        its_key = branch_key if each.result.variant == "head" else None
        attributes[each.key] = _revised(
            attributes.get(each.key) or _Attributes(), each, its_key, index
        )

    changed = [
        {"series_id": ids[key], **attributes[key]._asdict()}
        for key, found in stored.items()
        if attributes[key] != found
    ]
    if changed:
        by_id = update(_SERIES).where(_SERIES.c.id == bindparam("series_id"))
        session.connection().execute(by_id, changed)
    rows = [
        {**each.identity.columns(testbed), **attributes[key]._asdict(), "deleted": False}
        for key, each in new.items()
    ]
    return MatchedSeries(ids | _create(session, rows), aliases)


def series_ids_of(session: Session, run: Run) -> list[int | None]:
    """The stored series that each result would continue. Nothing is written."""
    project = find_project(session, run.project)
    testbed = session.scalar(select(TestbedRow).filter_by(name=run.testbed))
    if project is None or testbed is None:
        return [None] * len(run.results)
    keys = [each.key for each in prepare_results(run, project.id, testbed)]
    return list(map(_find(session, set(keys))[0].ids.get, keys))


def _find(session: Session, keys: Collection[str]) -> tuple[MatchedSeries, dict[str, _Attributes]]:
    found = _KEYED.where(among(session, SeriesKeyRow.key, keys))
    rows = session.connection().execute(found).all()
    matched = MatchedSeries({row[0]: row[1] for row in rows}, {row[0] for row in rows if row[2]})
    return matched, {row[0]: _Attributes._make(row[3:]) for row in rows}


def _revised(
    known: _Attributes, incoming: IncomingResult, branch_key: str | None, index: int
) -> _Attributes:
    result, direction = incoming.result, incoming.result.direction
    if known.default_branch_key is not None:
        if result.unit != known.unit:
            raise InvalidInputError(
                f"results.{index}.unit",
                f"is {result.unit!r}, but this series is in {known.unit!r};"
                " convert the value, or give it another metric",
            )
        # A branch or a comparison must not overwrite what the main branch has set.
        if branch_key not in (MAIN_KEY, known.default_branch_key):
            return known
        direction = known.direction or direction
    baseline, counts = incoming.baseline, incoming.counts
    return _Attributes(
        result.unit,
        direction,
        branch_key,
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
