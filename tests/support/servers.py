"""The real app on a loopback port: in a thread, or in a process that can be killed."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

import httpx
import uvicorn

from kernelwatch import Client
from kernelwatch_app.factory import create_app
from kernelwatch_app.foundation.settings import Settings
from tests.support.migrated import place_sqlite
from tests.support.programs import free_port, wait_until

ADMIN_TOKEN = "the-admin-token-of-the-tests"


class _Server:
    """A context manager. `start` after `stop` brings it back on the same port and data."""

    project = "default"
    """Where `tests.support.runs` posts and looks."""

    def __init__(self, data, **settings):
        self.options = {"data": data, "port": free_port(), "admin_token": ADMIN_TOKEN, **settings}
        self.url = f"http://127.0.0.1:{self.options['port']}"
        self.token = self.options["admin_token"]
        self._sessions = []
        self.api = self.http(self.token)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        for session in self._sessions:
            session.close()
        self.stop()

    def http(self, token=None):
        """An httpx client whose paths start at /api/v1."""
        session = httpx.Client(
            base_url=f"{self.url}/api/v1",
            headers={"Authorization": f"Bearer {token}"} if token else {},
            timeout=60,
            trust_env=False,
            verify=False,  # Plain HTTP; loading certificates would slow every test.
            limits=httpx.Limits(keepalive_expiry=2),
        )
        self._sessions.append(session)
        return session

    def client(self, token=None):
        client = Client(self.url, token or self.token)
        self._sessions.append(client)
        return client

    def new_token(self, role, **limits):
        body = {"name": f"{role}-{os.urandom(4).hex()}", "role": role, **limits}
        return self.api.post("/tokens", json=body).raise_for_status().json()["token"]

    def client_environment(self):
        """For a `kernelwatch` command that is to talk to this server."""
        return {**os.environ, "KERNELWATCH_SERVER": self.url, "KERNELWATCH_TOKEN": self.token}


class Server(_Server):
    """In this process: quick to start, and `database` reaches its rows."""

    _thread = None
    _lifespan = "on"

    def start(self):
        self.settings = Settings(**self.options)
        if self.settings.database_url is None:
            place_sqlite(self.settings.data)
        self.app = create_app(self.settings)
        self.database = self.app.state.database
        config = uvicorn.Config(
            self.app,
            loop="asyncio",
            http="h11",
            port=self.settings.port,
            log_config=None,
            access_log=False,
            ws="none",
        )
        config.timeout_graceful_shutdown, config.lifespan = 1, self._lifespan
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._uvicorn.run, daemon=True)
        self._thread.start()
        wait_until(lambda: self._uvicorn.started or not self._thread.is_alive(), "the server")
        assert self._uvicorn.started

    def stop(self):
        if self._thread is not None:
            self._uvicorn.should_exit = True
            self._thread.join(60)
            self._thread = None


class ServerAtRest(Server):
    """With no background loops, so that nothing changes but by a request."""

    _lifespan = "off"

    def stop(self):
        super().stop()
        self.database.close()


class ServerProcess(_Server):
    """In its own process, which writes to `log_path`."""

    process = None

    def start(self):
        given = {name: value for name, value in self.options.items() if value is not None}
        variables = {f"KERNELWATCH_{name.upper()}": str(value) for name, value in given.items()}
        port = self.options["port"]
        self.options["data"].mkdir(parents=True, exist_ok=True)
        self.log_path = self.options["data"] / f"server-{port}.log"
        command = [
            sys.executable,
            "-m",
            "uvicorn",
            "--factory",
            "kernelwatch_app.factory:create_app",
        ]
        command += ["--port", str(port), "--no-access-log", "--timeout-graceful-shutdown", "1"]
        command += ["--loop", "asyncio", "--http", "h11"]
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                command, env=os.environ | variables, stdout=log, stderr=log
            )
        wait_until(self._answers, "the server", timeout_s=120)

    def stop(self, how=signal.SIGTERM):
        if self.process is not None:
            self.thaw()
            self.process.send_signal(how)
            self.process.wait()
            self.process = None

    def kill(self):
        self.stop(signal.SIGKILL)

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def _answers(self):
        assert self.process.poll() is None, self.log_path.read_text()
        with suppress(httpx.TransportError):
            return self.api.get(f"{self.url}/healthz").is_success
        return False
