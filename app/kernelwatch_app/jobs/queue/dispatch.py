"""Tells idle workers that a task waits. Only a claim assigns it, so a lost offer is harmless."""

import time
from collections.abc import Callable
from contextlib import closing

from kernelwatch_app.foundation.database import Database
from kernelwatch_app.foundation.loops import Loop, Passes
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.jobs.queue.contents import offers
from kernelwatch_app.workers import QUEUE_TOPIC, WorkerRow, celery_queue

_SLEEP_S = 1.0
_REPEAT_S = 5.0


def worker_topic(worker_id: str) -> str:
    return f"worker {worker_id}"


def _offer_tasks(database: Database, tell: Callable[[WorkerRow, int], None]) -> Passes:
    """A task is offered again only while a live worker idles and the task still waits."""
    told: dict[str, tuple[float, int]] = {}
    while True:
        since = time.monotonic() - _REPEAT_S
        told = {worker: last for worker, last in told.items() if last[0] > since}
        with database.reading() as session:
            due = list(offers(session, order=lambda worker: told.get(worker.id, (0, 0))))  # noqa: B023
        for worker, task_id in due:
            if told.get(worker.id, (0, None))[1] != task_id:
                tell(worker, task_id)
                told[worker.id] = (time.monotonic(), task_id)
        yield _SLEEP_S


def _wake_polls(database: Database, _: Settings) -> Passes:
    return _offer_tasks(database, lambda worker, _: database.signals.send(worker_topic(worker.id)))


def _publish(database: Database, settings: Settings) -> Passes:
    """A loop of its own, so that a frozen Redis delays no long poll."""
    if settings.broker_url is None:
        return
    # Celery takes a tenth of a second to import, which a server with no broker can save.
    from kernelwatch_app.jobs.queue.broker import Broker, BrokerError

    with closing(Broker(settings.broker_url)) as broker:
        while True:
            try:
                yield from _offer_tasks(
                    database,
                    lambda worker, task_id: broker.publish(
                        celery_queue(worker.device_key), task_id
                    ),
                )
            except BrokerError:
                # Each new job wakes this loop. Sleep on, so as not to try a dead broker for each.
                sleep_until = time.monotonic() + _SLEEP_S
                while (left_s := sleep_until - time.monotonic()) > 0:
                    yield left_s


POLL_WAKER = Loop("poll-waker", _wake_polls, wake_on=(QUEUE_TOPIC,))
PUBLISHER = Loop("publisher", _publish, wake_on=(QUEUE_TOPIC,))
