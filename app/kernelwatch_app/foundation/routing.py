"""What a feature's routes are built from."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from fastapi.routing import APIRoute
from pydantic import Field

from kernelwatch.errors import InvalidInputError
from kernelwatch_app.foundation.bodies import JsonRequest
from kernelwatch_app.foundation.database import Database
from kernelwatch_app.foundation.settings import Settings

API_PREFIX = "/api/v1"
LARGEST_ID = 2**53 - 1
"""The largest whole number that JavaScript holds exactly."""


async def _database(request: Request) -> Database:
    database: Database = request.app.state.database
    return database


async def _settings(request: Request) -> Settings:
    settings: Settings = request.app.state.settings
    return settings


Db = Annotated[Database, Depends(_database)]
AppSettings = Annotated[Settings, Depends(_settings)]
PathId = Annotated[int, Path(ge=0, le=LARGEST_ID)]
QueryId = Annotated[int | None, Query(ge=0, le=LARGEST_ID)]
BodyId = Annotated[int, Field(ge=0, le=LARGEST_ID)]


class _GuardedRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            for name, value in (*request.query_params.multi_items(), *request.path_params.items()):
                if "\x00" in str(value):  # Postgres cannot even compare such text.
                    raise InvalidInputError(name, "must not contain a NUL character")
            if self.body_field is not None:
                request = await JsonRequest.read(request)
            return await handle(request)

        return guarded


def feature_router(tag: str) -> APIRouter:
    """Its routes lie under /api/v1, and read a declared body as bounded, strict JSON."""
    return APIRouter(
        prefix=API_PREFIX,
        tags=[tag],
        route_class=_GuardedRoute,
        generate_unique_id_function=lambda route: route.name,
    )
