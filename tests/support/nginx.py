"""nginx with the configuration that is shipped, on a loopback port."""

import socket
import subprocess
from pathlib import Path

from tests.support.certificates import make_certificate
from tests.support.programs import free_port, require_program, wait_until

_SHIPPED = Path(__file__).parents[2] / "deploy/nginx.conf"
_TEMPORARY_PATHS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx:
    """A context manager. Its address is known before `start`, so a server can be told it."""

    def __init__(self, folder, path=""):
        self._program = require_program("nginx", "/usr/sbin/nginx")
        self._folder, self._path, self._process = folder, path, None
        self.certificate, _ = make_certificate(folder)
        self.port = free_port()
        self.origin = f"https://127.0.0.1:{self.port}"
        self.url = self.origin + path

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self, server, edits=None):
        """`edits` maps text of the shipped file to what replaces it."""
        self.stop()
        site = _SHIPPED.read_text()
        for old, new in {
            **(edits or {}),
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/kernelwatch": str(self._folder),
            "location / {": f"location {self._path}/ {{",
            "http://127.0.0.1:8000": server.url,
        }.items():
            assert old in site, old
            site = site.replace(old, new)
        paths = "".join(f"{kind}_temp_path {kind};" for kind in _TEMPORARY_PATHS)
        file = self._folder / "nginx.conf"
        file.write_text(
            "daemon off; master_process off; pid nginx.pid; events {}"
            f" http {{ access_log off; {paths}\n{site} }}"
        )
        command = [self._program, "-p", self._folder, "-c", file, "-e", "stderr"]
        self._process = subprocess.Popen(command)
        wait_until(self._listens, "nginx")

    def stop(self):
        if self._process is not None:
            self._process.kill()
            self._process.wait()
            self._process = None

    def _listens(self):
        assert self._process.poll() is None, "nginx ended as it started"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
