"""A Postgres server of the tests' own."""

import itertools
import os
import pwd
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg

from tests.support.programs import free_port, require_program, wait_until


class Postgres:
    """A context manager. It can be stopped, crashed and frozen, and returns on the same port."""

    def __init__(self, user="kernelwatch", password=None, *, durable=False):
        self._durable = durable
        self._user, self._password = user, password
        debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin/initdb")), reverse=True)
        self._programs = Path(require_program("initdb", *debian)).resolve().parent
        self._folder = Path(tempfile.mkdtemp(prefix="kernelwatch-postgres-"))
        self._account = {}
        if os.geteuid() == 0:  # Postgres refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            self._account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self._folder, nobody.pw_uid, nobody.pw_gid)
        self._numbers = itertools.count()
        self._process = None
        self.port = free_port()

    def __enter__(self):
        options = ["-U", self._user, "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        if self._password:
            (self._folder / "password").write_text(self._password)
            options += ["-A", "scram-sha-256", "--pwfile", self._folder / "password"]
        assert self._launch("initdb", *options).wait() == 0, self.log()
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder, ignore_errors=True)

    def url(self, database="postgres"):
        account = f"{self._user}:{self._password}" if self._password else self._user
        return f"postgresql://{account}@127.0.0.1:{self.port}/{database}"

    def new_database(self, name=None, template="template1"):
        """Its URL. It is empty unless it has a template."""
        name = name or f"test_{next(self._numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def dump(self, database):
        """As SQL that any client can run."""
        command = [self._programs / "pg_dump", "--inserts", "--no-owner", self.url(database)]
        return subprocess.run(command, capture_output=True, check=True).stdout.decode()

    def start(self):
        if self._process is not None:
            return
        # Without fsync a commit still survives the death of any process, if not of the machine.
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-N", "200"]
        options += [] if self._durable else ["-F"]
        self._process = self._launch("postgres", *options)
        wait_until(self._answers, "Postgres")

    def stop(self):
        self._end(signal.SIGINT)

    def crash(self):
        """Ends every server process at once, so that the next start has to recover."""
        self._end(signal.SIGQUIT)

    def freeze(self):
        self._signal_all(signal.SIGSTOP)

    def thaw(self):
        self._signal_all(signal.SIGCONT)

    def log(self):
        return (self._folder / "log").read_text()

    def _launch(self, program, *options):
        with (self._folder / "log").open("a") as log:
            command = [self._programs / program, "-D", self._folder / "data", *options]
            return subprocess.Popen(
                command, stdout=log, stderr=log, cwd=self._folder, **self._account
            )

    def _answers(self):
        assert self._process.poll() is None, self.log()
        with suppress(psycopg.OperationalError), psycopg.connect(self.url(), connect_timeout=5):
            return True
        return False

    def _end(self, how):
        if self._process is not None:
            self.thaw()
            self._process.send_signal(how)
            self._process.wait()
            self._process = None

    def _signal_all(self, how):
        """Each backend leads its own process group, so they are found by their parent."""
        self._process.send_signal(how)
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                if int(stat.read_text().rpartition(")")[2].split()[1]) == self._process.pid:
                    os.kill(int(stat.parent.name), how)
