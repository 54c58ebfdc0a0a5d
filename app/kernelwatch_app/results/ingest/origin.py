"""The project, testbed and environment of a run that arrives: one statement, if all are known."""

from sqlalchemy import bindparam, exists, true
from sqlmodel import Session, col, select

from kernelwatch.wire.runs import Run
from kernelwatch_app.foundation.statements import insert_missing
from kernelwatch_app.projects import PROJECT_LOCK, ProjectRow, lock_project_named
from kernelwatch_app.results.environments import hash_of
from kernelwatch_app.results.tables import EnvironmentRow
from kernelwatch_app.testbeds import TestbedRow, ensure_testbed

_KNOWN = (
    select(ProjectRow, TestbedRow)
    .join(TestbedRow, true())
    .where(ProjectRow.name == bindparam("project"), TestbedRow.name == bindparam("testbed"))
    .where(exists().where(col(EnvironmentRow.hash) == bindparam("hash")))
    .with_for_update(**PROJECT_LOCK)
    .execution_options(populate_existing=True)
)


def lock_origin(session: Session, run: Run) -> tuple[ProjectRow, TestbedRow, str]:
    """Makes what is missing, and takes the project's lock. The last is the environment's hash."""
    content_hash = hash_of(run.environment)
    names = {"project": run.project, "testbed": run.testbed, "hash": content_hash}
    if known := session.exec(_KNOWN, params=names).first():
        return *known, content_hash
    project, testbed = (
        lock_project_named(session, run.project),
        ensure_testbed(session, run.testbed),
    )
    insert_missing(session, EnvironmentRow, [{"hash": content_hash, "content": run.environment}])
    return project, testbed, content_hash
