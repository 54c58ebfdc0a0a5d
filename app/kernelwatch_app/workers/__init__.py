"""Workers: who has joined, on what hardware, and whether they are still there."""

from kernelwatch_app.workers.control import retire_testbed, set_paused
from kernelwatch_app.workers.presence import (
    QUEUE_TOPIC,
    RENEWALS_PER_LEASE,
    WORKER_CLEANUP,
    is_online,
    keep_online,
    known_workers,
    mark_seen,
    online,
    own_worker,
)
from kernelwatch_app.workers.registration import celery_queue, register, require_protocol
from kernelwatch_app.workers.tables import ModeChangeRow, WorkerRow
