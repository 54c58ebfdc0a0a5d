import io
import tracemalloc

from sqlalchemy import literal, select

from kernelwatch_app.archive.export import write_export
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.registry import all_tables
from kernelwatch_app.regressions import passes
from tests.alerts.watching import judged_together, regressions, steady, stepped
from tests.support.counting import sqlite_steps, statements
from tests.support.runs import all_series, at, commit, get, history, post, result
from tests.support.servers import ServerAtRest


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

    assert 0 < counts[0] == counts[1] <= 30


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
            get(server, "/facets")
            get(server, f"/series/{quiet['id']}/history")
            get(server, f"/results/{all_series(server)[0]['latest']['result_id']}")
            post(server, *wide(5))
        return sqlite_steps(server, seen)

    post(server, *wide(5) * 40, result(1, "quiet"))
    short = work()
    post(server, *wide(5) * 1000, started_at=at(0))

    assert 0 < work() <= 1.1 * short


def long_run(server, points, **run):
    """Many points for each of three series, in one request."""
    results = [result(value, kernel) for value in steady(points) for kernel in "abc"]
    return post(server, *results, **run)


def test_judging_and_comparing_do_no_more_work_as_their_own_history_grows(server, monkeypatch):
    monkeypatch.setattr(passes, "_WINDOW", 50)

    def work(number):
        regressions(server)
        with statements(server, thread="detection") as judging:
            long_run(server, 1, commit=commit(f"old{number}", 10 * number))
            long_run(server, 1, commit=commit(f"new{number}", 10 * number + 1))
            regressions(server)
        with statements(server) as comparing:
            get(server, "/compare", base=f"old{number}", head="main")
        points = {each[0]: each for each in judging if "FROM series JOIN results" in each[0]}
        # What is still queued for the trends is a matter of timing.
        comparing = [each for each in comparing if "trend_queue" not in each[0]]
        return sqlite_steps(server, points.values()), sqlite_steps(server, comparing)

    for second in range(55):
        long_run(server, 1, started_at=at(5 + second / 60))
    _, comparing_when_short = work(1)
    long_run(server, 200, started_at=at(1))
    judging_when_short, _ = work(2)
    long_run(server, 2000, started_at=at(2))
    judging, comparing = work(3)

    assert 0 < judging <= 1.1 * judging_when_short
    assert 0 < comparing <= 1.5 * comparing_when_short


def test_a_comparison_is_the_same_whether_or_not_detection_has_caught_up(store):
    def margins():
        rows = get(store, "/compare", base="old", head="new", project=store.project)["rows"]
        return [row["margin"] for row in rows]

    long_run(store, 60, started_at=at(0))
    long_run(store, 1, commit=commit("old", 1))
    with judged_together(store):
        post(store, *[result(value, "a") for value in steady(30, noise=0.05)], started_at=at(2))
        long_run(store, 1, commit=commit("new", 3))
        behind = margins()
    regressions(store)

    assert margins() == behind
    assert max(behind) > 5 * min(behind)


def test_lists_of_regressions_and_comparisons_cost_the_same_statements_whatever_their_size(server):
    counts = []
    for server.project, size in (("few", 1), ("many", 30)):
        for number, value in enumerate(stepped(6, 6)):
            results = [result(value, f"k{n}") for n in range(size)]
            post(server, *results, commit=commit(f"c{number}", number))
        (found,) = regressions(server, max_changes=1)
        assert (found["change_count"], len(found["changes"])) == (size, 1)
        with statements(server) as seen:
            get(server, "/regressions", project=server.project)
            get(server, "/compare", base="c5", head="c6", project=server.project)
        counts.append(len(seen))

    assert 0 < counts[0] == counts[1] <= 30


def test_a_history_of_2000_points_is_under_200_kb(server):
    post(server, *steady(2000), commit=commit("0123456789" * 4, 1))

    assert len(history(server)["values"]) == 2000
    assert len(server.api.get("/series/1/history").content) < 200_000


def test_an_export_holds_no_more_in_memory_as_the_database_grows(database_url, tmp_path):
    class Drain(io.RawIOBase):
        write = staticmethod(len)

    def peak_bytes(points):
        long_run(server, points)
        tracemalloc.start()
        write_export(server.database, all_tables(), Drain(), lambda *_: None)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    # tracemalloc counts every thread, so no background loop may run meanwhile.
    with ServerAtRest(tmp_path, database_url=database_url) as server:
        peak_bytes(200)  # The first export also compiles its statements.
        small = peak_bytes(1)

        assert peak_bytes(2000) < 1.5 * small


def test_a_list_of_any_text_is_one_parameter(store):
    texts = ['a"b', "c\\", "NULL", "{d,e}", " ", "", "\n", "\u00b5s"]
    with store.database.reading() as session:
        for each in [*texts, "d", "a"]:
            assert session.scalar(select(among(session, literal(each), texts))) == (each in texts)
