import base64
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import redis
from sqlalchemy import event

from kernelwatch.wire.workers import CELERY_TASK
from kernelwatch_app.workers.tables import WorkerRow
from tests.support.programs import wait_until
from tests.support.stand_in import StandIn, job, submit

MORE_THAN_THE_SERVER_HAS_THREADS = 60


def polling(server, worker):
    """A poll that has begun holds its worker online for longer than a lease."""
    with server.database.reading() as session:
        row = session.get(WorkerRow, worker.id)
    return (row.online_until - row.last_seen_at).total_seconds() > 80


def test_many_long_polls_hold_no_thread_or_connection_and_only_the_right_one_wakes(server):
    workers = [StandIn(server, f"t{n}").join() for n in range(MORE_THAN_THE_SERVER_HAS_THREADS)]
    with ThreadPoolExecutor(len(workers)) as pool:
        polls = [pool.submit(worker.poll, 30) for worker in workers]
        wait_until(lambda: all(polling(server, worker) for worker in workers), "every poll")
        wait_until(lambda: server.database.engine.pool.checkedout() == 0, "idle connections")
        task_id = job(server, submit(server, testbeds=["t7"]))["tasks"][0]["id"]
        assert polls[7].result() == task_id
        assert sum(poll.done() for poll in polls) == 1
        for worker in workers:
            worker.leave()


def test_long_polls_on_one_app_wake_for_what_happens_on_another(start_server, postgres):
    url = postgres.new_database()
    one, two = start_server(database_url=url), start_server(database_url=url)
    worker = StandIn(one).join()
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(worker.poll, 30)
        witness = StandIn(two, "elsewhere").join()
        witness_poll = pool.submit(witness.poll, 30)
        wait_until(lambda: polling(one, worker) and polling(two, witness), "the polls")
        job_id = submit(two, testbeds=["a"])
        assert poll.result() is not None
        assert not witness_poll.done()
        witness.leave()

        path, version = f"/jobs/{job_id}", job(two, job_id)["version"]
        change = pool.submit(two.api.get, path, params={"after": version, "wait_s": 50})
        end = pool.submit(two.api.get, path, params={"wait_s": 50})
        worker.claim()
        assert change.result().json()["status"] == "running"
        worker.report()
        assert end.result().json()["status"] == "succeeded"


def test_a_task_is_published_to_its_idle_worker_and_again_when_redis_lost_it(
    start_server, redis_server
):
    server = start_server(broker_url=redis_server.url)
    idle, unsuited = StandIn(server).join(), StandIn(server, "b").join()
    task_id = job(server, submit(server, testbeds=["a"]))["tasks"][0]["id"]
    for _ in range(2):
        with redis.Redis.from_url(redis_server.url) as broker:
            message = json.loads(
                wait_until(lambda: broker.rpop(idle.welcome["queue"]), "a message")
            )
            assert broker.llen(unsuited.welcome["queue"]) == 0
        assert message["headers"]["task"] == CELERY_TASK
        assert json.loads(base64.b64decode(message["body"]))[0] == [task_id]
        redis_server.stop()
        redis_server.start()


def test_messages_do_not_pile_up_for_a_worker_that_reads_none(start_server, redis_server):
    server = start_server(broker_url=redis_server.url)
    deaf, witness = StandIn(server).join(), StandIn(server, "b").join()
    with redis.Redis.from_url(redis_server.url) as broker:
        for _ in range(3):
            submit(server, testbeds=["a"])
            submit(server, testbeds=["b"])
            wait_until(lambda: broker.rpop(witness.welcome["queue"]), "a message")
            assert all([deaf.work(), witness.work()])
        assert broker.llen(deaf.welcome["queue"]) == 1


def test_jobs_run_while_redis_is_frozen(start_server, redis_server):
    server = start_server(broker_url=redis_server.url)
    worker = StandIn(server).join()
    redis_server.freeze()
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(worker.poll, 30)
        wait_until(lambda: polling(server, worker), "the poll")
        job_id = submit(server)
        assert poll.result() is not None
    assert worker.work() == job_id


def test_a_longer_queue_and_more_workers_cost_no_more_queries(server):
    def queries():
        statements = []

        def note(_connection, _cursor, statement, *_):
            if threading.current_thread().name.startswith("AnyIO"):
                statements.append(statement)

        event.listen(server.database.engine, "before_cursor_execute", note)
        for path in ("/jobs", "/jobs/1", "/testbeds"):
            server.api.get(path).raise_for_status()
        event.remove(server.database.engine, "before_cursor_execute", note)
        return len(statements)

    counts = []
    for numbers in (range(2), range(2, 20)):
        for number in numbers:
            StandIn(server, f"t{number}").join()
            submit(server, testbeds=[f"t{number}"])
        counts.append(queries())
    assert 0 < counts[0] == counts[1]
