"""Turns a token or a cookie into a caller."""

from datetime import timedelta

from sqlmodel import col, delete

from kernelwatch_app.access.admin_token import (
    hash_secret,
    is_link_code,
    local_worker_token,
    new_secret,
)
from kernelwatch_app.access.callers import Caller
from kernelwatch_app.access.guesses import GuessLimit
from kernelwatch_app.access.roles import unauthorized
from kernelwatch_app.access.tables import BrowserSessionRow
from kernelwatch_app.access.tokens import ADMIN_NAME, LOCAL_WORKER_NAME, holder_of
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import Database

SESSION_LIFE = timedelta(days=30)


class Gate:
    def __init__(self, database: Database, admin_token: str) -> None:
        self._database = database
        self._admin_token = admin_token
        admin_hash = hash_secret(admin_token)
        worker_hash = hash_secret(local_worker_token(admin_token))
        self._built_in = {
            admin_hash: Caller(ADMIN_NAME, "admin", token_hash=admin_hash),
            worker_hash: Caller(LOCAL_WORKER_NAME, "worker", token_hash=worker_hash),
        }
        self._guesses = GuessLimit()

    def by_token(self, token: str, address: str) -> Caller:
        token_hash = hash_secret(token)
        self._guesses.admit(address, token_hash)
        caller = self._by_hash(token_hash)
        self._guesses.record(address, token_hash, right=caller is not None)
        if caller is None:
            raise unauthorized(
                "this token is wrong, revoked or expired; see `kernelwatch token --help`"
            )
        return caller

    def by_cookie(self, cookie: str) -> Caller | None:
        with self._database.reading() as session:
            row = session.get(BrowserSessionRow, hash_secret(cookie))
        return self._by_hash(row.token_hash) if row and row.expires_at > now() else None

    def sign_in(self, token_or_code: str, address: str) -> tuple[Caller, str]:
        """The caller, and the value of their cookie."""
        self._guesses.admit(address, hash_secret(token_or_code))
        from_link = is_link_code(self._admin_token, token_or_code)
        caller = self.by_token(self._admin_token if from_link else token_or_code, address)
        cookie = new_secret()
        with self._database.writing() as session:
            session.exec(delete(BrowserSessionRow).where(col(BrowserSessionRow.expires_at) < now()))
            session.add(
                BrowserSessionRow(
                    cookie_hash=hash_secret(cookie),
                    token_hash=caller.token_hash,
                    expires_at=now() + SESSION_LIFE,
                )
            )
        return caller, cookie

    def sign_out(self, cookie: str) -> None:
        with self._database.writing() as session:
            session.exec(delete(BrowserSessionRow).filter_by(cookie_hash=hash_secret(cookie)))

    def _by_hash(self, token_hash: str) -> Caller | None:
        return self._built_in.get(token_hash) or holder_of(self._database, token_hash)
