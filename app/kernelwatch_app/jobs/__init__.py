"""Jobs, and the tasks and leases that carry them to workers. The rows are the truth."""

from kernelwatch_app.jobs.dispatch import POLL_WAKER, PUBLISHER, worker_topic
from kernelwatch_app.jobs.expiry import EXPIRY
from kernelwatch_app.jobs.heartbeats import take_heartbeat
from kernelwatch_app.jobs.leases import accept_report, claim_task, leave_fleet
from kernelwatch_app.jobs.lifecycle import FINISHED_TOPIC, cancel_job, job_topic, tasks_of
from kernelwatch_app.jobs.requests import request_of, variant_behind
from kernelwatch_app.jobs.roster import Roster
from kernelwatch_app.jobs.routing import parse_route
from kernelwatch_app.jobs.submission import purpose_of, queue_job, request_to_retry, require_room
from kernelwatch_app.jobs.tables import JobRow, TaskRow
from kernelwatch_app.jobs.views import describe_job, list_jobs, visible_job
from kernelwatch_app.jobs.waiting import busy_devices, lanes, lanes_open_to
