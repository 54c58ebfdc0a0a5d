"""Errors that become an HTTP status of their own."""

from collections.abc import Mapping

from kernelwatch.errors import KernelwatchError


class ProblemError(KernelwatchError):
    """A refusal with its own status. For bad input, raise `InvalidInputError`."""

    def __init__(
        self,
        status: int,
        detail: str,
        *,
        field: str | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(detail)
        self.status, self.field, self.headers = status, field, headers


class NotFoundError(ProblemError):
    def __init__(self, kind: str, name: object) -> None:
        super().__init__(404, f"there is no {kind} {name}")


class ConflictError(ProblemError):
    def __init__(self, detail: str, *, field: str | None = None) -> None:
        super().__init__(409, detail, field=field)


def unauthorized(
    detail: str = "this needs a token: send `Authorization: Bearer TOKEN`",
) -> ProblemError:
    return ProblemError(401, detail, headers={"WWW-Authenticate": "Bearer"})
