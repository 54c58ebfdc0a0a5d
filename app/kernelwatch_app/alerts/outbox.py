"""Record an alert for each channel that wants it, in the transaction that gave rise to it."""

import uuid
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from sqlmodel import Session, col, select

from kernelwatch_app.alerts.patterns import matches
from kernelwatch_app.alerts.retries import GIVE_UP_AFTER
from kernelwatch_app.alerts.tables import ChannelRow, DeliveryRow
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import signal_after_commit
from kernelwatch_app.foundation.statements import insert_missing

TOPIC = "deliveries"
DIGEST_TOPIC = "digest"
ANY_SIZE = 1e300
"""The effect size of an event with none, such as a failure. It passes every `least_effect`."""


@dataclass(frozen=True)
class Alert:
    event: str
    subject: str
    """What it is about, as `regression 7`. Alerts on one subject arrive in order."""
    title: str
    text: str
    path: str
    """Its page in the dashboard."""
    content: dict[str, Any] = field(default_factory=dict)
    round: int = 0
    """A channel gets an event once for each subject and round, however often it is raised."""


@dataclass(frozen=True)
class Listener:
    """A channel, to a caller that shapes its message by the channel's filters."""

    channel_id: int
    has_heard: bool
    wants: Callable[[str, float], bool]
    """Whether an effect of this size, on the testbed of this name, passes its filters."""


def listeners(session: Session, project: str, subjects: Sequence[str]) -> list[Listener]:
    """The channels that follow the project, or have heard of one of the subjects."""
    told = select(DeliveryRow.channel_id).where(col(DeliveryRow.subject).in_(subjects))
    heard = set(session.exec(told))
    return [
        Listener(channel.id, channel.id in heard, partial(_wants_effect, channel))
        for channel in session.exec(select(ChannelRow).where(ChannelRow.enabled))
        if channel.id in heard or _passes(project, channel.projects)
    ]


def awaiting_digest(
    session: Session, subject: str, project: str, testbeds: Sequence[str]
) -> dict[str | None, list[int]]:
    """The channels that want this digest and have not had it, by testbed. None stands for all."""
    told = select(DeliveryRow.channel_id).where(DeliveryRow.subject == subject)
    channels = select(ChannelRow).filter_by(enabled=True, digest=True)
    audiences: dict[str | None, list[int]] = {}
    for channel in session.exec(channels.where(col(ChannelRow.id).not_in(told))):
        if _passes(project, channel.projects):
            chosen = [name for name in testbeds if _passes(name, channel.testbeds)]
            for testbed in chosen if channel.testbeds else (None,):
                audiences.setdefault(testbed, []).append(channel.id)
    return audiences


def raise_alert(
    session: Session, alert: Alert, *, project: str | None, sizes: Mapping[str, float]
) -> None:
    """`sizes` has the largest effect on each testbed concerned. With none, no testbed is known."""
    channels = session.exec(select(ChannelRow).where(ChannelRow.enabled))
    send_to(session, alert, [each.id for each in channels if _wants(each, project, sizes)])


def follow_up(session: Session, alert: Alert) -> None:
    """Tell the channels that have heard of the subject, and no others."""
    told = select(DeliveryRow.channel_id).where(DeliveryRow.subject == alert.subject)
    channels = select(ChannelRow.id).where(ChannelRow.enabled, col(ChannelRow.id).in_(told))
    send_to(session, alert, list(session.exec(channels)))


def send_to(session: Session, alert: Alert, channel_ids: list[int]) -> None:
    insert_missing(session, DeliveryRow, [delivery_of(alert, each) for each in channel_ids])
    if channel_ids:
        signal_after_commit(session, TOPIC)


def delivery_of(alert: Alert, channel_id: int) -> dict[str, Any]:
    moment = now()
    return {
        "channel_id": channel_id,
        "message_id": f"msg_{uuid.uuid4().hex}",
        "subject": alert.subject,
        "occasion": f"{alert.event} {alert.round}",
        "event": alert.event,
        # It becomes an email's subject, and may quote a name with a line break in it.
        "title": " ".join(alert.title.split()),
        "text": alert.text,
        "path": alert.path,
        "content": alert.content,
        "state": "pending",
        "attempts": 0,
        "next_attempt_at": moment,
        "give_up_at": moment + GIVE_UP_AFTER,
        "created_at": moment,
    }


def _wants(channel: ChannelRow, project: str | None, sizes: Mapping[str, float]) -> bool:
    if project is not None and not _passes(project, channel.projects):
        return False
    return not sizes or any(_wants_effect(channel, *each) for each in sizes.items())


def _wants_effect(channel: ChannelRow, testbed: str, size: float) -> bool:
    return size >= channel.least_effect and _passes(testbed, channel.testbeds)


def _passes(name: str, patterns: list[str]) -> bool:
    return not patterns or any(matches(name, each) for each in patterns)
