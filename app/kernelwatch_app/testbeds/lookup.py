"""A testbed exists from the first time that it is named."""

from sqlmodel import Session, select

from kernelwatch_app.foundation.statements import insert_missing
from kernelwatch_app.testbeds.tables import TestbedRow


def ensure_testbed(session: Session, name: str) -> TestbedRow:
    named = select(TestbedRow).where(TestbedRow.name == name)
    if testbed := session.exec(named).first():
        return testbed
    insert_missing(session, TestbedRow, [TestbedRow(name=name).model_dump(exclude={"id"})])
    return session.exec(named).one()
