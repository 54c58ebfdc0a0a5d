"""Posted series: what counts as a regression, and what alerts."""

import pytest

from kernelwatch_app.regressions import passes
from tests.alerts.watching import (
    CLOSED,
    OPENED,
    commit,
    events,
    on_both,
    post_history,
    regressions,
    sha,
    states,
    steady,
    stepped,
)
from tests.support.runs import all_series, get, post, result


def changes(app, kernel="mine"):
    regressions(app)
    (series,) = all_series(app, kernel=kernel)
    return get(app, f"/series/{series['id']}/changes")["changes"]


@on_both
def test_a_step_opens_one_regression_and_its_return_closes_it(app, hook):
    post_history(app, stepped())
    (opened,) = regressions(app)
    assert (opened["state"], opened["cause"]) == ("open", "unknown")
    assert (opened["range"]["good"]["sha"], opened["range"]["bad"]["sha"]) == (sha(11), sha(12))
    assert opened["changes"][0]["effect"] == pytest.approx(0.2, abs=0.01)

    post_history(app, steady(8), first=18)
    (closed,) = regressions(app)
    assert (closed["id"], closed["state"]) == (opened["id"], "fixed")
    assert sha(18)[:10] in get(app, f"/regressions/{closed['id']}")["triage"][-1]["note"]
    assert events(app, hook) == [OPENED, CLOSED]


def test_a_slowdown_that_is_undone_within_a_few_runs_closes_as_fixed(app, hook):
    post_history(app, steady(30) + steady(3, 2e-3))
    assert states(app) == ["open"]
    for number, value in enumerate(steady(5), 33):
        post_history(app, [value], first=number)
        found = regressions(app)
    assert [each["state"] for each in found] == ["fixed"]
    assert events(app, hook) == [OPENED, CLOSED]


def test_an_alert_names_the_case_the_numbers_the_commits_and_the_page(app, hook):
    case = {"operation": "softmax", "params": {"rows": 512}, "unit": "us"}
    post_history(app, [result(value, **case) for value in [500] * 12 + [600] * 6])
    events(app, hook)
    (alert,) = hook.alerts()
    assert alert["title"] == "softmax/mine is 20.0% slower on bench"
    assert alert["message"].splitlines() == [
        "softmax/mine rows=512: 500 µs to 600 µs (+20.0%)",
        f"Commits: {sha(11)[:10]}..{sha(12)[:10]} (Commit 12)",
        "Cause: unknown. Found by statistics alone.",
    ]
    assert alert["url"] == f"{app.url}/regressions/{alert['regression']['id']}"


def test_direction_decides_what_is_worse_and_improvements_are_only_recorded(app, hook):
    def rates(by, direction):
        return [result(value, unit="img/s", direction=direction) for value in stepped(by=by)]

    history = {"faster": stepped(by=-0.2), "more": rates(0.2, "higher"), "any": rates(0.2, None)}
    post_history(app, history)
    assert events(app, hook) == []
    assert [each["worse"] for kernel in history for each in changes(app, kernel)] == [False] * 3

    post_history(app, {"fewer": rates(-0.2, "higher")})
    assert [each["title"].partition("% ")[2] for each in regressions(app)] == ["lower on bench"]


@pytest.mark.parametrize("difference", [{"branch": "topic"}, {"branch": None}, {"dirty": True}])
def test_other_branches_and_dirty_trees_open_nothing(app, difference):
    post_history(app, steady(12))
    for number in range(12, 18):
        post(app, 2e-3, commit=commit(number, **difference))
    assert regressions(app) == []


def test_a_backfill_narrows_a_change_which_keeps_its_id_and_triage(app, hook):
    post_history(app, steady(12))
    post_history(app, steady(6, 2e-3), first=20)
    (before,) = regressions(app)
    app.api.patch(f"/regressions/{before['id']}", json={"state": "acknowledged"})

    post_history(app, steady(4) + steady(4, 2e-3), first=12, backfill=True)
    (after,) = regressions(app)
    assert (after["id"], after["state"]) == (before["id"], "acknowledged")
    assert after["changes"][0]["id"] == before["changes"][0]["id"]
    assert (before["range"]["bad"]["sha"], after["range"]["bad"]["sha"]) == (sha(20), sha(16))
    assert events(app, hook) == [OPENED]


