"""Environments, stored once each under a hash of their content."""

import hashlib
from collections.abc import Collection

from sqlmodel import Session, select

from kernelwatch.wire.params import params_key
from kernelwatch.wire.runs import Environment
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.results.tables import EnvironmentRow


def hash_of(environment: Environment) -> str:
    return hashlib.sha256(params_key(environment).encode()).hexdigest()[:16]


def read_environments(session: Session, hashes: Collection[str]) -> dict[str, Environment]:
    found = select(EnvironmentRow.hash, EnvironmentRow.content)
    rows = session.exec(found.where(among(session, EnvironmentRow.hash, hashes)))
    return {content_hash: dict(content) for content_hash, content in rows}
