"""`kernelwatch worker`"""

import logging
import os
import sys
import threading
import time
from typing import Annotated

import typer

from kernelwatch.errors import InvalidInputError
from kernelwatch_cli.device_options import (
    AllowHostCode,
    Cpu,
    Gpu,
    Python,
    Testbed,
    plain_name,
    python_command,
)
from kernelwatch_cli.options import Server, Token

_MAX_LABELS = 64


def worker(
    gpu: Gpu = None,
    cpu: Cpu = False,
    testbed: Testbed = None,
    label: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="A label that jobs can ask for. Repeatable."),
    ] = None,
    allow_host_code: AllowHostCode = False,
    python: Python = None,
    when_idle: Annotated[
        bool, typer.Option("--when-idle", help="Wait while another process uses the device.")
    ] = False,
    server: Server = None,
    token: Token = None,
    supervised: Annotated[bool, typer.Option("--supervised", hidden=True)] = False,
) -> None:
    """Join a server and run its jobs on one GPU."""
    from kernelwatch.local_server import data_folder
    from kernelwatch_worker.devices.discovery import choose_device
    from kernelwatch_worker.options import WorkerOptions
    from kernelwatch_worker.process import Worker

    options = WorkerOptions(
        device=choose_device(gpu, cpu),
        data=data_folder(),
        server=server,
        token=token,
        broker_url=os.environ.get("KERNELWATCH_BROKER_URL"),
        testbed=None if testbed is None else plain_name("--testbed", testbed),
        labels=_labels(label or []),
        allow_host_code=allow_host_code,
        python=None if python is None else python_command(python),
        when_idle=when_idle,
    )
    name = "cpu" if options.device.backend == "cpu" else f"gpu{gpu or 0}"
    # As the server writes its lines, since `serve` shows both.
    logging.Formatter.converter = time.gmtime
    line = f"%(asctime)s %(levelname)-7s worker {name}: %(message)s"
    logging.basicConfig(format=line, datefmt="%Y-%m-%dT%H:%M:%SZ")
    logging.getLogger("kernelwatch_worker").setLevel(logging.INFO)
    process = Worker(options)

    def stop_with_supervisor() -> None:
        # The supervisor holds the other end of this pipe, which closes however it ends.
        os.read(sys.stdin.fileno(), 1)
        process.stop("now")

    if supervised:
        threading.Thread(target=stop_with_supervisor, daemon=True).start()
    process.run()


def _labels(pairs: list[str]) -> dict[str, str]:
    if len(pairs) > _MAX_LABELS:
        raise InvalidInputError("--label", f"a worker takes at most {_MAX_LABELS}")
    labels: dict[str, str] = {}
    for pair in pairs:
        key, _, value = (part.strip() for part in pair.partition("="))
        if not key or not value:
            raise InvalidInputError("--label", f"write KEY=VALUE, not {pair!r}")
        if key in labels:
            raise InvalidInputError("--label", f"{key!r} is given twice")
        labels[plain_name("--label", key)] = plain_name("--label", value)
    return labels
