"""Hardware is identity: a testbed keeps the model of the first device that served it."""

from sqlmodel import Session, select

from kernelwatch.wire.devices import Device
from kernelwatch_app.foundation.database import lock
from kernelwatch_app.foundation.errors import ConflictError
from kernelwatch_app.testbeds.lookup import ensure_testbed
from kernelwatch_app.testbeds.tables import TestbedRow


def admit_device(session: Session, name: str, device: Device, *, pooled: bool) -> TestbedRow:
    lock(session, f"testbed {name}")
    testbed = ensure_testbed(session, name)
    if testbed.model not in (None, device.model):
        raise ConflictError(
            f"testbed: {name!r} holds results of the model {testbed.model!r}, and this device is"
            f" {device.model!r}; give it another name with --testbed",
            field="testbed",
        )
    testbed.backend, testbed.model = device.backend, device.model
    if not pooled:
        testbed.device_uuid = device.uuid
    return testbed


def other_modes(session: Session, testbed: TestbedRow) -> list[str]:
    """The names that the one GPU of this testbed has had in other power modes."""
    same_gpu = TestbedRow.device_uuid == testbed.device_uuid
    return list(session.exec(select(TestbedRow.name).where(same_gpu, TestbedRow.id != testbed.id)))
