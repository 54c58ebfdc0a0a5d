"""Source files, stored once each under the SHA-256 of their text."""

import hashlib
from collections.abc import Collection, Iterable
from functools import cache

from sqlmodel import Session, select

from kernelwatch.wire.results import Result
from kernelwatch_app.foundation.errors import NotFoundError
from kernelwatch_app.foundation.statements import among, insert_missing
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.results.tables import SourceRow, SourceUseRow
from kernelwatch_kernels.catalogue import builtin_sources


def store_sources(session: Session, project_id: int, texts: Iterable[str]) -> list[str]:
    """The hash of each text, in order."""
    hashed = [(_hash_of(text), text) for text in texts]
    new = dict(hashed)
    held = select(SourceUseRow.hash).where(
        SourceUseRow.project_id == project_id, among(session, SourceUseRow.hash, new)
    )
    # Sorted, so that two transactions that store the same files cannot deadlock.
    missing = sorted(new.keys() - session.exec(held).all()) if new else []
    insert_missing(session, SourceRow, [{"hash": each, "text": new[each]} for each in missing])
    insert_missing(
        session, SourceUseRow, [{"hash": each, "project_id": project_id} for each in missing]
    )
    return [source_hash for source_hash, _ in hashed]


def store_builtin_sources(session: Session, project_id: int, results: Iterable[Result]) -> None:
    """So that an old result still shows its source when a later version has changed the file."""
    builds = [result.build for result in results if result.build]
    if hashes := {each for build in builds for each in build.files.values()}:
        texts = _builtin_by_hash()
        store_sources(session, project_id, [texts[each] for each in hashes & texts.keys()])


def read_sources(session: Session, hashes: Collection[str]) -> dict[str, str]:
    found = select(SourceRow.hash, SourceRow.text).where(among(session, SourceRow.hash, hashes))
    return dict(session.exec(found).all())


def read_source(session: Session, source_hash: str, project: str | None) -> str:
    found = select(SourceRow.text).where(SourceRow.hash == source_hash)
    if project is not None:
        found = found.join(SourceUseRow).join(ProjectRow).where(ProjectRow.name == project)
    text = session.exec(found).first()
    if text is None:
        raise NotFoundError("source", source_hash)
    return text


def _hash_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


@cache
def _builtin_by_hash() -> dict[str, str]:
    return {_hash_of(text): text for text in builtin_sources().values()}