def test_excluding_the_slow_points_closes_a_regression_and_restoring_them_reopens_it(app):
    post_history(app, stepped())
    (opened,) = regressions(app)
    runs = get(app, "/runs", project=app.project, limit=6)["items"]
    slow = [get(app, f"/runs/{run['id']}/results")["items"][0]["id"] for run in runs]
    for each in slow:
        app.api.put(f"/results/{each}/exclusion", json={"reason": "hot room"}).raise_for_status()
    assert states(app) == ["noise"]
    assert changes(app) == []
    for each in slow:
        app.api.delete(f"/results/{each}/exclusion").raise_for_status()
    assert [(each["id"], each["state"]) for each in regressions(app)] == [(opened["id"], "open")]


def test_a_regression_older_than_the_window_stays_open_until_the_level_returns(
    app, hook, monkeypatch
):
    monkeypatch.setattr(passes, "_WINDOW", 30)
    post_history(app, stepped())
    for first in (18, 36):
        regressions(app)
        post_history(app, steady(18, 1.2e-3, seed=first), first=first)
    assert states(app) == ["open"]
    post_history(app, steady(8, 1.1e-3), first=54)
    assert states(app) == ["open"]
    post_history(app, steady(6), first=62)
    assert states(app) == ["fixed"]
    assert events(app, hook) == [OPENED, CLOSED]


def test_a_posted_step_is_blamed_on_an_environment_that_changed_with_it(app):
    post_history(app, steady(12), environment={"driver": "550", "cuda": "12.4"})
    post_history(app, steady(6, 2e-3), first=12, environment={"driver": "560", "cuda": "12.4"})
    (found,) = regressions(app, cause="environment")
    explanation = get(app, f"/regressions/{found['id']}")["explanation"]
    assert explanation["environment"] == [{"name": "driver", "before": "550", "after": "560"}]
    assert "driver 550 to 560" in explanation["summary"]


def test_the_environment_takes_no_blame_when_the_source_changed_with_it(app):
    for first, level, version in ((0, 1e-3, "old"), (8, 2e-3, "new")):
        results = [result(value, build={"source_hash": version}) for value in steady(8, level)]
        post_history(app, results, first, environment={"driver": version})
    assert [found["cause"] for found in regressions(app)] == ["unknown"]


def test_an_environment_that_differs_on_every_run_takes_no_blame(app, hook):
    for number, value in enumerate(stepped(6, 4)):
        for testbed in ("h100", "orin"):
            post_history(app, [value], number, testbed=testbed, environment={"host": f"ci{number}"})
    assert [(each["cause"], each["change_count"]) for each in regressions(app)] == [("unknown", 2)]
    assert events(app, hook) == [OPENED]


@pytest.mark.parametrize(
    ("levels", "expected"),
    [((1.2, 1.5, 1.2), ["open", "fixed"]), ((1.2, 1.0, 1.2), ["fixed", "open"])],
)
def test_short_levels_in_a_row_each_open_and_close_their_own(app, hook, levels, expected):
    post_history(app, steady(12))
    for first, level in zip((12, 17, 22), levels, strict=True):
        post_history(app, steady(3, level * 1e-3, seed=first), first)
        assert "noise" not in states(app)
        post_history(app, steady(2, level * 1e-3, seed=first + 3), first + 3)
        assert "noise" not in states(app)
    assert states(app) == expected
    assert sorted(events(app, hook)) == [CLOSED, OPENED, OPENED]


def test_zeros_negatives_and_extremes_are_judged_like_any_value(app, caplog):
    def counts(before, after):
        return [result(each, unit="n", direction="lower") for each in [before] * 12 + [after] * 6]

    history = {"zero": counts(0, 8), "negative": counts(-9, -5), "vast": counts(1e-300, 1e300)}
    post_history(app, history)
    (found,) = regressions(app)
    assert {each["series"]["kernel"] for each in found["changes"]} == set(history)
    assert "could not be judged" not in caplog.text


@on_both
def test_a_merge_keeps_a_regression_and_a_deletion_removes_it(app, hook):
    post_history(app, {"old": steady(5)})
    post_history(app, {"new": stepped()}, first=5)
    (found,) = regressions(app)
    app.api.patch(f"/regressions/{found['id']}", json={"state": "expected"})
    (old,), (new,) = all_series(app, kernel="old"), all_series(app, kernel="new")

    app.api.post(f"/series/{new['id']}/merge", json={"into": old["id"]}).raise_for_status()
    (merged,) = regressions(app, series_id=old["id"])
    assert (merged["id"], merged["state"], merged["change_count"]) == (found["id"], "expected", 1)

    app.api.delete(f"/series/{old['id']}").raise_for_status()
    assert regressions(app) == []
    assert app.api.get(f"/regressions/{found['id']}").status_code == 404
    assert events(app, hook) == [OPENED]
