from tests.support.counting import sqlite_steps, statements
from tests.support.runs import all_series, at, commit, get, post, result


def wide(count, **more):
    return [result(1, params={"n": n}, samples=[1.0], message="fine", **more) for n in range(count)]


def test_a_run_costs_the_same_statements_whatever_its_size(store):
    post(store, 1)
    counts = []
    for size in (2, 400):
        results = wide(size, operation=f"of-{size}")
        with statements(store) as seen:
            post(store, *results, commit=commit(f"first-{size}"))
            post(store, *results, commit=commit(f"second-{size}"))
        counts.append(len(seen))

    assert 0 < counts[0] == counts[1] <= 50


def test_a_page_costs_the_same_statements_whatever_its_size(store):
    run = post(store, *wide(61))
    for path in ("/series", f"/runs/{run['id']}/results"):
        counts = []
        for limit in (2, 60):
            with statements(store) as seen:
                get(store, path, project=store.project, limit=limit)
            counts.append(len(seen))

        assert 0 < counts[0] == counts[1] <= 5, path


def test_reading_and_posting_do_no_more_work_as_other_history_grows(server):
    def work():
        with statements(server) as seen:
            quiet = all_series(server, kernel="quiet")[0]
            all_series(server, q="mine", branch="main")
            get(server, f"/series/{quiet['id']}/history")
            get(server, f"/results/{all_series(server)[0]['latest']['result_id']}")
            post(server, *wide(5))
        return sqlite_steps(server, seen)

    post(server, *wide(5) * 40, result(1, "quiet"))
    short = work()
    post(server, *wide(5) * 1000, started_at=at(0))

    assert 0 < work() <= 1.1 * short
