"""A Redis server of the tests' own."""

import signal
import subprocess
from contextlib import suppress

import redis

from tests.support.programs import free_port, require_program, wait_until


class RedisServer:
    """A context manager. A stop loses all its data, and it returns on the same port."""

    def __init__(self, *options):
        self._options = options
        self._program = require_program("redis-server")
        self._process = None
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        if self._process is None:
            options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
            options += self._options
            self._process = subprocess.Popen([self._program, *options], stdout=subprocess.DEVNULL)
            wait_until(self._answers, "Redis")

    def stop(self):
        if self._process is not None:
            self._process.kill()
            self._process.wait()
            self._process = None

    def freeze(self):
        self._process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self._process.send_signal(signal.SIGCONT)

    def _answers(self):
        assert self._process.poll() is None, "redis-server ended as it started"
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return client.ping()
        return False
