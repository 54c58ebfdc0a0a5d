"""Parameters that routes share: the database, the settings, a page and an idempotency key."""

import hashlib
import json
from typing import Annotated

from fastapi import Depends, Header, Query, Request

from kernelwatch.errors import InvalidInputError
from kernelwatch_app.foundation.database import Database
from kernelwatch_app.foundation.idempotency import RequestKey
from kernelwatch_app.foundation.pages import PageRequest
from kernelwatch_app.foundation.settings import Settings


async def _database(request: Request) -> Database:
    database: Database = request.app.state.database
    return database


async def _settings(request: Request) -> Settings:
    settings: Settings = request.app.state.settings
    return settings


Cursor = Annotated[str | None, Query(description="The `next` of the page before.")]


Limit = Annotated[int, Query(ge=1, le=1000)]


async def _page_request(cursor: Cursor = None, limit: Limit = 100) -> PageRequest:
    if cursor and not (cursor.isascii() and cursor.isdecimal() and len(cursor) <= 18):
        raise InvalidInputError("cursor", "must be the `next` of an earlier page")
    return PageRequest(int(cursor) if cursor else None, limit)


async def _request_key(
    request: Request,
    idempotency_key: Annotated[
        str | None, Header(max_length=255, description="Makes the request safe to send again.")
    ] = None,
) -> RequestKey | None:
    if not idempotency_key:
        return None
    # Each token's name has keys of its own, so that a pull request cannot use up main's.
    key = json.dumps([request.state.caller.name, request.url.path, idempotency_key]).encode()
    body = (
        json.dumps(await request.json(), sort_keys=True).encode() if await request.body() else b""
    )
    return RequestKey(hashlib.sha256(key).hexdigest(), hashlib.sha256(body).hexdigest())


Db = Annotated[Database, Depends(_database)]
AppSettings = Annotated[Settings, Depends(_settings)]
Paging = Annotated[PageRequest, Depends(_page_request)]
IdempotencyKey = Annotated[RequestKey | None, Depends(_request_key)]
