"""`kernelwatch worker`"""

import logging
import os
import shlex
import shutil
import sys
import threading
import time
from pathlib import Path
from typing import Annotated

import typer

from kernelwatch.errors import InvalidInputError
from kernelwatch_cli.connection import Server, Token

_MOST_LABELS = 64
_LONGEST_NAME = 200

AllowHostCode = Annotated[
    bool,
    typer.Option(
        "--allow-host-code",
        envvar="KERNELWATCH_ALLOW_HOST_CODE",
        help="Also run the Python and C++ host code of jobs, with this account's rights.",
    ),
]


def worker(
    gpu: Annotated[
        int | None, typer.Option(metavar="N", help="Which visible GPU to serve; 0 by default.")
    ] = None,
    cpu: Annotated[bool, typer.Option("--cpu", help="Serve the CPU instead.")] = False,
    testbed: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Share one history among cards of the same model."),
    ] = None,
    label: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="A label that jobs can ask for. Repeat for more."),
    ] = None,
    allow_host_code: AllowHostCode = False,
    python: Annotated[
        str | None,
        typer.Option(metavar="CMD", help="The interpreter that measures, if not this one."),
    ] = None,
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
        testbed=None if testbed is None else _name("--testbed", testbed),
        labels=_labels(label or []),
        allow_host_code=allow_host_code,
        python=None if python is None else _command(python),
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


def _name(option: str, text: str) -> str:
    name = text.strip()
    if not 0 < len(name) <= _LONGEST_NAME or not name.isprintable():
        raise InvalidInputError(option, f"{text!r} must be 1 to {_LONGEST_NAME} plain characters")
    return name


def _labels(pairs: list[str]) -> dict[str, str]:
    if len(pairs) > _MOST_LABELS:
        raise InvalidInputError("--label", f"a worker takes at most {_MOST_LABELS}")
    labels: dict[str, str] = {}
    for pair in pairs:
        key, _, value = (part.strip() for part in pair.partition("="))
        if not key or not value:
            raise InvalidInputError("--label", f"write KEY=VALUE, not {pair!r}")
        if key in labels:
            raise InvalidInputError("--label", f"{key!r} is given twice")
        labels[_name("--label", key)] = _name("--label", value)
    return labels


def _command(text: str) -> list[str]:
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise InvalidInputError("--python", str(error)) from None
    program = shutil.which(words[0]) if words else None
    if program is None:
        raise InvalidInputError("--python", f"{text!r} names no program that can be run")
    # Not resolved: a virtual environment's interpreter is a link, and must stay one.
    return [str(Path(program).absolute()), *words[1:]]
