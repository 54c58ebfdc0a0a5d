"""Sends each project's summary once a week, to the channels that ask for it."""

from datetime import UTC, datetime, timedelta

from sqlmodel import select

from kernelwatch.reports.sections import page_of
from kernelwatch.reports.text import body_of, title_of
from kernelwatch.wire.summaries import Summary
from kernelwatch_app.access import VISITOR
from kernelwatch_app.alerts import DIGEST_TOPIC, Alert, awaiting_digest, send_to
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import Database
from kernelwatch_app.foundation.loops import Loop, Passes
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.summaries.summary import SummaryQuery, read_summary
from kernelwatch_app.testbeds import TestbedRow

_A_MONDAY_MORNING = datetime(2024, 1, 1, 7, tzinfo=UTC)
_WEEK = timedelta(weeks=1)
# A project that has stopped is said to have done so a few times, and then left in peace.
_MAX_IDLE = 4 * _WEEK
_SLEEP_S = 600


def _passes(database: Database, _: Settings) -> Passes:
    while True:
        week = (now() - _A_MONDAY_MORNING) // _WEEK
        with database.reading() as session:
            projects = session.exec(select(ProjectRow)).all()
        for project in projects:
            _send(database, project, week)
        yield _SLEEP_S


def _send(database: Database, project: ProjectRow, week: int) -> None:
    """A channel that is held to some testbeds gets a digest of each of them."""
    subject = f"digest {project.id} {week}"
    with database.reading(snapshot=True) as session:
        testbeds = session.exec(select(TestbedRow.name)).all()
        audiences = awaiting_digest(session, subject, project.name, testbeds)
        summaries = {
            testbed: read_summary(session, VISITOR, project, SummaryQuery(testbed=testbed))
            for testbed in audiences
        }
    if not summaries or any(summary.behind for summary in summaries.values()):
        return
    with database.writing() as session:
        for number, (testbed, summary) in enumerate(summaries.items()):
            if summary.newest_at and now() - summary.newest_at < _MAX_IDLE:
                send_to(session, _alert(summary, testbed, subject, number), audiences[testbed])


def _alert(summary: Summary, testbed: str | None, subject: str, number: int) -> Alert:
    return Alert(
        event="project.digest",
        subject=subject,
        title=title_of(summary) + (f" on {testbed}" if testbed else ""),
        text=body_of(summary),
        path=page_of(summary, testbed=testbed) if testbed else page_of(summary),
        content={"summary": summary.model_dump(mode="json")},
        round=number,
    )


DIGEST = Loop("digest", _passes, wake_on=(DIGEST_TOPIC,))
