"""Jobs, and the tasks and leases that carry them to workers. The rows are the truth."""

from kernelwatch_app.jobs.leases.claims import accept_report, claim_task, leave_fleet
from kernelwatch_app.jobs.leases.expiry import EXPIRY, fail_stranded_tasks
from kernelwatch_app.jobs.leases.heartbeats import take_heartbeat
from kernelwatch_app.jobs.lifecycle import FINISHED_TOPIC, cancel_job, job_topic, tasks_of
from kernelwatch_app.jobs.placement.constraints import parse_constraints
from kernelwatch_app.jobs.placement.worker_index import WorkerIndex
from kernelwatch_app.jobs.queue.contents import busy_workers, groups_open_to, task_groups
from kernelwatch_app.jobs.queue.dispatch import POLL_WAKER, PUBLISHER, worker_topic
from kernelwatch_app.jobs.queue.stored_requests import request_of, variant_of_run
from kernelwatch_app.jobs.queue.submission import (
    purpose_of,
    queue_job,
    request_to_retry,
    require_room,
)
from kernelwatch_app.jobs.replies import describe_job, list_jobs, visible_job
from kernelwatch_app.jobs.tables import JobRow, TaskRow
