"""The routes and their OpenAPI description. `python -m kernelwatch_app.openapi` prints it."""

import json
import re
from typing import Any

from fastapi import FastAPI

from kernelwatch_app.api import all_routers
from kernelwatch_app.api.middleware.problems import PROBLEM_TYPE

_DESCRIPTION = (
    "Send `Authorization: Bearer TOKEN`. A list is `{items, next}`: pass `next` as `cursor` for the"
    " page after. An error is `application/problem+json`, and names the field at fault."
    " Later versions only add: pass over keys, and values of a choice, that you do not know."
)


class Api(FastAPI):
    """Every route, with no database behind it yet."""

    def __init__(self, **options: Any) -> None:
        super().__init__(
            title="Kernelwatch",
            version="1",
            description=_DESCRIPTION,
            docs_url=None,
            redoc_url=None,
            **options,
        )
        # `include_router` would build every route a second time, during the first request.
        self.router.routes += [route for router in all_routers() for route in router.routes]

    def openapi(self) -> dict[str, Any]:
        """FastAPI gives a reply with a model the route's own media type, which errors have not."""
        spec = super().openapi()
        problem = {PROBLEM_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
        for operations in spec["paths"].values():
            for operation in operations.values():
                operation["responses"] |= {
                    "4XX": {"description": "Refused.", "content": problem},
                    "503": {"description": "The database is away. Try again.", "content": problem},
                }
        schemas = spec["components"]["schemas"]
        replies = [each["responses"] for path in spec["paths"].values() for each in path.values()]
        for name in _named_in(replies, schemas):
            # Later servers add keys, which a client made from this description must let pass.
            if schemas[name].get("additionalProperties") is False:
                del schemas[name]["additionalProperties"]
        return spec


def _named_in(part: Any, schemas: dict[str, Any]) -> set[str]:
    """The schemas to which `part` refers, however indirectly."""
    names = set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(part)))
    return names.union(*(_named_in(schemas[name], schemas) for name in names))


if __name__ == "__main__":
    print(json.dumps(Api().openapi(), indent=2))
