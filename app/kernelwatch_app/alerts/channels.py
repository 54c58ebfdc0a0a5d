"""Where alerts go. A channel's URL and secret go in, and never come out."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field, StringConstraints
from sqlalchemy import func
from sqlmodel import Session, col, select

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.fields import Name, RequestModel, Storable, WireModel
from kernelwatch_app.alerts import apprise_sender, webhook
from kernelwatch_app.alerts.addresses import REFUSAL, is_refused
from kernelwatch_app.alerts.chat_urls import delivery_url
from kernelwatch_app.alerts.deliveries import Delivery, describe_delivery
from kernelwatch_app.alerts.outbox import DIGEST_TOPIC, TOPIC
from kernelwatch_app.alerts.tables import ChannelRow, DeliveryRow
from kernelwatch_app.foundation.database import signal_after_commit
from kernelwatch_app.foundation.errors import NotFoundError
from kernelwatch_app.foundation.pages import Page, PageRequest, page_of

Url = Annotated[str, StringConstraints(strip_whitespace=True, max_length=4000), Storable]
Secret = Annotated[str, StringConstraints(min_length=1, max_length=200), Storable]
Patterns = Annotated[list[Name], Field(max_length=100)]
Effect = Annotated[float, Field(ge=0, le=1000)]


class ChannelRequest(RequestModel):
    name: Name
    url: Url
    """One from Slack, Discord or Teams, one of Apprise's, or that of a signed JSON webhook."""
    secret: Secret | None = None
    """Signs a webhook. With none, one is made and shown once."""
    projects: Patterns = []
    """Names, in which `*` stands for any text. With none, all."""
    testbeds: Patterns = []
    least_effect: Effect = 0
    """0.05 leaves out regressions under 5%."""
    enabled: bool = True
    digest: bool = False
    """Also send each project's summary, once a week."""


class ChannelEdit(RequestModel):
    name: Name | None = None
    url: Url | None = None
    secret: Secret | None = None
    projects: Patterns | None = None
    testbeds: Patterns | None = None
    least_effect: Effect | None = None
    enabled: bool | None = None
    digest: bool | None = None


class Channel(WireModel):
    id: int
    name: str
    kind: Literal["webhook", "apprise"]
    target: str
    """The URL's scheme and, for a webhook, its host."""
    projects: list[str]
    testbeds: list[str]
    least_effect: float
    enabled: bool
    digest: bool
    created_at: datetime
    last_delivery: Delivery | None


class NewChannel(Channel):
    signing_secret: str | None
    """Only when the server made it, and only in this reply."""


def check_destination(request: ChannelRequest | ChannelEdit) -> dict[str, str]:
    """The columns that follow from a usable URL. It may load Apprise, so hold no transaction."""
    if request.secret is not None:
        webhook.signing_key(request.secret)
    if request.url is None:
        return {}
    url = delivery_url(request.url, signed=request.secret is not None)
    hosts = [webhook.host_of(url)] if webhook.is_webhook(url) else apprise_sender.hosts_of(url)
    if any(map(is_refused, hosts)):
        raise InvalidInputError("url", REFUSAL)
    scheme = url.partition("://")[0].lower()
    return {"url": url, "target": f"{scheme}://{hosts[0] if webhook.is_webhook(url) else ''}"}


def create_channel(
    session: Session, request: ChannelRequest, destination: dict[str, str]
) -> NewChannel:
    secret = request.secret or webhook.new_signing_secret()
    row = ChannelRow.model_validate(request.model_dump() | destination | {"secret": secret})
    session.add(row)
    session.flush()
    signal_after_commit(session, DIGEST_TOPIC)
    shown = secret if request.secret is None and webhook.is_webhook(row.url) else None
    return NewChannel(**vars(_describe(session, [row])[0]), signing_secret=shown)


def edit_channel(
    session: Session, channel_id: int, edit: ChannelEdit, destination: dict[str, str]
) -> Channel:
    row = find_channel(session, channel_id)
    row.sqlmodel_update(edit.model_dump(exclude_none=True) | destination)
    if destination:
        row.resting_until = None
    signal_after_commit(session, TOPIC)
    signal_after_commit(session, DIGEST_TOPIC)
    return _describe(session, [row])[0]


def find_channel(session: Session, channel_id: int) -> ChannelRow:
    if row := session.get(ChannelRow, channel_id):
        return row
    raise NotFoundError("channel", channel_id)


def list_channels(session: Session, paging: PageRequest) -> Page[Channel]:
    return page_of(session, select(ChannelRow), paging, _describe, oldest_first=True)


def _describe(session: Session, rows: Sequence[ChannelRow]) -> list[Channel]:
    newest = select(func.max(DeliveryRow.id)).group_by(col(DeliveryRow.channel_id))
    deliveries = session.exec(select(DeliveryRow).where(col(DeliveryRow.id).in_(newest)))
    last = {each.channel_id: describe_delivery(each) for each in deliveries}
    return [
        Channel(
            **row.model_dump(exclude={"url", "secret", "resting_until"}),
            kind="webhook" if webhook.is_webhook(row.url) else "apprise",
            last_delivery=last.get(row.id),
        )
        for row in rows
    ]
