"""What an earlier release stored still opens, says the same, and goes on."""

import gzip
import hmac
import json
import sqlite3
from base64 import b64encode
from collections import Counter
from contextlib import closing

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, make_url, select, text
from typer.testing import CliRunner

from kernelwatch_app.registry import all_tables
from kernelwatch_cli.main import app
from tests.alerts.watching import is_caught_up
from tests.release import RELEASES, story
from tests.release.answers import losses
from tests.support.programs import wait_until
from tests.support.receivers import HttpReceiver
from tests.support.runs import all_series, get, history, post, result
from tests.support.servers import ServerAtRest
from tests.support.stand_in import StandIn, items, job

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def load_database(release, url):
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(make_url(url).database)) as connection:
            connection.executescript((release / "sqlite.sql").read_text(encoding="utf-8"))
    else:
        with psycopg.connect(url) as connection:
            connection.execute((release / "postgres.sql").read_text(encoding="utf-8"))


def restore_export(release, url):
    arguments = ["restore", str(release / "export.jsonl.gz")]
    done = CliRunner().invoke(app, arguments, env={"KERNELWATCH_DATABASE_URL": url})
    assert done.exit_code == 0, done.exception


def rows_by_table(release):
    counts = Counter()
    lines = gzip.decompress((release / "export.jsonl.gz").read_bytes()).splitlines()
    for line in map(json.loads, lines):
        if isinstance(line, dict):
            table = line.get("table")
        counts[table] += isinstance(line, list)
    del counts[None]
    return counts


def lost_from(release, server):
    answers = json.loads((release / "answers.json").read_bytes())
    found = list(losses(answers, {path: server.api.get(path).json() for path in answers}))
    tables = all_tables().tables
    with server.database.reading() as session:
        return found + [
            f"{name} has lost rows"
            for name, count in rows_by_table(release).items()
            if name in tables
            and session.scalar(select(func.count()).select_from(tables[name])) < count
        ]


def test_every_table_has_rows(release):
    # These have a row only while a server is judging, or has news for the other servers.
    transient, counts = {"detector", "signals"}, rows_by_table(release)
    assert {name for name, count in counts.items() if not count} == transient & counts.keys()


@pytest.mark.parametrize("load", [load_database, restore_export])
def test_it_opens_whole_and_answers_as_it_did(release, load, database_url, tmp_path):
    load(release, database_url)
    with ServerAtRest(tmp_path, database_url=database_url) as server:
        with server.database.engine.connect() as connection:
            assert compare_metadata(MigrationContext.configure(connection), all_tables()) == []
        assert lost_from(release, server) == []


def test_a_migration_that_damaged_it_would_be_noticed(release, tmp_path):
    url = f"sqlite:///{tmp_path / 'frozen.db'}"
    load_database(release, url)
    with ServerAtRest(tmp_path, database_url=url) as server:
        with server.database.writing() as session:
            session.execute(text("UPDATE results SET value = value * 1.000001 WHERE id = 2"))
            session.execute(text("DELETE FROM idempotency_keys"))
        found = lost_from(release, server)
    assert "idempotency_keys has lost rows" in found
    assert any(loss.startswith("./runs/2/results.items[0].value was") for loss in found)


def test_work_goes_on_where_it_stopped(release, database_url, tmp_path, start_server):
    load_database(release, database_url)
    with HttpReceiver() as hook:
        with ServerAtRest(tmp_path, database_url=database_url) as server:
            server.api.patch("/channels/1", json={"url": hook.url}).raise_for_status()
        server = start_server(database_url=database_url)
        server.api.post("/deliveries/1/retry").raise_for_status()
        sent = wait_until(lambda: hook.requests, "the delivery")[0]
        signed = f"{sent.headers['webhook-id']}.{sent.headers['webhook-timestamp']}.".encode()
        digest = hmac.digest(story.SIGNING_SECRET.encode(), signed + sent.body, "sha256")
        assert sent.headers["webhook-signature"] == f"v1,{b64encode(digest).decode()}"

        runs, series = items(server, "/runs"), all_series(server)
        again = server.http(story.TOKEN).post("/imports", **story.FILE).raise_for_status()
        server.api.post("/runs", json=story.KEYED_RUN, headers=story.KEY).raise_for_status()
        assert (again.json()["already_stored"], items(server, "/runs")) == (1, runs)

        post(server, result(5e-3, "old-name"))
        worker = StandIn(server, "h100", allow_host_code=True, protocol=1).join()
        measured = [story.GEMV_RESULT | {"value": 7.2e-6, "status": "ok"}]
        job_id = worker.work({"testbed": "h100", "method": "stand-in", "results": measured})
        assert job(server, job_id)["status"] == "succeeded"
        assert job(server, worker.claim())["project"] == "every-key"
        assert [each["id"] for each in all_series(server)] == [each["id"] for each in series]
        assert (history(server, "new-name")["total"], history(server)["total"]) == (5, 7)

        wait_until(lambda: is_caught_up(server), "detection")
        states = [each["state"] for each in get(server, "/regressions", project="default")["items"]]
        assert (states, hook.alerts("regression.opened")) == (["fixed", "acknowledged"], [])
