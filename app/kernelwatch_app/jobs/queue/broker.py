"""Celery messages to Redis, sent so that a dead or frozen Redis fails quickly."""

import logging

from celery import Celery
from kombu.exceptions import KombuError
from redis import RedisError

from kernelwatch.errors import KernelwatchError
from kernelwatch.wire.workers import CELERY_TASK

_log = logging.getLogger(__name__)

_REDIS_OPTIONS = {"socket_timeout": 2, "socket_connect_timeout": 2, "max_retries": 0}


class BrokerError(KernelwatchError):
    pass


class Broker:
    def __init__(self, url: str) -> None:
        self._app = Celery("kernelwatch", fixups=[], set_as_current=False)
        self._app.conf.update(
            # Not broker_url, which another program's CELERY_BROKER_URL would override.
            broker_write_url=url,
            broker_transport_options=_REDIS_OPTIONS,
            task_serializer="json",
            task_publish_retry=False,
        )
        self._connection = self._app.connection_for_write()
        self._is_down = False

    def publish(self, queue: str, task_id: int) -> None:
        try:
            # One message wakes a worker; for a worker that has no broker, more would pile up.
            if self._connection.default_channel.queue_declare(queue).message_count == 0:
                self._app.send_task(
                    CELERY_TASK,
                    args=[task_id],
                    queue=queue,
                    ignore_result=True,
                    connection=self._connection,
                )
        except (KombuError, RedisError, OSError) as error:
            if not self._is_down:
                _log.warning("the broker is down, so workers find jobs by polling: %s", error)
            self._is_down = True
            self.close()
            self._connection = self._app.connection_for_write()
            raise BrokerError(str(error)) from error
        if self._is_down:
            _log.info("the broker answers again")
        self._is_down = False

    def close(self) -> None:
        # Not `release`, which says goodbye to a server that may never answer.
        self._connection.collect()
