"""Runs and results as the server returns them."""

from pydantic import AwareDatetime

from kernelwatch.wire.diagnosis import Ceilings, ShareCaveat
from kernelwatch.wire.fields import WireModel
from kernelwatch.wire.results import Result, Status
from kernelwatch.wire.runs import Commit, Environment, Purpose


class StoredResult(Result):
    id: int
    series_id: int
    run_id: int
    testbed: str
    excluded: str | None = None
    """Why the point is left out of its trend."""
    share_caveat: ShareCaveat | None = None
    """Why `rates.share` cannot be taken as it reads."""


class StoredRun(WireModel):
    id: int
    project: str
    testbed: str
    method: str
    purpose: Purpose
    job_id: int | None
    """Null for a run that was posted or imported."""
    commit: Commit | None
    backfill: bool
    started_at: AwareDatetime
    received_at: AwareDatetime
    environment: Environment
    ceilings: Ceilings | None
    status_counts: dict[Status, int]
    """How many results of each status it brought."""
