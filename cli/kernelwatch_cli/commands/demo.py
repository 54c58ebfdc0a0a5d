"""`kernelwatch demo`"""

from pathlib import Path
from typing import Annotated

import typer


def demo(
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes a free one.")
    ] = 0,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    recording: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Show this recording instead.")
    ] = None,
) -> None:
    """Open the dashboard on a history recorded on an H200. Needs no GPU."""
    from kernelwatch_cli.demo.recording import SHIPPED, Recording
    from kernelwatch_cli.demo.server import show

    show(Recording.read(recording or SHIPPED), port=port, open_browser=not no_browser)
