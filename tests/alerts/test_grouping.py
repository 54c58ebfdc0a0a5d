"""Changes that share a range are one regression and one alert."""

import threading
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import event

from tests.alerts.watching import (
    OPENED,
    add_channel,
    commit,
    events,
    post_history,
    regressions,
    sha,
    steady,
    stepped,
)
from tests.support.receivers import HttpReceiver
from tests.support.runs import post, result


def kernels(app):
    found = regressions(app)
    return [sorted(change["series"]["kernel"] for change in each["changes"]) for each in found]


def test_a_burst_that_slows_many_series_is_one_alert(app, hook):
    post_history(app, {f"k{number}": stepped(seed=number) for number in range(30)})
    assert [each["change_count"] for each in regressions(app)] == [30]
    assert events(app, hook) == [OPENED]


def test_a_change_that_is_detected_later_joins_in_silence(app, hook):
    post_history(
        app, {"quick": stepped(), "late": steady(12) + [result(None, status="skipped")] * 6}
    )
    assert kernels(app) == [["quick"]]
    post_history(app, {"late": steady(6, 1.3e-3)}, first=18)
    assert kernels(app) == [["late", "quick"]]
    assert regressions(app)[0]["range"]["bad"]["sha"] == sha(12)
    assert events(app, hook) == [OPENED]


def test_neighbouring_commits_are_two_regressions(app):
    post_history(app, {"a": stepped(12, 7), "b": stepped(13, 6)})
    assert sorted(kernels(app)) == [["a"], ["b"]]


def test_a_point_that_fits_neither_level_does_not_split_a_regression(app):
    post_history(app, {"a": stepped(12, 7), "b": [*steady(12), 5e-3, *steady(6, 1.2e-3)]})
    assert kernels(app) == [["a", "b"]]


def test_one_commit_on_two_testbeds_is_one_regression_and_the_next_commit_another(app):
    post_history(app, {"a": stepped(12, 7)}, testbed="h100")
    post_history(app, {"a": stepped(12, 7), "b": stepped(13, 6)}, testbed="orin")
    assert sorted(kernels(app)) == [["a", "a"], ["b"]]
    assert len(regressions(app, testbed="h100")) == 1


def test_with_no_commits_a_span_of_runs_groups_on_each_testbed(app):
    for value in stepped():
        for testbed, kernel in (("h100", "a"), ("h100", "b"), ("orin", "c")):
            post(app, result(value, kernel), testbed=testbed)
    assert sorted(kernels(app)) == [["a", "b"], ["c"]]


def test_with_no_commits_changes_a_run_or_two_apart_are_one_and_a_later_one_another(app):
    delays = {"a": 0, "b": 1, "c": 2, "d": 6}
    history = {name: stepped(8 + late, 9 - late) for name, late in delays.items()}
    post_history(app, history, commit=None)
    assert sorted(kernels(app)) == [["a", "b", "c"], ["d"]]


def test_a_noisy_series_that_seems_to_move_a_commit_early_does_not_split_a_regression(app):
    noisy = [1.0, 1.02, 0.98] * 4 + [1.1, 1.12, 1.08] * 3
    post_history(app, {"a": stepped(13, 8), "b": noisy})
    assert kernels(app) == [["a", "b"]]


def test_two_servers_on_one_database_alert_once(database_url, start_server):
    servers = [start_server(database_url=database_url) for _ in range(2)]
    for server in servers:
        server.project = "default"
    with HttpReceiver() as hook, ThreadPoolExecutor() as pool:
        hook.channel = add_channel(servers[0], hook.url)
        histories = [{f"{side}{each}": stepped(seed=each) for each in range(20)} for side in "ab"]
        list(pool.map(post_history, servers, histories))
        assert [each["change_count"] for each in regressions(servers[1])] == [40]
        assert events(servers[0], hook) == [OPENED]


def test_many_series_are_judged_in_a_few_queries(server):
    server.project, statements = "default", []
    history = {f"k{number}": steady(12) for number in range(150)}
    post_history(server, history)
    regressions(server)

    @event.listens_for(server.database.engine, "before_cursor_execute")
    def count(connection, cursor, statement, *_):
        if threading.current_thread().name == "detection" and "detection_queue" not in statement:
            statements.append(statement)

    post(server, *(result(None, kernel) for kernel in history), commit=commit(12))
    assert [each["change_count"] for each in regressions(server)] == [150]
    assert 0 < len(statements) < 100
