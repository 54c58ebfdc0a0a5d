"""The app and its local workers, started and stopped in order."""

import asyncio
import errno
import os
import signal
import socket
import sys
from collections.abc import Sequence
from ipaddress import ip_address

import uvicorn

from kernelwatch.errors import KernelwatchError
from kernelwatch.local_server import publish_address
from kernelwatch_app.access import admin_token, is_loopback, local_worker_token, sign_in_link
from kernelwatch_app.factory import create_app
from kernelwatch_app.foundation.logs import configure_logging
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_cli.local_worker import LocalWorker

_NOT_FOR_WORKERS = ("KERNELWATCH_ADMIN_TOKEN", "KERNELWATCH_DATABASE_URL", "PGPASSWORD")


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, workers: list[LocalWorker], banner: str) -> None:
        super().__init__(config)
        self._workers = workers
        self._banner = banner

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            print(self._banner, flush=True)
            for worker in self._workers:
                worker.start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for worker in self._workers:
            worker.ask_to_stop()
        for worker in self._workers:
            await asyncio.to_thread(worker.join)
        await super().shutdown(sockets)


def serve_until_stopped(settings: Settings, worker_flags: Sequence[Sequence[str]]) -> None:
    configure_logging(settings)
    with _listen(settings.host, settings.port) as listener:
        address = _local_address(listener)
        settings = settings.model_copy(update={"port": listener.getsockname()[1]})
        try:
            settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
            token = admin_token(settings)
            app = create_app(settings)
        except OSError as error:
            raise KernelwatchError(
                f"cannot use {error.filename or settings.data}: {error.strerror}. "
                "Name another data folder with --data or KERNELWATCH_DATA."
            ) from None
        environment = _worker_environment(settings, address, local_worker_token(token))
        # Named, or Uvicorn would take untested ones that other packages have brought along.
        config = uvicorn.Config(
            app,
            loop="asyncio",
            http="h11",
            access_log=False,
            log_config=None,
            ws="none",
            timeout_graceful_shutdown=2,
        )
        workers = [LocalWorker(flags, environment) for flags in worker_flags]
        server = _Server(config, workers, _banner(settings, address, token))
        # Uvicorn raises its signal again after stopping, which would turn a clean end into a fault.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, server.handle_exit)
        with publish_address(settings.data, address):
            server.run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
        family, kind, protocol, _, address = min(found, key=lambda entry: entry[0])
        # asyncio turns off Nagle's delay, 40 ms a reply, only on a socket that names its protocol.
        listener = socket.socket(family, kind, protocol)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        listener.listen()
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise KernelwatchError(
                f"port {port} is in use, perhaps by another `kernelwatch serve`. "
                "Stop that, or choose another with --port or KERNELWATCH_PORT."
            ) from None
        raise KernelwatchError(f"cannot listen on {host} port {port}: {error}") from None
    return listener


def _local_address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    bound = ip_address(host)
    if bound.version == 6:
        return f"http://[{'::1' if bound.is_unspecified else host}]:{port}"
    return f"http://{'127.0.0.1' if bound.is_unspecified else host}:{port}"


def _worker_environment(settings: Settings, address: str, token: str) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if name not in _NOT_FOR_WORKERS}
    return inherited | {
        "KERNELWATCH_SERVER": address,
        "KERNELWATCH_TOKEN": token,
        "KERNELWATCH_DATA": str(settings.data),
        "no_proxy": "*",
    }


def _banner(settings: Settings, address: str, token: str) -> str:
    public = settings.public_url or address
    # The log of a shared server is read by people who are not its admin.
    is_private = sys.stdout.isatty() or (is_loopback(settings.host) and not settings.public_url)
    sign_in = sign_in_link(token, public) if is_private else "with the admin token"
    return (
        f"Kernelwatch is at {public}\n"
        f"  Sign in  {sign_in}\n"
        f"  Data     {settings.data}\n"
        f"  Ctrl-C stops it."
    )
