"""Jobs that repeat on a cron line."""

from kernelwatch_app.schedules.firing import FIRING, fire
from kernelwatch_app.schedules.schedules import (
    Schedule,
    ScheduleEdit,
    ScheduleRequest,
    checked_job,
    create_schedule,
    edit_schedule,
    list_schedules,
    lock_schedule,
)
