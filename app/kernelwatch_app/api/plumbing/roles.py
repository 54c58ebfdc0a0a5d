"""Each route names one of these as a parameter, to say who may call it."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.openapi.models import HTTPBearer
from fastapi.security.base import SecurityBase

from kernelwatch.wire.tokens import Role
from kernelwatch_app.access import VISITOR, Caller
from kernelwatch_app.foundation.errors import ProblemError, unauthorized


class _Requires(SecurityBase):
    scheme_name = "token"
    model = HTTPBearer()

    def __init__(self, *roles: Role, tracking: bool = False) -> None:
        self._roles, self._tracking = roles, tracking

    async def __call__(self, request: Request) -> Caller:
        caller: Caller | None = request.state.caller
        if caller is None or (caller is VISITOR and caller.role not in self._roles):
            raise unauthorized()
        if caller.role not in self._roles:
            needed = " or ".join(self._roles)
            raise ProblemError(403, f"this needs the role {needed}; the token has {caller.role}")
        if self._tracking:
            caller.require_tracking()
        return caller


Reader = Annotated[Caller, Depends(_Requires("read", "submit", "admin"))]
Submitter = Annotated[Caller, Depends(_Requires("submit", "admin"))]
Editor = Annotated[Caller, Depends(_Requires("submit", "admin", tracking=True))]
"""A submitter whose token is not held to comparing."""
Worker = Annotated[Caller, Depends(_Requires("worker", "admin"))]
Admin = Annotated[Caller, Depends(_Requires("admin"))]
