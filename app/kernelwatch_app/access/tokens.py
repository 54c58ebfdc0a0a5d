"""Named tokens. Only their hashes are stored."""

from contextlib import suppress
from datetime import timedelta

from sqlmodel import Session, col, select, update

from kernelwatch.wire.tokens import NewToken, Token, TokenRequest
from kernelwatch_app.access.callers import Caller
from kernelwatch_app.access.local_tokens import hash_secret, new_secret
from kernelwatch_app.access.tables import TokenRow
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import OUTAGES, Database, lock
from kernelwatch_app.foundation.errors import ConflictError, NotFoundError
from kernelwatch_app.foundation.pages import Page, PageRequest, page_of

ADMIN_NAME = "admin"
LOCAL_WORKER_NAME = "local-worker"
PRESET_WORKER_NAME = "preset-worker"

_USE_RECORDED_EVERY = timedelta(hours=1)
_LIVE = col(TokenRow.revoked_at).is_(None)


def create_token(session: Session, request: TokenRequest) -> NewToken:
    lock(session, "tokens")
    taken = session.exec(select(TokenRow.id).where(TokenRow.name == request.name, _LIVE)).first()
    if taken is not None or request.name in (ADMIN_NAME, LOCAL_WORKER_NAME, PRESET_WORKER_NAME):
        raise ConflictError(
            f"name: a token is already called {request.name!r}; choose another name", field="name"
        )
    secret = new_secret()
    row = TokenRow(**request.model_dump(), secret_hash=hash_secret(secret))
    session.add(row)
    session.flush()
    return NewToken(**row.model_dump(), token=secret)


def list_tokens(session: Session, paging: PageRequest) -> Page[Token]:
    return page_of(
        session,
        select(TokenRow),
        paging,
        lambda _, rows: [Token(**row.model_dump()) for row in rows],
    )


def revoke_token(session: Session, token_id: int) -> None:
    row = session.get(TokenRow, token_id)
    if row is None:
        raise NotFoundError("token", token_id)
    row.revoked_at = row.revoked_at or now()


def holder_of(database: Database, token_hash: str) -> Caller | None:
    with database.reading() as session:
        row = session.exec(
            select(TokenRow).where(TokenRow.secret_hash == token_hash, _LIVE)
        ).first()
    if row is None:
        return None
    if row.last_used_at is None or now() - row.last_used_at > _USE_RECORDED_EVERY:
        # Reading must go on when the disk is full, and during a long import.
        with suppress(*OUTAGES), database.writing(wait_s=0.1) as session:
            session.exec(update(TokenRow).filter_by(id=row.id).values(last_used_at=now()))
    return Caller(row.name, row.role, row.project, row.compare_only, token_hash)
