"""Behind PgBouncer in transaction mode, with fewer sessions than the server has connections."""

import io
import threading
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from sqlalchemy import text

from kernelwatch_app.archive.export import write_export
from kernelwatch_app.jobs.lifecycle import job_topic
from kernelwatch_app.registry import all_tables
from tests.support.pgbouncer import PgBouncer
from tests.support.programs import wait_until
from tests.support.runs import all_series, commit, get, history, post, result
from tests.support.stand_in import StandIn, submit


@pytest.fixture
def pooled_url(postgres):
    with PgBouncer(postgres) as pooler:
        yield pooler.before(postgres.new_database())


def test_posts_from_many_clients_all_arrive_and_a_slowdown_is_found(pooled_url, start_server):
    server = start_server(database_url=pooled_url)

    def post_history(kernel):
        for n in range(16):
            value = (1.0 if n < 10 else 2.0) + n % 3 / 1000
            post(server, result(value, kernel), commit=commit(f"{n:040x}", n))

    kernels = [f"kernel-{n}" for n in range(6)]
    with ThreadPoolExecutor(len(kernels)) as pool:
        list(pool.map(post_history, kernels))

    assert len(all_series(server)) == len(kernels)
    assert [history(server, kernel)["total"] for kernel in kernels] == [16] * len(kernels)
    wait_until(lambda: get(server, "/regressions")["items"], "the regression")
    assert write_export(server.database, all_tables(), io.BytesIO(), lambda *_: None) > 96
    assert [loop.name for loop in server.app.state.loops if loop.failures] == []


def test_each_transaction_has_its_settings_and_leaves_none_behind(pooled_url, start_server):
    database = start_server(database_url=pooled_url).database
    asked = "SELECT current_setting('jit'), current_setting('idle_in_transaction_session_timeout')"
    for transaction in (database.reading, database.writing) * 4:
        with transaction() as session:
            assert tuple(session.execute(text(asked)).one()) == ("off", "2min")
    with psycopg.connect(pooled_url, autocommit=True, prepare_threshold=None) as neighbour:
        for _ in range(8):
            assert neighbour.execute(asked).fetchone() == ("on", "0")


def test_what_happens_on_one_app_is_signalled_on_another(pooled_url, start_server):
    one, two = start_server(database_url=pooled_url), start_server(database_url=pooled_url)
    worker = StandIn(one).join()
    job_id, heard = submit(one), threading.Event()
    with two.database.signals.subscribed(heard.set, job_topic(job_id)):
        assert worker.work() == job_id
        assert heard.wait(60)
