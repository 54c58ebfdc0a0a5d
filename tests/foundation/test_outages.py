import threading
from contextlib import closing, suppress

import pytest
from sqlalchemy import event, text

from kernelwatch_app.foundation.database import OUTAGES, Database, signal_after_commit
from kernelwatch_app.foundation.loops import Loop, running
from kernelwatch_app.foundation.schema import migrate
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.foundation.signal_relay import RELAY
from tests.support.programs import wait_until
from tests.support.runs import history, post, result


def test_with_postgres_down_a_write_gets_503_and_the_server_recovers(postgres, start_server):
    server = start_server(database_url=postgres.new_database())
    post(server, 1)

    postgres.crash()
    reply = server.api.post("/runs", json={"testbed": "bench", "results": [result(2)]})
    assert (reply.status_code, reply.headers["Retry-After"]) == (503, "2")
    probes = [server.api.get(f"{server.url}/{path}") for path in ("healthz", "readyz", "metrics")]
    assert [probe.status_code for probe in probes] == [200, 503, 200]
    assert "kernelwatch_database_up 0.0" in probes[2].text

    postgres.start()
    post(server, 3)
    assert history(server)["values"] == [1, 3]


def test_with_the_disk_full_a_write_gets_503_and_reading_goes_on(server):
    post(server, 1)

    # SQLite reports a file at its page limit exactly as it does a full disk.
    @event.listens_for(server.database.engine, "checkout")
    def leave_no_room(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")

    large = [result(2, samples=[2.0] * 50_000)]
    assert server.api.post("/runs", json={"testbed": "bench", "results": large}).status_code == 503
    assert history(server)["values"] == [1]


def test_with_postgres_read_only_a_write_gets_503_and_reading_goes_on(postgres, start_server):
    server = start_server(database_url=postgres.new_database())
    post(server, 1)

    @event.listens_for(server.database.engine, "checkout")
    def turn_read_only(connection, *_):
        connection.execute("SET default_transaction_read_only = on")
        connection.commit()

    reply = server.api.post("/runs", json={"testbed": "bench", "results": [result(2)]})
    assert reply.status_code == 503
    assert history(server)["values"] == [1]


def test_a_loop_starts_again_after_an_error_and_is_closed_at_the_end(tmp_path):
    events = []

    def rounds(*_):
        events.append("start")
        try:
            if len(events) == 1:
                raise RuntimeError("a fault")
            while True:
                yield 3600
        finally:
            events.append("end")

    settings = Settings(data=tmp_path)
    with running([Loop("flaky", rounds)], Database(settings), settings):
        wait_until(lambda: events.count("start") == 2)

    assert events == ["start", "end", "start", "end"]


def test_a_signal_follows_a_commit_and_never_a_rollback(tmp_path):
    database, heard = Database(Settings(data=tmp_path)), []

    with database.signals.subscribed(lambda: heard.append("work"), "work"):
        with suppress(ZeroDivisionError), database.writing() as session:
            signal_after_commit(session, "work")
            raise ZeroDivisionError
        with database.writing() as session:
            signal_after_commit(session, "work")
            assert heard == []

    assert heard == ["work"]


def test_a_commit_wakes_the_loops_of_another_server(postgres):
    settings, woken = Settings(database_url=postgres.new_database()), threading.Event()

    def rounds(*_):
        while True:
            yield 3600
            woken.set()

    def signal_arrives():
        with sender.writing() as session:
            signal_after_commit(session, "work")
        return woken.wait(0.2)

    with (
        closing(Database(settings)) as sender,
        closing(Database(settings)) as receiver,
    ):
        migrate(sender)
        sleeper = Loop("sleeper", rounds, wake_on=("work",))
        with running([RELAY], sender, settings), running([RELAY, sleeper], receiver, settings):
            assert wait_until(signal_arrives, "the signal")


def test_an_outage_as_streamed_rows_end_is_raised_and_logs_no_traceback(postgres, caplog):
    def stream(session):
        with session.execute(text("SELECT 1").execution_options(yield_per=10)):
            postgres.crash()
        session.execute(text("SELECT 1"))

    database = Database(Settings(database_url=postgres.new_database()))
    with pytest.raises(OUTAGES), closing(database), database.reading(snapshot=True) as session:
        stream(session)
    assert "Traceback" not in caplog.text
