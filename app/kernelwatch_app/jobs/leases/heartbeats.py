"""Heartbeats are the commonest request, so the statements are built once, and most only read."""

from datetime import timedelta

from sqlalchemy import bindparam, select

from kernelwatch.wire.workers import Heartbeat
from kernelwatch_app.access import Caller
from kernelwatch_app.foundation.columns import now, table_of
from kernelwatch_app.foundation.database import Database, signal_after_commit
from kernelwatch_app.jobs.leases.claims import resume_task
from kernelwatch_app.jobs.lifecycle import job_topic
from kernelwatch_app.jobs.tables import TaskRow
from kernelwatch_app.workers import RENEWALS_PER_LEASE, mark_seen

_TASKS = table_of(TaskRow)
_HELD = (
    _TASKS.c.id == bindparam("task_id"),
    _TASKS.c.status == "running",
    _TASKS.c.lease == bindparam("secret"),
    _TASKS.c.token_hash == bindparam("holder"),
)
_READ = select(*_TASKS.c["leased_until", "progress", "log", "job_id", "worker_id"]).where(*_HELD)
_RENEW = _TASKS.update().where(*_HELD)


def take_heartbeat(
    database: Database, caller: Caller, task_id: int, beat: Heartbeat, lease_s: float
) -> None:
    held = {"task_id": task_id, "secret": beat.lease, "holder": caller.token_hash}
    until = now() + timedelta(seconds=lease_s)
    news = {"progress": beat.progress.model_dump(), "log": beat.log}
    renewal = {**held, **news, "leased_until": until}
    with database.reading() as session:
        task = session.connection().execute(_READ, held).first()
    if task is not None:
        has_news = news != {"progress": task.progress, "log": task.log}
        age_s = (until - task.leased_until).total_seconds()
        if not has_news and age_s < lease_s / RENEWALS_PER_LEASE:
            return
        with database.writing() as session:
            # The worker before its task, as when it leaves, or the two could deadlock.
            mark_seen(session, task.worker_id, until)
            if has_news:
                signal_after_commit(session, job_topic(task.job_id))
            if session.connection().execute(_RENEW, renewal).rowcount:
                return
    with database.writing() as session:
        resumed = resume_task(session, caller, task_id, beat.lease)
        session.connection().execute(_RENEW, renewal)
    with database.writing() as session:
        mark_seen(session, resumed.worker_id, until)
