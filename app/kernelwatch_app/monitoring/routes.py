from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from kernelwatch.wire.fields import WireModel
from kernelwatch_app.access.roles import Reader
from kernelwatch_app.foundation.problems import ProblemError
from kernelwatch_app.foundation.routing import Db

router = APIRouter(tags=["monitoring"], generate_unique_id_function=lambda route: route.name)


class Health(WireModel):
    status: Literal["ok"]


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz")
async def check_health() -> Health:
    """The process is alive. It needs no token, and does not ask the database."""
    return Health(status="ok")


@router.head("/readyz", include_in_schema=False)
@router.get("/readyz")
def check_readiness(db: Db) -> Health:
    """The database answers, or else 503. It needs no token."""
    db.ping()
    return Health(status="ok")


@router.get("/metrics", response_class=PlainTextResponse)
def get_metrics(caller: Reader, request: Request) -> Response:
    """In Prometheus's text format."""
    if caller.project is not None:
        raise ProblemError(403, "metrics cover every project, and this token is held to one")
    return Response(generate_latest(request.app.state.metrics), media_type=CONTENT_TYPE_LATEST)
