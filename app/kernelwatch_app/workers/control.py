"""What an admin does to workers."""

from sqlmodel import Session, delete, update

from kernelwatch_app.foundation.database import signal_after_commit
from kernelwatch_app.foundation.errors import ConflictError, NotFoundError
from kernelwatch_app.testbeds import TestbedRow
from kernelwatch_app.workers.presence import QUEUE_TOPIC, is_online
from kernelwatch_app.workers.tables import WorkerRow


def set_paused(session: Session, worker_id: str, paused: bool) -> WorkerRow:
    """It is the device that is wanted free, so the pause holds for each of its workers."""
    worker = session.get(WorkerRow, worker_id)
    if worker is None:
        raise NotFoundError("worker", worker_id)
    session.exec(update(WorkerRow).filter_by(device_key=worker.device_key).values(paused=paused))
    signal_after_commit(session, QUEUE_TOPIC)
    return worker


def retire_testbed(session: Session, testbed_id: int) -> None:
    testbed = session.get(TestbedRow, testbed_id)
    if testbed is None:
        raise NotFoundError("testbed", testbed_id)
    if is_online(session, testbed_id):
        raise ConflictError(f"testbed {testbed.name!r} is online; stop its workers first")
    session.exec(delete(WorkerRow).filter_by(testbed_id=testbed_id))
