"""Following a job in the terminal: a bar for each task, or plain lines in a log."""

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeElapsedColumn
from rich.table import Column

from kernelwatch.client import Client
from kernelwatch.errors import KernelwatchError
from kernelwatch.replies import read_reply
from kernelwatch.wire.jobs import Job, Task
from kernelwatch_cli.terminal_text import printable


def watch(
    client: Client, job_id: int, timeout_s: float | None = None, *, silent_s: float = 0
) -> Job:
    """The job once it has finished. Progress goes to standard error.

    A log gets no line about a job that ends within `silent_s`.
    """
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    if silent_s and not console.is_terminal:
        reply = client.request("GET", f"/jobs/{job_id}", params={"wait_s": silent_s})
        if (job := read_reply(Job, reply)).finished:
            return job
    bars = Progress(
        BarColumn(bar_width=20),
        TimeElapsedColumn(),
        TextColumn("{task.description}", markup=False, table_column=Column(overflow="fold")),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    bar_ids: dict[int, TaskID] = {}
    said: dict[int, str] = {}
    with bars:
        for job in client.follow(job_id, timeout_s=timeout_s):
            for task in job.tasks:
                state, progress = _state(task), task.progress
                if task.id not in bar_ids:
                    bar_ids[task.id] = bars.add_task(state, total=None)
                step = f": {progress.done}/{progress.total} {printable(progress.current, 80)}"
                bars.update(
                    bar_ids[task.id],
                    description=state + step * (task.status == "running" and progress.total > 0),
                    completed=progress.done,
                    total=progress.total or None,
                )
                if not console.is_terminal and said.get(task.id) != state:
                    console.print(state)
                said[task.id] = state
    return job


def require_success(job: Job) -> None:
    if job.status != "succeeded":
        why = "; ".join(task.error for task in job.tasks if task.error)
        ending = f"failed: {why}" if job.status == "failed" else "was cancelled"
        raise KernelwatchError(printable(f"job {job.id} {ending}"))


def _state(task: Task) -> str:
    where = f" on {task.testbed}" if task.testbed else ""
    if task.status == "queued":
        place = f", number {task.queue_position} in line" if task.queue_position else ""
        return printable(f"queued{where}{place}: {task.waiting_reason}")
    again = f", attempt {task.attempts}" if task.attempts > 1 else ""
    return printable(f"{task.status}{where}{again}")
