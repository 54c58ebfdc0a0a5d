"""`Idempotency-Key`: a request that is sent again creates nothing more."""

from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import Session, col, delete

from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import Database, lock
from kernelwatch_app.foundation.errors import ConflictError
from kernelwatch_app.foundation.loops import Loop, Passes
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.foundation.tables import IdempotencyKeyRow

_KEPT = timedelta(days=30)


@dataclass(frozen=True)
class RequestKey:
    key_hash: str
    body_hash: str


def created_before(session: Session, key: RequestKey | None) -> int | None:
    """The id that this key's first request created. The key stays locked until the commit."""
    if key is None:
        return None
    lock(session, key.key_hash)
    earlier = session.get(IdempotencyKeyRow, key.key_hash)
    if earlier is not None and earlier.body_hash != key.body_hash:
        raise ConflictError(
            "Idempotency-Key: was used for a different body; give each new request its own key",
            field="Idempotency-Key",
        )
    return earlier.created_id if earlier else None


def remember_created(session: Session, key: RequestKey | None, created_id: int) -> None:
    if key is not None:
        session.add(IdempotencyKeyRow(**vars(key), created_id=created_id))


def _forget_old_keys(database: Database, _: Settings) -> Passes:
    while True:
        yield 3600
        with database.writing() as session:
            old = col(IdempotencyKeyRow.created_at) < now() - _KEPT
            session.exec(delete(IdempotencyKeyRow).where(old))


KEY_EXPIRY = Loop("key-expiry", _forget_old_keys)
