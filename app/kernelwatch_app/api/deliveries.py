from kernelwatch_app import alerts
from kernelwatch_app.alerts import Delivery, DeliveryState
from kernelwatch_app.api.plumbing.parameters import Db, Paging
from kernelwatch_app.api.plumbing.roles import Admin
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.foundation.ids import PathId, QueryId
from kernelwatch_app.foundation.pages import Page

router = Router("alerts")


@router.get("/deliveries")
def list_deliveries(
    _: Admin, db: Db, paging: Paging, channel_id: QueryId = None, state: DeliveryState | None = None
) -> Page[Delivery]:
    with db.reading() as session:
        return alerts.list_deliveries(session, paging, channel_id, state)


@router.post("/deliveries/{delivery_id}/retry")
def retry_delivery(_: Admin, db: Db, delivery_id: PathId) -> Delivery:
    with db.writing() as session:
        return alerts.retry_delivery(session, delivery_id)
