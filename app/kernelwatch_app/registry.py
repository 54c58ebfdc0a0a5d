"""What each feature adds to the app. An entry is `module:name`, under `kernelwatch_app`."""

from importlib import import_module
from pkgutil import resolve_name

from fastapi import APIRouter
from sqlalchemy import MetaData
from sqlmodel import SQLModel

from kernelwatch_app.foundation.loops import Loop

_TABLES = [
    "foundation.tables",
    "access.tables",
    "projects.tables",
    "testbeds.tables",
    "results.tables",
    "workers.tables",
    "jobs.tables",
    "alerts.tables",
    "regressions.tables",
    "schedules.tables",
]

_ROUTERS = [
    "monitoring.routes:router",
    "dashboard.reference:router",
    "access.routes:router",
    "results.run_routes:router",
    "results.series_routes:router",
    "results.project_routes:router",
    "workers.routes:router",
    "jobs.routes:router",
    "jobs.worker_routes:router",
    "fleet.routes:router",
    "catalogue.routes:router",
    "imports.routes:router",
    "compare.routes:router",
    "compare.result_routes:router",
    "regressions.routes:router",
    "alerts.routes:router",
    "schedules.routes:router",
]

_LOOPS = [
    "foundation.relay:RELAY",
    "foundation.idempotency:KEY_EXPIRY",
    "results.removal:PURGE",
    "archive.pruning:PRUNING",
    "workers.presence:FORGETTING",
    "jobs.expiry:EXPIRY",
    "jobs.dispatch:POLL_WAKER",
    "jobs.dispatch:PUBLISHER",
    "regressions.detection:DETECTION",
    "alerts.courier:COURIER",
    "alerts.fleet:FLEET_WATCH",
    "schedules.firing:FIRING",
]


def all_tables() -> MetaData:
    for module in _TABLES:
        import_module(f"kernelwatch_app.{module}")
    return SQLModel.metadata


def all_routers() -> list[APIRouter]:
    return [resolve_name(f"kernelwatch_app.{entry}") for entry in _ROUTERS]


def all_loops() -> list[Loop]:
    return [resolve_name(f"kernelwatch_app.{entry}") for entry in _LOOPS]
