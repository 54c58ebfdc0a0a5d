from datetime import datetime

from sqlalchemy import String
from sqlmodel import Field, SQLModel

from kernelwatch.wire.tokens import Role
from kernelwatch_app.foundation.columns import NumberedRow, now


class TokenRow(NumberedRow, table=True):
    __tablename__ = "tokens"

    name: str
    secret_hash: str = Field(unique=True)
    role: Role = Field(sa_type=String)
    project: str | None = None
    compare_only: bool = False
    created_at: datetime = Field(default_factory=now)
    last_used_at: datetime | None = None
    revoked_at: datetime | None = None


class BrowserSessionRow(SQLModel, table=True):
    """It stands for a token, and ends when that token does."""

    __tablename__ = "browser_sessions"

    cookie_hash: str = Field(primary_key=True)
    token_hash: str
    expires_at: datetime
