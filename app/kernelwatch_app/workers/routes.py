from fastapi import Depends, Request

from kernelwatch.wire.workers import Registration, Welcome
from kernelwatch_app.access.roles import Worker
from kernelwatch_app.foundation.routing import AppSettings, Db, feature_router
from kernelwatch_app.workers.registration import register, require_protocol

router = feature_router("workers")


async def _known_protocol(_: Worker, request: Request) -> None:
    """Before the body is validated: that of a later version may have any shape."""
    body = await request.json()
    if isinstance(body, dict) and isinstance(body.get("protocol"), int):
        require_protocol(body["protocol"])


@router.post("/workers", dependencies=[Depends(_known_protocol)])
def register_worker(caller: Worker, db: Db, settings: AppSettings, body: Registration) -> Welcome:
    """409 is final: the worker is too new, or the testbed belongs to another model."""
    require_protocol(body.protocol)
    with db.writing() as session:
        return register(session, caller, body, settings.lease_seconds)
