"""Postgres behind PgBouncer, Redis, two apps and several workers. Each can be hurt and healed."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path

import httpx

from tests.support.pgbouncer import PgBouncer
from tests.support.postgres import Postgres
from tests.support.programs import wait_until
from tests.support.receivers import HttpReceiver
from tests.support.redis_server import RedisServer
from tests.support.servers import ServerProcess

_REQUEST_TIMEOUT_S = 10
_PATIENCE_S = 300


class WorkerProcess:
    """Started again whenever it has died, as by systemd."""

    def __init__(self, folder, number, environment):
        folder.mkdir()
        self.log_path = folder / "worker.log"
        self._command = [sys.executable, Path(__file__).with_name("pooled_worker.py"), str(number)]
        own = dict.fromkeys(
            ("KERNELWATCH_DATA", "KERNELWATCH_LOCK_DIR", "XDG_CACHE_HOME"), str(folder)
        )
        self._environment = os.environ | environment | own
        self._guard = threading.Lock()
        self._wanted = True
        self.process = None

    def revive(self):
        with self._guard:
            if self._wanted and (self.process is None or self.process.poll() is not None):
                with self.log_path.open("a") as log:
                    self.process = subprocess.Popen(
                        self._command, env=self._environment, stdout=log, stderr=log
                    )

    def start(self):
        self._wanted = True
        self.revive()

    def kill(self):
        with self._guard:
            self._wanted = False
            if self.process is not None:
                self.process.kill()
                self.process.wait()

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)


class Installation:
    def __init__(self, folder, worker_count, lease_s):
        self.folder, self.lease_s, self._worker_count = folder, lease_s, worker_count
        self.refusals = Counter()
        """How often a request met each kind of failure, and was sent again."""

    def __enter__(self):
        with ExitStack() as stack:
            self.postgres = stack.enter_context(Postgres())
            self.pooler = stack.enter_context(PgBouncer(self.postgres, pool_size=10))
            self.redis = stack.enter_context(RedisServer())
            self.webhook = stack.enter_context(HttpReceiver())
            self.database_url = self.postgres.new_database()
            settings = {
                "database_url": self.pooler.before(self.database_url),
                "broker_url": self.redis.url,
                "lease_seconds": self.lease_s,
            }
            self.apps = [ServerProcess(self.folder / "apps", **settings) for _ in range(2)]
            for app in self.apps:
                stack.push(app)
            with ThreadPoolExecutor() as pool:
                list(pool.map(ServerProcess.start, self.apps))
            self._next_app = cycle(self.apps)
            channel = {"name": "all", "url": self.webhook.url}
            self.apps[0].api.post("/channels", json=channel).raise_for_status()
            self.workers = [self._new_worker(number) for number in range(self._worker_count)]
            stack.enter_context(self._supervising())
            wait_until(self._all_have_joined, "the workers", _PATIENCE_S)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, failure, *_):
        with self._stack:
            if failure:
                dump = self.postgres.dump(self.database_url.rpartition("/")[2])
                (self.folder / "database.sql").write_text(dump)

    def call(self, method, path, **options):
        """As a load balancer would: each app in turn, until one gives an answer other than 503."""
        give_up_at = time.monotonic() + _PATIENCE_S
        while time.monotonic() < give_up_at:
            api = next(self._next_app).api
            try:
                reply = api.request(method, path, timeout=_REQUEST_TIMEOUT_S, **options)
            except httpx.TransportError:
                self.refusals["no answer"] += 1
            else:
                if reply.status_code != 503:
                    assert reply.is_success, f"{method} {path}: {reply.text}"
                    return reply.json()
                self.refusals["503"] += 1
            time.sleep(0.3)
        raise AssertionError(f"no app answered {method} {path}")

    def job(self, job_id):
        return self.call("GET", f"/jobs/{job_id}")

    def _new_worker(self, number):
        app = self.apps[number % len(self.apps)]
        environment = {
            "KERNELWATCH_SERVER": app.url,
            "KERNELWATCH_TOKEN": app.new_token("worker"),
            "KERNELWATCH_BROKER_URL": self.redis.url,
        }
        return WorkerProcess(self.folder / f"worker-{number}", number, environment)

    def _all_have_joined(self):
        testbeds = self.call("GET", "/testbeds")["items"]
        return testbeds and len(testbeds[0]["workers"]) == len(self.workers)

    @contextmanager
    def _supervising(self):
        ended = threading.Event()

        def supervise():
            while not ended.wait(0.1):
                for worker in self.workers:
                    worker.revive()

        threading.Thread(target=supervise, daemon=True).start()
        try:
            yield
        finally:
            ended.set()
            for worker in self.workers:
                worker.kill()
