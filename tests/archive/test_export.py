import gzip
import io
import json
from contextlib import closing
from datetime import UTC, datetime

import pytest
from sqlalchemy import JSON, Boolean, DateTime, Float, Integer, LargeBinary, insert, select
from typer.testing import CliRunner

from kernelwatch import KernelwatchError
from kernelwatch.local_server import publish_address
from kernelwatch_app.archive.export import write_export
from kernelwatch_app.archive.restore import load_export
from kernelwatch_app.foundation.database import Database
from kernelwatch_app.foundation.schema import migrate
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.registry import all_tables
from kernelwatch_cli.main import app
from tests.release import RELEASES
from tests.release.test_stored_data import load_database
from tests.support.runs import all_series, commit, get, history, post, result

AWKWARD = {
    JSON: {"z": [1, 0.1 + 0.2, None], "a": "\u2028 \\ \t"},
    Boolean: True,
    DateTime: datetime(2026, 3, 1, 2, 3, 4, 567891, tzinfo=UTC),
    Float: 0.1 + 0.2,
    Integer: 7,
    LargeBinary: bytes(range(256)),
    object: "\\N tab\t line\r\n caf\u00e9 \U0001f680",
}


@pytest.fixture
def filled(tmp_path):
    """A row in every table of every feature, with a value in every column."""
    with closing(Database(Settings(data=tmp_path / "filled"))) as database:
        migrate(database)
        with database.writing() as session:
            for table in all_tables().sorted_tables:
                session.execute(insert(table).values({c.name: awkward(c) for c in table.c}))
        yield database


@pytest.fixture
def target(database_url):
    with closing(Database(Settings(database_url=database_url))) as database:
        yield database


def awkward(column):
    kind = getattr(column.type, "impl_instance", column.type)
    return next(value for base, value in AWKWARD.items() if isinstance(kind, base))


def exported(database):
    file = io.BytesIO()
    write_export(database, all_tables(), file, lambda *_: None)
    return file.getvalue()


def load(database, content, replace=False):
    load_export(database, all_tables(), io.BytesIO(content), lambda *_: None, replace=replace)


def rows(database):
    with database.reading() as session:
        return {t.name: repr(session.execute(select(t)).all()) for t in all_tables().sorted_tables}


def kernelwatch(*arguments, **variables):
    return CliRunner().invoke(app, list(map(str, arguments)), env=variables)


def test_every_column_of_every_table_arrives_unchanged(filled, target):
    load(target, exported(filled))

    assert rows(target) == rows(filled)
    there, here = (gzip.decompress(exported(each)).splitlines() for each in (target, filled))
    assert [row for row in there if row[:1] == b"["] == [row for row in here if row[:1] == b"["]


def test_a_refused_or_damaged_restore_changes_nothing(filled, target):
    content = exported(filled)
    load(target, content)
    lines = gzip.decompress(content).splitlines(keepends=True)
    newer = json.dumps({"kernelwatch_export": 1, "revision": "9999"}).encode()

    with pytest.raises(KernelwatchError, match="--replace"):
        load(target, content)
    for damaged, cause in [
        (b"name,value\n", "not a file that"),
        (content[:-4], "cut short"),
        (gzip.compress(b"".join(lines[:-1])), "cut short"),
        (gzip.compress(b"".join(lines[:-2] + lines[-1:])), "rows are missing"),
        (gzip.compress(b"".join(lines[:3] + lines[2:])), "damaged"),
        (gzip.compress(newer), "newer Kernelwatch"),
    ]:
        with pytest.raises(KernelwatchError, match=cause):
            load(target, damaged, replace=True)
    assert rows(target) == rows(filled)

    load(target, content, replace=True)
    assert rows(target) == rows(filled)


def test_a_running_sqlite_server_moves_to_postgres(server, start_server, postgres, tmp_path):
    token = server.new_token("read")
    post(server, result(0.5, samples=[0.4, 0.5]), commit=commit("a", 1), environment={"cuda": 13})
    deleted = post(server, 9)
    server.api.delete(f"/runs/{deleted['id']}").raise_for_status()
    file, url = tmp_path / "backup.jsonl.gz", postgres.new_database()

    assert kernelwatch("export", file, "--data", server.settings.data).exit_code == 0
    assert kernelwatch("restore", file, KERNELWATCH_DATABASE_URL=url).exit_code == 0

    moved = start_server(database_url=url)
    assert file.stat().st_mode & 0o077 == 0
    assert moved.http(token).get("/series").json()["items"] == all_series(server)
    path = f"/results/{history(server)['result_ids'][0]}"
    assert get(moved, path) == get(server, path)
    assert post(moved, 0.6)["id"] > deleted["id"]
    assert history(moved)["values"] == [0.5, 0.6]


def test_a_database_is_not_replaced_under_its_running_server(server, tmp_path):
    file, data = tmp_path / "backup.jsonl.gz", server.settings.data
    assert kernelwatch("export", file, "--data", data).exit_code == 0
    post(server, 0.5)

    with publish_address(data, server.url):
        done = kernelwatch("restore", file, "--data", data, "--replace")

    assert "stop it first" in str(done.exception)
    assert history(server)["values"] == [0.5]


def test_export_does_not_invent_a_database(tmp_path):
    done = kernelwatch("export", tmp_path / "out.gz", "--data", tmp_path / "mistyped")

    assert list(tmp_path.iterdir()) == []
    assert "there is no database" in str(done.exception)


def test_a_database_of_an_earlier_release_can_be_replaced(database_url):
    load_database(RELEASES[0], database_url)
    arguments = ["restore", str(RELEASES[0] / "export.jsonl.gz"), "--replace"]
    done = CliRunner().invoke(app, arguments, env={"KERNELWATCH_DATABASE_URL": database_url})
    assert done.exit_code == 0, done.exception
