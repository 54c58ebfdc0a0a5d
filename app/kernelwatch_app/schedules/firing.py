"""Queue each schedule's job when it is due, once however many servers run, and report failures."""

from sqlmodel import Session, col, or_, select

from kernelwatch.errors import InvalidInputError
from kernelwatch_app.alerts import ANY_SIZE, Alert, follow_up, raise_alert
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import Database
from kernelwatch_app.foundation.loops import Loop, Passes
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.jobs import FINISHED_TOPIC, JobRow, fail_stranded_tasks, queue_job, tasks_of
from kernelwatch_app.schedules.cron import next_firing
from kernelwatch_app.schedules.latest_code import SUBMITTER, current_request
from kernelwatch_app.schedules.tables import ScheduleRow

_SLEEP_S = 2.0


def fire(session: Session, schedule: ScheduleRow) -> JobRow:
    request = current_request(session, schedule)
    job = queue_job(session, request, submitted_by=f"{SUBMITTER} #{schedule.id}")
    schedule.last_job_id, schedule.last_fired_at, schedule.watching = job.id, now(), True
    return job


def _passes(db: Database, _: Settings) -> Passes:
    while True:
        due = col(ScheduleRow.enabled) & (ScheduleRow.next_firing_at <= now())
        ended = col(ScheduleRow.watching) & col(JobRow.finished_at).is_not(None)
        waiting = select(ScheduleRow.id).outerjoin(JobRow).where(or_(due, ended))
        with db.reading() as session:
            schedule_ids = session.exec(waiting).all()
        for schedule_id in schedule_ids:
            with db.writing() as session:
                # The second server to get this lock finds the next firing moved on.
                if schedule := session.get(ScheduleRow, schedule_id, with_for_update=True):
                    _report_and_fire(session, schedule)
        yield _SLEEP_S


def _report_and_fire(session: Session, schedule: ScheduleRow) -> None:
    job = session.get(JobRow, schedule.last_job_id) if schedule.last_job_id else None
    is_due = schedule.enabled and schedule.next_firing_at <= now()
    if is_due and schedule.watching and job is not None:
        # Or one testbed that is away would hold up the firings on all the others.
        fail_stranded_tasks(session, job.id)
    if schedule.watching and (job is None or job.finished_at is not None):
        schedule.watching = False
        if job is not None and job.status != "cancelled":
            error = (job.error or "no reason was given") if job.status == "failed" else None
            _report(session, schedule, error, job)
    if not is_due:
        return
    # Firings that were missed, or that come while the last job is unfinished, do not pile up.
    schedule.next_firing_at = next_firing(schedule.cron, schedule.timezone, now())
    if not schedule.watching:
        try:
            fire(session, schedule)
        except InvalidInputError as error:
            _report(session, schedule, f"its job was refused: {error}", None)


def _report(session: Session, schedule: ScheduleRow, error: str | None, job: JobRow | None) -> None:
    was_failing, schedule.error = schedule.error is not None, error
    if was_failing == (error is not None):
        return
    schedule.outages += error is not None
    alert = Alert(
        event="schedule.failed" if error else "schedule.recovered",
        subject=f"schedule {schedule.id} {schedule.outages}",
        title=f"The schedule {schedule.name} {'failed' if error else 'works again'}",
        text=error[:500] if error else "Its latest job ran to the end.",
        path=f"/jobs/{job.id}" if job else "/settings",
        content={
            "schedule": schedule.model_dump(include={"id", "name", "project", "cron"}),
            "job_id": job.id if job else None,
        },
    )
    if error is None:
        follow_up(session, alert)
        return
    failed = [task for task in tasks_of(session, job.id) if task.status == "failed"] if job else []
    # A task that nobody claimed has no testbed, and then every channel is told.
    known = all(task.testbed for task in failed)
    sizes = {task.testbed: ANY_SIZE for task in failed if known and task.testbed}
    raise_alert(session, alert, project=schedule.project, sizes=sizes)


FIRING = Loop("schedules", _passes, wake_on=(FINISHED_TOPIC,))
