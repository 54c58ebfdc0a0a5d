"""One attempt to deliver: send it, then record how that went."""

import json
import logging
import socket
from datetime import timedelta

from pydantic_core import to_jsonable_python

from kernelwatch.errors import InvalidInputError
from kernelwatch_app.alerts import apprise_sender, webhook
from kernelwatch_app.alerts.addresses import RefusedAddressError
from kernelwatch_app.alerts.retries import Failure, asked_wait, back_off
from kernelwatch_app.alerts.tables import ChannelRow, DeliveryRow
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import Database
from kernelwatch_app.foundation.settings import Settings

_log = logging.getLogger(__name__)

LONGEST_ATTEMPT = timedelta(seconds=30)
"""After this, an attempt that left no record is taken to have died with its server."""


def attempt(db: Database, settings: Settings, channel: ChannelRow, delivery: DeliveryRow) -> None:
    failure = _send(settings, channel, delivery)
    with db.writing() as session:
        row, channel_row = (
            session.get(DeliveryRow, delivery.id),
            session.get(ChannelRow, channel.id),
        )
        if row is None or channel_row is None or row.state == "delivered":
            return
        row.last_attempt_at = moment = now()
        if failure is None:
            row.state, row.error = "delivered", None
            return
        if wait := asked_wait(failure.retry_after, moment):
            channel_row.resting_until = moment + wait
        row.error = failure.reason
        row.next_attempt_at = moment + max(wait, back_off(row.attempts))
        if failure.lasting or row.next_attempt_at > row.give_up_at:
            row.state = "failed"
    _log.warning("delivery %d to channel %d failed: %s", delivery.id, channel.id, failure.reason)


def _send(settings: Settings, channel: ChannelRow, delivery: DeliveryRow) -> Failure | None:
    if not settings.deliveries:
        return Failure("deliveries are switched off by KERNELWATCH_DELIVERIES", lasting=True)
    link = _address_of(settings) + delivery.path
    try:
        if webhook.is_webhook(channel.url):
            return webhook.post(
                channel.url, channel.secret, delivery.message_id, _body(delivery, link)
            )
        return apprise_sender.notify(
            channel.url, delivery.message_id, delivery.title, delivery.text, link
        )
    except (RefusedAddressError, InvalidInputError) as error:
        return Failure(str(error), lasting=True)
    except socket.gaierror as error:
        return Failure(f"the host's name was not found: {error.strerror}")
    except Exception as error:
        # Only its kind: the message or traceback of a library's error may quote the URL.
        return Failure(f"sending failed with {type(error).__name__}")


def _body(delivery: DeliveryRow, link: str) -> bytes:
    envelope = {
        "id": delivery.message_id,
        "event": delivery.event,
        "time": to_jsonable_python(delivery.created_at),
        "title": delivery.title,
        "message": delivery.text,
        "url": link,
    }
    return json.dumps(envelope | delivery.content).encode()


def _address_of(settings: Settings) -> str:
    host = socket.gethostname() if settings.host in ("0.0.0.0", "::") else settings.host
    return settings.public_url or f"http://{f'[{host}]' if ':' in host else host}:{settings.port}"
