"""Every refusal and failure, as `application/problem+json`."""

import errno
import logging
import re
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

import psycopg
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from pydantic import BaseModel
from sqlalchemy.exc import DataError, IntegrityError
from sqlalchemy.orm.exc import StaleDataError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kernelwatch.errors import InvalidInputError, KernelwatchError
from kernelwatch_app.foundation.database import OUTAGES, describe_outage
from kernelwatch_app.foundation.errors import ProblemError

_log = logging.getLogger(__name__)

PROBLEM_TYPE = "application/problem+json"
_MAX_LISTED = 20
_NOT_A_KEY = re.compile(r"bool|int|float|str|constrained-\w+|function-\w+\[.*|\[key\]")
# A hosted Postgres turns read-only when its disk fills, as does one that has been failed over.
_TRANSIENT_POSTGRES_ERRORS = (
    psycopg.errors.ReadOnlySqlTransaction,
    psycopg.errors.IdleInTransactionSessionTimeout,
)
_REASONS = {
    "missing": "is required",
    "extra_forbidden": "is not a known key; check its spelling",
    "model_attributes_type": "must be a JSON object",
    "timezone_aware": "needs a time zone, as in 2026-03-01T10:00:00Z",
    "string_too_short": "must not be empty",
    "string_too_long": "must have at most {max_length} characters",
    "string_pattern_mismatch": "has characters that are not allowed, or in the wrong form",
    "string_type": "must be text",
    "too_short": "must have at least {min_length} of them",
    "too_long": "must have at most {max_length} of them",
    "greater_than": "must be more than {gt:,.15g}",
    "greater_than_equal": "must be at least {ge:,.15g}",
    "less_than": "must be less than {lt:,.15g}",
    "less_than_equal": "must be at most {le:,.15g}",
    "literal_error": "must be {expected}",
    "finite_number": "must be a finite number",
    **dict.fromkeys(("float_parsing", "float_type"), "must be a number"),
    **dict.fromkeys(("int_parsing", "int_type", "int_from_float"), "must be a whole number"),
    **dict.fromkeys(("bool_parsing", "bool_type"), "must be true or false"),
    **dict.fromkeys(
        ("datetime_parsing", "datetime_from_date_parsing", "datetime_type"),
        "must be a time, as 2026-03-01T10:00:00Z",
    ),
}


class FieldProblem(BaseModel):
    field: str
    reason: str


class Problem(BaseModel):
    title: str
    status: int
    detail: str
    field: str | None = None
    errors: list[FieldProblem] | None = None


def problem_response(error: Exception) -> Response:
    match error:
        case ProblemError():
            return _reply(error.status, str(error), error.headers, field=error.field)
        case InvalidInputError():
            return _reply(422, str(error), field=error.field or None)
        case KernelwatchError():
            return _reply(422, str(error))
        case RequestValidationError():
            errors = _field_problems(error.errors()[:_MAX_LISTED])
            first = errors[0]
            return _reply(422, f"{first.field}: {first.reason}", field=first.field, errors=errors)
        case HTTPException():
            return _reply(error.status_code, str(error.detail), error.headers)
        case IntegrityError() | StaleDataError() | psycopg.IntegrityError():
            _log.warning("a write met a conflict: %s", describe_outage(error))
            return _reply(
                409, "this conflicts with what is stored, or with a change made meanwhile"
            )
        case DataError() | psycopg.DataError():
            return _reply(422, f"a value cannot be stored: {describe_outage(error)}")
    if _is_outage(error):
        _log.warning("storage is not available: %s", describe_outage(error))
        detail = "the database is down, busy or out of disk space; send this again later"
        return _reply(503, detail, {"Retry-After": "2"})
    _log.error("a request failed", exc_info=error)
    return _reply(500, "the server failed; its log has the cause")


def _is_outage(error: Exception) -> bool:
    return (
        isinstance(error, OUTAGES)
        or isinstance(getattr(error, "orig", error), _TRANSIENT_POSTGRES_ERRORS)
        or getattr(error, "errno", 0) in (errno.ENOSPC, errno.EDQUOT)
    )


def install_problem_handlers(app: FastAPI) -> None:
    """The errors that FastAPI would answer in its own way. The outer middleware meets the rest."""

    async def handle(_: Request, error: Exception) -> Response:
        return problem_response(error)

    for kind in (RequestValidationError, HTTPException):
        app.add_exception_handler(kind, handle)


def _field_problems(errors: Sequence[Mapping[str, Any]]) -> list[FieldProblem]:
    reasons: dict[str, str] = {}
    for error in errors:
        place, *path = error["loc"]
        reason = _REASONS.get(error["type"], "").format(**error.get("ctx", {}))
        reason = reason or error["msg"].removeprefix("Value error, ").replace(
            "Input should", "must"
        )
        # Pydantic adds to the path each member of a union that it tried, and they make one fault.
        if path and _NOT_A_KEY.fullmatch(str(path[-1])) and path.pop() == "bool":
            reason = "must be a finite number, a boolean or a line of text"
        reasons.setdefault(".".join(str(part)[:200] for part in path) or place, reason)
    return [FieldProblem(field=field, reason=reason) for field, reason in reasons.items()]


def _reply(
    status: int, detail: str, headers: Mapping[str, str] | None = None, **more: Any
) -> Response:
    printable = detail.encode(errors="replace").decode()
    problem = Problem(title=HTTPStatus(status).phrase, status=status, detail=printable, **more)
    return Response(problem.model_dump_json(exclude_none=True), status, headers, PROBLEM_TYPE)


class ProblemMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = False

        async def watch(message: Message) -> None:
            nonlocal started
            started = True
            await send(message)

        try:
            await self._app(scope, receive, watch)
        except Exception as error:
            if started or scope["type"] != "http":
                raise
            await problem_response(error)(scope, receive, send)
