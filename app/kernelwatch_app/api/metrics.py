from fastapi import Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from kernelwatch_app.api.plumbing.roles import Reader
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.foundation.errors import ProblemError

router = Router("monitoring", prefix="")


@router.get("/metrics", response_class=PlainTextResponse)
def get_metrics(caller: Reader, request: Request) -> Response:
    """In Prometheus's text format."""
    if caller.project is not None:
        raise ProblemError(403, "metrics cover every project, and this token is held to one")
    return Response(generate_latest(request.app.state.metrics), media_type=CONTENT_TYPE_LATEST)
