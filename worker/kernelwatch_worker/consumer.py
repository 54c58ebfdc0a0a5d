"""The Celery consumer. A message only wakes the worker; its claim decides which task it runs.

So a lost, late or duplicate message does no harm, and each is acknowledged at once.
"""

import logging
import threading
import time
from collections.abc import Callable

from celery import Celery

from kernelwatch.broker_url import checked_broker_url
from kernelwatch.wire.workers import CELERY_TASK

# kombu warns of a URL that has no host.
_IN_MEMORY = "memory://localhost"
_REDIS_OPTIONS = {
    "socket_timeout": 10,
    "socket_connect_timeout": 2,
    "socket_keepalive": True,
    "health_check_interval": 10,
}
_MEMORY_OPTIONS = {"polling_interval": 0.01}
_RESTART_PAUSE_S = 5


def _without_traceback(record: logging.LogRecord) -> bool:
    """Celery logs a failed acknowledgement as critical. Here it is harmless, so only warn."""
    if str(record.msg).startswith("Couldn't ack"):
        record.exc_info, record.levelno, record.levelname = None, logging.WARNING, "WARNING"
    return True


class Consumer:
    def __init__(self, broker_url: str | None, on_message: Callable[[], None]) -> None:
        url = checked_broker_url(broker_url) or _IN_MEMORY
        self.is_embedded = url == _IN_MEMORY
        self._app = Celery("kernelwatch", fixups=[])
        self._app.conf.update(
            # Not broker_url, which another program's CELERY_BROKER_URL would override.
            broker_read_url=url,
            broker_write_url=url,
            broker_transport_options=_MEMORY_OPTIONS if self.is_embedded else _REDIS_OPTIONS,
            broker_connection_retry_on_startup=True,
            broker_connection_max_retries=None,
            accept_content=["json"],
            task_serializer="json",
            task_ignore_result=True,
            task_acks_late=False,
            task_publish_retry=False,
            worker_prefetch_multiplier=1,
            worker_enable_remote_control=False,
        )

        def run_task(task_id: int) -> None:
            on_message()

        self._app.task(name=CELERY_TASK, shared=False, lazy=False)(run_task)

    def start(self, queue: str) -> None:
        """Consumes in a daemon thread, so that an unresponsive Redis blocks nothing else."""
        self._queue = queue
        logging.getLogger("celery.worker.request").addFilter(_without_traceback)
        threading.Thread(target=self._consume, name="celery", daemon=True).start()

    def publish(self, task_id: int) -> None:
        self._app.send_task(CELERY_TASK, args=[task_id], queue=self._queue, ignore_result=True)

    def _consume(self) -> None:
        # Celery looks a task up in the current app, and each thread has its own.
        self._app.set_current()
        while True:
            # The solo pool, because CUDA does not survive a fork.
            self._app.WorkController(
                pool_cls="solo",
                concurrency=1,
                queues=[self._queue],
                without_mingle=True,
                without_gossip=True,
                without_heartbeat=True,
            ).start()
            time.sleep(_RESTART_PAUSE_S)
