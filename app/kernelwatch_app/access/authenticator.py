"""Turns a token or a cookie into a caller."""

from datetime import timedelta

from sqlmodel import col, delete

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.tokens import Role
from kernelwatch_app.access.callers import Caller
from kernelwatch_app.access.guess_limit import GuessLimit
from kernelwatch_app.access.local_tokens import (
    admin_token,
    hash_secret,
    is_link_code,
    local_worker_token,
    new_secret,
)
from kernelwatch_app.access.tables import BrowserSessionRow
from kernelwatch_app.access.tokens import (
    ADMIN_NAME,
    LOCAL_WORKER_NAME,
    PRESET_WORKER_NAME,
    holder_of,
)
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import Database
from kernelwatch_app.foundation.errors import ProblemError, unauthorized
from kernelwatch_app.foundation.settings import Settings

SESSION_LIFE = timedelta(days=30)


class Authenticator:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._admin_token = admin_token(settings)
        holders: dict[str, tuple[str, Role]] = {
            self._admin_token: (ADMIN_NAME, "admin"),
            local_worker_token(self._admin_token): (LOCAL_WORKER_NAME, "worker"),
        }
        if settings.worker_token is not None:
            preset = settings.worker_token.get_secret_value().strip()
            if not preset or preset in holders:
                raise InvalidInputError("KERNELWATCH_WORKER_TOKEN", "must be a secret of its own")
            holders[preset] = (PRESET_WORKER_NAME, "worker")
        self._built_in = {
            hash_secret(token): Caller(name, role, token_hash=hash_secret(token))
            for token, (name, role) in holders.items()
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
        token = self._admin_token if from_link else token_or_code
        caller = self.by_token(token, address)
        if caller.role == "worker":
            raise ProblemError(
                403, "this is a worker's token, which cannot read; use another role's"
            )
        cookie = new_secret()
        with self._database.writing() as session:
            session.exec(delete(BrowserSessionRow).where(col(BrowserSessionRow.expires_at) < now()))
            session.add(
                BrowserSessionRow(
                    cookie_hash=hash_secret(cookie),
                    token_hash=hash_secret(token),
                    expires_at=now() + SESSION_LIFE,
                )
            )
        return caller, cookie

    def sign_out(self, cookie: str) -> None:
        with self._database.writing() as session:
            session.exec(delete(BrowserSessionRow).filter_by(cookie_hash=hash_secret(cookie)))

    def _by_hash(self, token_hash: str) -> Caller | None:
        return self._built_in.get(token_hash) or holder_of(self._database, token_hash)
