"""What a feature's routes are built from."""

from collections.abc import Callable, Coroutine, Set
from difflib import get_close_matches
from itertools import islice
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Query, Request, Response, params
from fastapi.dependencies.utils import get_flat_params
from fastapi.routing import APIRoute
from pydantic import Field

from kernelwatch.errors import InvalidInputError
from kernelwatch_app.foundation.bodies import JsonRequest
from kernelwatch_app.foundation.database import Database
from kernelwatch_app.foundation.settings import Settings

API_PREFIX = "/api/v1"
LARGEST_ID = 2**53 - 1
"""The largest whole number that JavaScript holds exactly."""

_LEAST_LIKENESS = 0.7  # That of `state` and `status`.
_MOST_COMPARED = 20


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
        fields = get_flat_params(self.dependant)
        known = {field.alias for field in fields if isinstance(field.field_info, params.Query)}

        async def guarded(request: Request) -> Response:
            for name, value in (*request.query_params.multi_items(), *request.path_params.items()):
                if "\x00" in str(value):  # Postgres cannot even compare such text.
                    raise InvalidInputError(name, "must not contain a NUL character")
            _refuse_misspelt(request.query_params.keys(), known)
            if self.body_field is not None:
                request = await JsonRequest.read(request)
            return await handle(request)

        return guarded


def _refuse_misspelt(given: Set[str], known: set[str]) -> None:
    """A filter that is passed over would answer another question than the one asked."""
    for name in islice(given - known, _MOST_COMPARED):
        if close := get_close_matches(name[:80].lower(), known - given, 1, _LEAST_LIKENESS):
            raise InvalidInputError(name[:80], f"is not a known query; did you mean {close[0]!r}?")


def feature_router(tag: str) -> APIRouter:
    """Its routes lie under /api/v1, and read a declared body as bounded, strict JSON."""
    return APIRouter(
        prefix=API_PREFIX,
        tags=[tag],
        route_class=_GuardedRoute,
        generate_unique_id_function=lambda route: route.name,
    )
