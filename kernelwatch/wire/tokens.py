"""Access tokens."""

from typing import Literal, Self

from pydantic import AwareDatetime, model_validator

from kernelwatch.wire.fields import Name, RequestModel, WireModel

Role = Literal["read", "submit", "worker", "admin"]


class TokenRequest(RequestModel):
    name: Name
    """Who or what will hold it. Jobs, notes and triage record this name."""
    role: Role
    project: Name | None = None
    """Hold the token to one project."""
    compare_only: bool = False
    """It may measure and compare, and can write no history: for pull requests."""

    @model_validator(mode="after")
    def _limits_fit_role(self) -> Self:
        if self.compare_only and self.role != "submit":
            raise ValueError("compare_only needs the role submit")
        if self.project is not None and self.role == "admin":
            raise ValueError("an admin can make other tokens, so cannot be held to a project")
        return self


class Token(WireModel):
    id: int
    name: str
    role: Role
    project: str | None
    compare_only: bool
    created_at: AwareDatetime
    last_used_at: AwareDatetime | None
    """To within an hour."""
    revoked_at: AwareDatetime | None


class NewToken(Token):
    token: str
    """The secret. Only its hash is kept, so it is shown this once."""
