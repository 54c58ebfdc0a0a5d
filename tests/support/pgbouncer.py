"""PgBouncer in transaction mode, in front of the tests' Postgres."""

import os
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg

from tests.support.programs import free_port, require_program, wait_until

_CONFIGURATION = """
[databases]
* = host=127.0.0.1 port={postgres_port} user=kernelwatch
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = {pool_size}
server_round_robin = 1
server_login_retry = 1
"""


class PgBouncer:
    """A context manager. Each transaction gets the session that has rested longest."""

    def __init__(self, postgres, pool_size=4):
        self._program = require_program("pgbouncer", "/usr/sbin/pgbouncer")
        self._postgres, self._pool_size = postgres, pool_size
        self.port = free_port()

    def __enter__(self):
        self._folder = tempfile.TemporaryDirectory(prefix="kernelwatch-pgbouncer-")
        self._file = Path(self._folder.name, "pgbouncer.ini")
        ports = {"postgres_port": self._postgres.port, "port": self.port}
        self._file.write_text(_CONFIGURATION.format(**ports, pool_size=self._pool_size))
        self.start()
        wait_until(self._answers, "PgBouncer")
        return self

    def __exit__(self, *_):
        self.kill()
        self._folder.cleanup()

    def start(self):
        account = ["--user", "nobody"] if os.geteuid() == 0 else []  # It refuses to run as root.
        self._process = subprocess.Popen([self._program, "--quiet", *account, self._file])

    def kill(self):
        self._process.kill()
        self._process.wait()

    def freeze(self):
        self._process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self._process.send_signal(signal.SIGCONT)

    def before(self, url):
        """The URL of the same database, through the pooler."""
        return url.replace(f":{self._postgres.port}/", f":{self.port}/")

    def _answers(self):
        assert self._process.poll() is None, "pgbouncer ended as it started"
        with suppress(psycopg.OperationalError), psycopg.connect(self.before(self._postgres.url())):
            return True
        return False
