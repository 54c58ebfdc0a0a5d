"""Channels, and the outbox that delivers alerts to them."""

from kernelwatch_app.alerts.channels import (
    Channel,
    ChannelEdit,
    ChannelRequest,
    NewChannel,
    check_destination,
    create_channel,
    edit_channel,
    find_channel,
    list_channels,
)
from kernelwatch_app.alerts.deliveries import Delivery, list_deliveries, retry_delivery, send_test
from kernelwatch_app.alerts.delivery_loop import DELIVERY
from kernelwatch_app.alerts.outbox import (
    ANY_SIZE,
    DIGEST_TOPIC,
    Alert,
    Listener,
    awaiting_digest,
    follow_up,
    listeners,
    raise_alert,
    send_to,
)
from kernelwatch_app.alerts.patterns import matches
from kernelwatch_app.alerts.tables import DeliveryRow, DeliveryState
from kernelwatch_app.alerts.webhook import new_signing_secret, signing_key
from kernelwatch_app.alerts.worker_alerts import WORKER_ALERTS
