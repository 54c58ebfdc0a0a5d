"""Post histories, let detection catch up, and read what it made of them."""

import hashlib
import random
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pytest
from sqlmodel import delete

from kernelwatch_app.foundation.database import lock
from kernelwatch_app.regressions.tables import DetectorRow
from tests.support.programs import wait_until
from tests.support.runs import get, post, result

START = datetime.now(UTC) - timedelta(hours=12)
OPENED, ESCALATED = "regression.opened", "regression.escalated"
CLOSED, REOPENED = "regression.closed", "regression.reopened"
WORSENED = "regression.worsened"

on_both = pytest.mark.parametrize("app", ["sqlite", "postgres"], indirect=True)


def sha(number):
    return hashlib.sha1(str(number).encode()).hexdigest()


def commit(number, **more):
    return {
        "sha": sha(number),
        "branch": "main",
        "time": (START + timedelta(minutes=number)).isoformat(),
        "subject": f"Commit {number}",
    } | more


def steady(count, level=1e-3, noise=0.002, seed=0):
    chance = random.Random(seed)
    return [level * (1 + chance.gauss(0, noise)) for _ in range(count)]


def stepped(before=12, after=6, by=0.2, seed=0):
    return steady(before, seed=seed) + steady(after, 1e-3 * (1 + by), seed=seed + 1)


def post_history(server, values, first=0, **run):
    """A run for each commit. `values` is one kernel's list, or a list by kernel."""
    columns = values if isinstance(values, dict) else {"mine": values}
    for number, row in enumerate(zip(*columns.values(), strict=True), first):
        results = [
            each | {"kernel": kernel} if isinstance(each, dict) else result(each, kernel)
            for kernel, each in zip(columns, row, strict=True)
        ]
        post(server, *results, **{"commit": commit(number)} | run)


def is_caught_up(server):
    time.sleep(0.2)  # Detection waits for a lull, and polling meanwhile only costs CPU.
    return not any(get(server, "/detection").values())


def regressions(server, **filters):
    """Once every run is judged. Oldest first."""
    wait_until(lambda: is_caught_up(server), "detection to catch up")
    return get(server, "/regressions", **{"project": server.project} | filters)["items"][::-1]


def states(server):
    return [each["state"] for each in regressions(server)]


def triage(server, state):
    """Of the project's one regression."""
    (found,) = regressions(server)
    server.api.patch(f"/regressions/{found['id']}", json={"state": state}).raise_for_status()


def add_rule(server, **rule):
    body = {"project": server.project} | rule
    return server.api.post("/rules", json=body).raise_for_status().json()


@contextmanager
def judged_together(server):
    """Another server seems to be detecting, so that what is posted meanwhile waits."""
    regressions(server)
    with server.database.writing() as session:
        lock(session, "detection")
        session.exec(delete(DetectorRow))
        session.add(DetectorRow(process_name="other", until=datetime.now(UTC) + timedelta(hours=1)))
    try:
        yield
    finally:
        with server.database.writing() as session:
            session.exec(delete(DetectorRow))


def add_channel(server, url, **more):
    body = {"name": "hook", "url": url, "projects": [server.project]} | more
    return server.api.post("/channels", json=body).raise_for_status().json()


def events(server, hook):
    """All that the channel is going to be sent of what has been posted."""
    regressions(server)
    pending = {"channel_id": hook.channel["id"], "state": "pending"}
    wait_until(lambda: not get(server, "/deliveries", **pending)["items"], "the outbox to empty")
    return hook.events()
