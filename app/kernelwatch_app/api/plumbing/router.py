"""A router whose routes refuse misspelt queries, and read a body as bounded, strict JSON."""

from collections.abc import Callable, Coroutine, Set
from difflib import get_close_matches
from itertools import islice
from typing import Any

from fastapi import APIRouter, Request, Response, params
from fastapi.dependencies.utils import get_flat_params
from fastapi.routing import APIRoute

from kernelwatch.errors import InvalidInputError
from kernelwatch_app.api.middleware.problems import Problem
from kernelwatch_app.api.plumbing.bodies import JsonRequest

API_PREFIX = "/api/v1"

_MIN_SIMILARITY = 0.7  # That of `state` and `status`.
_MAX_COMPARED = 20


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
    for name in islice(given - known, _MAX_COMPARED):
        if close := get_close_matches(name[:80].lower(), known - given, 1, _MIN_SIMILARITY):
            raise InvalidInputError(name[:80], f"is not a known query; did you mean {close[0]!r}?")


class Router(APIRouter):
    def __init__(self, tag: str, prefix: str = API_PREFIX) -> None:
        super().__init__(
            prefix=prefix,
            route_class=_GuardedRoute,
            responses={"4XX": {"model": Problem}, "503": {"model": Problem}},
            generate_unique_id_function=lambda route: route.name,
        )
        self._tag = tag

    def add_api_route(self, *arguments: Any, tags: Any = None, **options: Any) -> None:
        """A route's own tags replace the router's: generated clients name a class after each."""
        super().add_api_route(*arguments, tags=tags or [self._tag], **options)
