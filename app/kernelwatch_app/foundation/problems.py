"""Every refusal and failure, as `application/problem+json`."""

import errno
import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

import psycopg
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from pydantic import BaseModel
from sqlalchemy.exc import DataError, IntegrityError
from starlette.exceptions import HTTPException

from kernelwatch.errors import InvalidInputError, KernelwatchError
from kernelwatch_app.foundation.database import OUTAGES, describe_outage

_log = logging.getLogger(__name__)

PROBLEM_TYPE = "application/problem+json"
_MOST_LISTED = 20


class FieldProblem(BaseModel):
    field: str
    reason: str


class Problem(BaseModel):
    title: str
    status: int
    detail: str
    field: str | None = None
    errors: list[FieldProblem] | None = None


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


def problem_response(error: Exception) -> Response:
    match error:
        case ProblemError():
            return _reply(error.status, str(error), error.headers, field=error.field)
        case InvalidInputError():
            return _reply(422, str(error), field=error.field or None)
        case KernelwatchError():
            return _reply(422, str(error))
        case RequestValidationError():
            errors = [_field_problem(each) for each in error.errors()[:_MOST_LISTED]]
            first = errors[0]
            return _reply(422, f"{first.field}: {first.reason}", field=first.field, errors=errors)
        case HTTPException():
            return _reply(error.status_code, str(error.detail), error.headers)
        case IntegrityError() | psycopg.IntegrityError():
            _log.warning("a write met a conflict: %s", describe_outage(error))
            return _reply(
                409, "this conflicts with what is stored, or with a change made meanwhile"
            )
        case DataError() | psycopg.DataError():
            return _reply(422, f"a value cannot be stored: {describe_outage(error)}")
    if isinstance(error, OUTAGES) or getattr(error, "errno", 0) in (errno.ENOSPC, errno.EDQUOT):
        _log.warning("storage is not available: %s", describe_outage(error))
        detail = "the database is down, busy or out of disk space; send this again later"
        return _reply(503, detail, {"Retry-After": "2"})
    _log.error("a request failed", exc_info=error)
    return _reply(500, "the server failed; its log has the cause")


def install_problem_handlers(app: FastAPI) -> None:
    """The errors that FastAPI would answer in its own way. The outer middleware meets the rest."""

    async def handle(_: Request, error: Exception) -> Response:
        return problem_response(error)

    for kind in (RequestValidationError, HTTPException):
        app.add_exception_handler(kind, handle)


def _field_problem(error: Mapping[str, Any]) -> FieldProblem:
    place, *path = error["loc"]
    reason = error["msg"].removeprefix("Value error, ")
    if error["type"] == "extra_forbidden":
        reason = "is not a known key; check its spelling"
    # Pydantic adds to the path each member of a union that it tried.
    if path and str(path[-1]).startswith(("bool", "constrained-", "function-", "[key]")):
        path.pop()
        if error["type"].startswith("bool"):
            reason = "must be a finite number, a boolean or a line of text"
    return FieldProblem(field=".".join(str(part)[:200] for part in path) or place, reason=reason)


def _reply(
    status: int, detail: str, headers: Mapping[str, str] | None = None, **more: Any
) -> Response:
    printable = detail.encode(errors="replace").decode()
    problem = Problem(title=HTTPStatus(status).phrase, status=status, detail=printable, **more)
    return Response(problem.model_dump_json(exclude_none=True), status, headers, PROBLEM_TYPE)
