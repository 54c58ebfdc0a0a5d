"""Deletes old raw samples. Their results, and everything worked out from them, stay."""

from datetime import timedelta

from sqlmodel import col, delete, select

from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import Database
from kernelwatch_app.foundation.loops import Loop, Passes
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.results import SamplesRow

_BATCH_ROWS = 500
PAUSE_S = 0.05
"""Between batches, in which other writers have their turn."""


def prune_batch(database: Database, keep_days: float) -> int:
    """How many results lost their samples. Call it until that is none."""
    old = select(SamplesRow.result_id).where(SamplesRow.stored_at < now() - timedelta(keep_days))
    batch = col(SamplesRow.result_id).in_(old.limit(_BATCH_ROWS))
    with database.writing() as session:
        return session.exec(delete(SamplesRow).where(batch)).rowcount


def _prune(database: Database, settings: Settings) -> Passes:
    while settings.keep_samples_days is not None:
        yield PAUSE_S if prune_batch(database, settings.keep_samples_days) else 3600


PRUNING = Loop("pruning", _prune)
