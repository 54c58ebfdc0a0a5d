"""`kernelwatch cancel`"""

from typing import Annotated

import typer

import kernelwatch
from kernelwatch_cli.options import Server, Token


def cancel(
    job_ids: Annotated[list[int], typer.Argument(metavar="JOB...", help="The ids of the jobs.")],
    server: Server = None,
    token: Token = None,
) -> None:
    """Stop jobs that are queued or running."""
    with kernelwatch.Client(server, token) as client:
        for job_id in job_ids:
            status = client.cancel(job_id).status
            outcome = "is cancelled" if status == "cancelled" else f"had already {status}"
            print(f"Job {job_id} {outcome}.")
