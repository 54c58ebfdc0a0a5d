from typing import Literal

from kernelwatch.wire.fields import WireModel
from kernelwatch_app.api.plumbing.parameters import Db
from kernelwatch_app.api.plumbing.router import Router

router = Router("monitoring", prefix="")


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
