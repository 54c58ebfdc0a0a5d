"""The tables and background loops of every feature."""

from sqlalchemy import MetaData
from sqlmodel import SQLModel

from kernelwatch_app import (
    alerts,
    archive,
    bisections,
    imports,  # noqa: F401  (for its tables)
    jobs,
    regressions,
    repositories,
    results,
    schedules,
    summaries,
    workers,
)
from kernelwatch_app.foundation.idempotency import KEY_EXPIRY
from kernelwatch_app.foundation.signal_relay import RELAY

LOOPS = (
    RELAY,
    KEY_EXPIRY,
    results.PURGE,
    results.TRENDS,
    archive.PRUNING,
    workers.WORKER_CLEANUP,
    jobs.EXPIRY,
    jobs.POLL_WAKER,
    jobs.PUBLISHER,
    regressions.DETECTION,
    alerts.DELIVERY,
    alerts.WORKER_ALERTS,
    schedules.FIRING,
    summaries.DIGEST,
    summaries.WARMING,
    repositories.POLLING,
    bisections.BISECTING,
)


def all_tables() -> MetaData:
    """Importing the features above has defined them."""
    return SQLModel.metadata
