"""A worker joins, or says that something about it has changed."""

import hashlib
import logging
from datetime import timedelta

from sqlmodel import Session, col, select

from kernelwatch.wire.workers import PROTOCOL, Registration, Welcome
from kernelwatch_app.access import Caller
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import lock, signal_after_commit
from kernelwatch_app.foundation.errors import ConflictError
from kernelwatch_app.testbeds import admit_device, other_modes
from kernelwatch_app.workers.presence import QUEUE_TOPIC, require_own
from kernelwatch_app.workers.tables import ModeChangeRow, WorkerRow

_log = logging.getLogger(__name__)


def require_protocol(spoken: int) -> None:
    """Boards are seldom upgraded, so a server goes on speaking every earlier version."""
    if spoken > PROTOCOL:
        raise ConflictError(
            f"protocol: the worker speaks version {spoken} and the server version {PROTOCOL};"
            " upgrade Kernelwatch on the server",
            field="protocol",
        )


def celery_queue(device_key: str) -> str:
    """One for each device and not for each process, so that restarts leave nothing in Redis."""
    return f"kernelwatch.{hashlib.sha256(device_key.encode()).hexdigest()[:16]}"


def register(session: Session, caller: Caller, joining: Registration, lease_s: float) -> Welcome:
    device_key = _device_key(joining)
    lock(session, f"joining {device_key}")
    if known := session.get(WorkerRow, joining.id):
        require_own(caller, known)
    testbed = admit_device(session, joining.testbed, joining.device, pooled=joining.pooled)
    on_device = select(WorkerRow).filter_by(device_key=device_key)
    latest = session.exec(on_device.order_by(col(WorkerRow.last_seen_at).desc())).first()
    if latest is not None:
        _note_mode_change(session, latest, joining)
    session.merge(
        WorkerRow(
            id=joining.id,
            token_hash=str(caller.token_hash),
            project=caller.project,
            testbed_id=testbed.id,
            testbed=testbed.name,
            other_modes=[] if joining.pooled else other_modes(session, testbed),
            backend=joining.device.backend,
            device_key=device_key,
            device=joining.device.model_dump(),
            host=joining.host,
            version=joining.version,
            labels=_labels(joining),
            allow_host_code=joining.allow_host_code,
            environment=joining.environment,
            problem=joining.problem,
            paused=latest is not None and latest.paused,
            last_seen_at=now(),
            online_until=now() + timedelta(seconds=lease_s),
            left_at=None,
        )
    )
    if known is None:
        _log.info("a worker on %r joined testbed %r", joining.host, testbed.name)
    signal_after_commit(session, QUEUE_TOPIC)
    return Welcome(queue=celery_queue(device_key), lease_s=lease_s)


def _device_key(joining: Registration) -> str:
    """A GPU is never shared. A processor can be divided among testbeds, as by CPU affinity."""
    device = joining.device
    return device.uuid if device.backend == "cuda" else f"{device.uuid} {joining.testbed}"


def _labels(joining: Registration) -> dict[str, str]:
    device = joining.device
    facts = {
        "backend": device.backend,
        "arch": f"sm_{device.sm}" if device.sm else None,
        "model": device.model,
        "host": joining.host,
        "power_mode": device.power_mode,
    }
    return {name: value for name, value in facts.items() if value} | joining.labels


def _note_mode_change(session: Session, before: WorkerRow, joining: Registration) -> None:
    if before.device["power_mode"] != joining.device.power_mode:
        change = ModeChangeRow(
            from_testbed=before.testbed,
            to_testbed=joining.testbed,
            from_mode=before.device["power_mode"],
            to_mode=joining.device.power_mode,
        )
        session.add(change)
        _log.warning("%r", change.sentence)
