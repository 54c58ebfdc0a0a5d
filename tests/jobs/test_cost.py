"""What a large fleet and a long queue cost, in statements and in routes tried on workers."""

from unittest import mock

from hypothesis import given, settings
from hypothesis import strategies as st

from kernelwatch import JobRequest
from kernelwatch_app.jobs.placement.constraints import Constraints
from kernelwatch_app.jobs.placement.worker_index import WorkerIndex
from kernelwatch_app.jobs.queue.submission import queue_job
from kernelwatch_app.workers.tables import WorkerRow
from tests.support.counting import statements
from tests.support.stand_in import GEMV, StandIn, items, job, submit


def grow(server, first, last):
    """Each new testbed gets a worker, a task that it runs, and ten that wait for it."""
    names = [f"testbed-{number}" for number in range(first, last)]
    workers = [StandIn(server, name).join() for name in names]
    with server.database.writing() as session:
        for name in names * 11:
            queue_job(session, JobRequest(**GEMV, testbeds=[name]), submitted_by="admin")
    assert all(worker.claim() for worker in workers)
    return workers


def test_no_request_costs_more_statements_with_a_hundred_workers_and_a_thousand_jobs(start_server):
    server = start_server(lease_seconds=3600)
    busy, _ = grow(server, 0, 2)
    idle = StandIn(server, "idle").join()
    requests = {
        "jobs": lambda: items(server, "/jobs"),
        "job": lambda: job(server, 20),
        "testbeds": lambda: items(server, "/testbeds"),
        "submit": lambda: submit(server, testbeds=["testbed-0"]),
        "poll": idle.poll,
        "claim": idle.claim,
        "heartbeat": busy.heartbeat,
    }

    def counts():
        found = {}
        for name, request in requests.items():
            with statements(server) as seen:
                request()
            found[name] = len(seen)
        return found

    busy.heartbeat()  # The first has news.
    few = counts()
    grow(server, 2, 100)
    assert counts() == few
    assert all(0 < count <= 12 for count in few.values()), few
    assert [each["queued_tasks"] for each in items(server, "/testbeds")[-2:]] == [10, 10]
    assert items(server, "/jobs")[0]["tasks"][0]["queue_position"] == 12

    with mock.patch.object(
        Constraints, "suits", autospec=True, side_effect=Constraints.suits
    ) as suits:
        items(server, "/jobs")
        items(server, "/testbeds")
    assert suits.call_count < 100 * 100 / 10


def test_a_heartbeat_with_no_news_writes_nothing_while_its_lease_is_fresh(start_server):
    server = start_server(lease_seconds=3600)
    (worker,) = grow(server, 0, 1)
    assert worker.heartbeat() == 204

    def writes(**news):
        with statements(server) as seen:
            assert worker.heartbeat(**news) == 204
        return sum(statement.startswith("UPDATE tasks") for statement, _ in seen)

    assert (writes(), writes(log="Compiled.")) == (0, 1)


NAMES = st.sampled_from(["a", "b", "c", "site=lab"])
WORKERS = st.builds(
    lambda **fields: WorkerRow(backend="cuda", allow_host_code=False, **fields),
    testbed=NAMES,
    other_modes=st.lists(NAMES, max_size=2),
    labels=st.sampled_from([{}, {"site": "lab"}]),
)
ROUTES = st.builds(
    lambda **fields: Constraints(project="default", backends=("cuda",), host_code=False, **fields),
    selectors=st.lists(NAMES, max_size=2).map(tuple),
    testbed=st.none() | NAMES,
    follows_gpu=st.booleans(),
)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(WORKERS, max_size=5), ROUTES)
def test_looking_workers_up_by_name_finds_those_that_trying_each_would(workers, route):
    assert WorkerIndex(workers).suited_to(route) == list(filter(route.suits, workers))
