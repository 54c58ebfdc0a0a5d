"""`Idempotency-Key`: a request that is sent again creates nothing more."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import Session, col, delete

from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import Database, lock
from kernelwatch_app.foundation.errors import ConflictError
from kernelwatch_app.foundation.loops import Loop, Rounds
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.foundation.tables import IdempotencyKeyRow

_KEPT = timedelta(days=30)


@dataclass(frozen=True)
class RequestKey:
    key_hash: str
    body_hash: str


def create_once(session: Session, key: RequestKey | None, create: Callable[[], int]) -> int:
    """The id that `create` returns, or that it returned when this key was first sent."""
    if key is None:
        return create()
    lock(session, key.key_hash)
    earlier = session.get(IdempotencyKeyRow, key.key_hash)
    if earlier is None:
        earlier = IdempotencyKeyRow(
            key_hash=key.key_hash, body_hash=key.body_hash, created_id=create()
        )
        session.add(earlier)
    elif earlier.body_hash != key.body_hash:
        raise ConflictError(
            "Idempotency-Key: was used for a different body; give each new request its own key",
            field="Idempotency-Key",
        )
    return earlier.created_id


def _forget_old_keys(database: Database, _: Settings) -> Rounds:
    while True:
        yield 3600
        with database.writing() as session:
            old = col(IdempotencyKeyRow.created_at) < now() - _KEPT
            session.exec(delete(IdempotencyKeyRow).where(old))


KEY_EXPIRY = Loop("key-expiry", _forget_old_keys)
