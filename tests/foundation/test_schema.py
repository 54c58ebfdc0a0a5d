import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text
from sqlmodel import select

from kernelwatch import KernelwatchError
from kernelwatch_app.foundation.database import Database
from kernelwatch_app.foundation.schema import migrate
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.foundation.statements import insert_rows
from kernelwatch_app.registry import all_tables
from kernelwatch_app.results import DetectionQueueRow

MIGRATE_WHEN_TOLD = """
import sys
from kernelwatch_app.foundation.schema import Database, migrate
from kernelwatch_app.foundation.settings import Settings
print(flush=True)
sys.stdin.read()
migrate(Database(Settings(database_url=sys.argv[1])))
"""


@pytest.fixture
def database(database_url):
    with closing(Database(Settings(database_url=database_url))) as opened:
        yield opened


def test_the_migrations_make_exactly_the_models_tables(database):
    migrate(database)

    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), all_tables()) == []


def test_servers_that_start_together_migrate_once(database_url):
    # Processes, since Alembic keeps its state in a module. Each waits for the word to go.
    command = [sys.executable, "-c", MIGRATE_WHEN_TOLD, database_url]
    racers = [
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in "ab"
    ]
    for racer in racers:
        racer.stdout.readline()
    for racer in racers:
        racer.stdin.close()

    assert [racer.wait() for racer in racers] == [0, 0]


def test_a_database_of_a_newer_version_is_refused(database):
    migrate(database)
    with database.writing() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))

    with pytest.raises(KernelwatchError, match="newer Kernelwatch"):
        migrate(database)


def test_a_database_that_cannot_be_used_is_named_without_its_password(postgres):
    url = postgres.url("absent").replace("kernelwatch@", "kernelwatch:hunter2@")

    with pytest.raises(KernelwatchError, match="absent") as refusal:
        migrate(Database(Settings(database_url=url)))
    assert "hunter2" not in str(refusal.value)


def test_rows_are_stored_by_column_name_whatever_the_order_of_their_keys(database):
    migrate(database)
    rows = [{"series_ids": [1], "run_id": 2}, {"run_id": 4, "series_ids": [3]}]
    with database.writing() as session:
        insert_rows(session, DetectionQueueRow, rows)
        stored = session.exec(select(DetectionQueueRow.series_ids, DetectionQueueRow.run_id)).all()
    assert sorted(map(tuple, stored)) == [([1], 2), ([3], 4)]
