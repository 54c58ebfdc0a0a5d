from kernelwatch_app.access.roles import Admin
from kernelwatch_app.alerts import channels, deliveries
from kernelwatch_app.alerts.channels import Channel, ChannelEdit, ChannelRequest, NewChannel
from kernelwatch_app.alerts.deliveries import Delivery
from kernelwatch_app.alerts.tables import DeliveryState
from kernelwatch_app.foundation.pages import Page, Paging
from kernelwatch_app.foundation.routing import AppSettings, Db, PathId, QueryId, feature_router

router = feature_router("alerts")


@router.get("/channels")
def list_channels(_: Admin, db: Db, paging: Paging) -> Page[Channel]:
    with db.reading() as session:
        return channels.list_channels(session, paging)


@router.post("/channels", status_code=201)
def create_channel(_: Admin, db: Db, body: ChannelRequest) -> NewChannel:
    destination = channels.check_destination(body)
    with db.writing() as session:
        return channels.create_channel(session, body, destination)


@router.patch("/channels/{channel_id}")
def edit_channel(_: Admin, db: Db, channel_id: PathId, body: ChannelEdit) -> Channel:
    destination = channels.check_destination(body)
    with db.writing() as session:
        return channels.edit_channel(session, channel_id, body, destination)


@router.delete("/channels/{channel_id}", status_code=204)
def delete_channel(_: Admin, db: Db, channel_id: PathId) -> None:
    with db.writing() as session:
        session.delete(channels.find_channel(session, channel_id))


@router.post("/channels/{channel_id}/test")
def send_channel_test(_: Admin, db: Db, settings: AppSettings, channel_id: PathId) -> Delivery:
    """Send a message now. The reply's `state` and `error` say how that went."""
    with db.reading() as session:
        channel = channels.find_channel(session, channel_id)
    return deliveries.send_test(db, settings, channel)


@router.get("/deliveries")
def list_deliveries(
    _: Admin, db: Db, paging: Paging, channel_id: QueryId = None, state: DeliveryState | None = None
) -> Page[Delivery]:
    with db.reading() as session:
        return deliveries.list_deliveries(session, paging, channel_id, state)


@router.post("/deliveries/{delivery_id}/retry")
def retry_delivery(_: Admin, db: Db, delivery_id: PathId) -> Delivery:
    with db.writing() as session:
        return deliveries.retry_delivery(session, delivery_id)
