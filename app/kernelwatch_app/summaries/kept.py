"""Each project's trends stay in memory until they change, since reading them is most of a page."""

from weakref import WeakKeyDictionary

from sqlalchemy import Engine
from sqlmodel import Session

from kernelwatch_app.results import read_trends, trend_versions
from kernelwatch_app.summaries.movement import Columns

_kept: WeakKeyDictionary[Engine, dict[int, tuple[int, Columns]]] = WeakKeyDictionary()


def columns_of(session: Session, project_id: int) -> Columns:
    """`session` is a snapshot."""
    version = trend_versions(session).get(project_id)
    if version is None:
        return Columns(read_trends(session, project_id))
    kept = _kept.setdefault(session.get_bind().engine, {})
    found = kept.get(project_id)
    if found is None or found[0] != version:
        found = kept[project_id] = version, Columns(read_trends(session, project_id))
    return found[1]
