"""`kernelwatch serve`"""

from pathlib import Path
from typing import Annotated

import typer

from kernelwatch.errors import KernelwatchError
from kernelwatch_cli.device_options import AllowHostCode, Cpu


def serve(
    host: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="The address to listen on; 127.0.0.1 by default."),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="8000 by default; 0 takes a free one."),
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="The folder for the database and the admin token."),
    ] = None,
    no_worker: Annotated[
        bool, typer.Option("--no-worker", help="Start no worker on this machine.")
    ] = False,
    cpu: Cpu = False,
    allow_host_code: AllowHostCode = False,
) -> None:
    """Start the server, its dashboard, and a worker for each GPU (or one for the CPU)."""
    from kernelwatch_app.foundation.settings import load_settings
    from kernelwatch_cli.server_process import serve_until_stopped
    from kernelwatch_worker.devices.discovery import find_gpus

    if no_worker and cpu:
        raise KernelwatchError("give --no-worker or --cpu, not both")
    settings = load_settings(host=host, port=port, data=data)
    workers = []
    if not no_worker:
        gpus = [] if cpu else find_gpus()
        workers = [["--gpu", str(number)] for number in range(len(gpus))] or [["--cpu"]]
    shared = ["--allow-host-code"] if allow_host_code else []
    serve_until_stopped(settings, [[*flags, *shared] for flags in workers])
