from kernelwatch_app import alerts
from kernelwatch_app.alerts import Channel, ChannelEdit, ChannelRequest, Delivery, NewChannel
from kernelwatch_app.api.plumbing.parameters import AppSettings, Db, Paging
from kernelwatch_app.api.plumbing.roles import Admin
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.foundation.ids import PathId
from kernelwatch_app.foundation.pages import Page

router = Router("alerts")


@router.get("/channels")
def list_channels(_: Admin, db: Db, paging: Paging) -> Page[Channel]:
    with db.reading() as session:
        return alerts.list_channels(session, paging)


@router.post("/channels", status_code=201)
def create_channel(_: Admin, db: Db, body: ChannelRequest) -> NewChannel:
    destination = alerts.check_destination(body)
    with db.writing() as session:
        return alerts.create_channel(session, body, destination)


@router.patch("/channels/{channel_id}")
def edit_channel(_: Admin, db: Db, channel_id: PathId, body: ChannelEdit) -> Channel:
    destination = alerts.check_destination(body)
    with db.writing() as session:
        return alerts.edit_channel(session, channel_id, body, destination)


@router.delete("/channels/{channel_id}", status_code=204)
def delete_channel(_: Admin, db: Db, channel_id: PathId) -> None:
    with db.writing() as session:
        session.delete(alerts.find_channel(session, channel_id))


@router.post("/channels/{channel_id}/test")
def send_channel_test(_: Admin, db: Db, settings: AppSettings, channel_id: PathId) -> Delivery:
    """Send a message now. The reply's `state` and `error` say how that went."""
    with db.reading() as session:
        channel = alerts.find_channel(session, channel_id)
    return alerts.send_test(db, settings, channel)
