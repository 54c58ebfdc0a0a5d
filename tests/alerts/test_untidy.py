"""The promises of docs/alerts.md, through histories with ordinary accidents."""

import itertools
import random
from datetime import UTC, datetime, timedelta

import pytest

from tests.alerts.watching import (
    CLOSED,
    ESCALATED,
    OPENED,
    REOPENED,
    WORSENED,
    commit,
    events,
    on_both,
    post_history,
    regressions,
    sha,
    states,
    steady,
    stepped,
    triage,
)
from tests.support.runs import all_series, get, post, result


def in_stretches(app, *stretches, first=0, **run):
    """Each list of values is judged before the next is posted."""
    for values in stretches:
        post_history(app, values, first, **run)
        regressions(app)
        first += len(values)


def blamed(app):
    return [each["range"]["bad"]["sha"] for each in regressions(app)]


@pytest.mark.parametrize("state", ["expected", "noise"])
def test_triage_covers_a_like_slowdown_elsewhere_and_no_worse_one(app, hook, state):
    post_history(app, stepped(6, 5, by=0.05))
    triage(app, state)
    post_history(app, stepped(6, 5, by=0.06), testbed="a100")
    assert (states(app), events(app, hook)) == ([state], [OPENED])
    post_history(app, stepped(6, 5, by=2), testbed="orin")
    assert (states(app), events(app, hook)) == (["open"], [OPENED, REOPENED])
    assert "3.00x slower on orin" in hook.alerts(REOPENED)[0]["title"]


def test_fixed_by_hand_is_reopened_when_the_next_runs_are_still_slow(app, hook):
    post_history(app, stepped(6, 5))
    triage(app, "fixed")
    post_history(app, steady(4, 1.2e-3), first=11)
    assert states(app) == ["fixed"]
    post_history(app, steady(1, 1.2e-3), first=15)
    assert (states(app), events(app, hook)) == (["open"], [OPENED, REOPENED])
    assert "marked fixed" in hook.alerts(REOPENED)[0]["message"]


def test_a_slowdown_that_returns_after_fixed_by_hand_blames_the_new_commit(app, hook):
    post_history(app, stepped(8, 5))
    triage(app, "fixed")
    in_stretches(app, steady(3), steady(5, 1.2e-3), first=13)
    assert (states(app), blamed(app)) == (["fixed", "open"], [sha(8), sha(16)])
    assert events(app, hook) == [OPENED, OPENED]


def test_two_bad_days_do_not_delay_a_later_step(app, hook):
    bad_day = [steady(3, 1.2e-3), steady(6)]
    in_stretches(app, steady(10), *bad_day, *bad_day, steady(5, 1.2e-3))
    assert (states(app)[-1], blamed(app)[-1]) == ("open", sha(28))
    assert events(app, hook)[-1] == OPENED


def test_a_change_that_lands_a_fourth_time_is_heard_as_soon(app):
    in_stretches(app, steady(8), *[steady(7, 1.2e-3), steady(4)] * 3, steady(5, 1.2e-3))
    assert (states(app), blamed(app)[-1]) == (["fixed"] * 3 + ["open"], sha(41))


def test_a_slowdown_in_two_commits_has_both_in_its_range(app):
    in_stretches(app, [*steady(10), 1.09e-3, *steady(5, 1.2e-3)])
    (found,) = regressions(app)
    assert (found["range"]["good"]["sha"], found["range"]["bad"]["sha"]) == (sha(9), sha(11))


def test_a_series_with_two_earlier_points_is_heard(app, hook):
    in_stretches(app, steady(2), steady(2, 2e-3), steady(3, 2e-3))
    assert (blamed(app), events(app, hook)) == ([sha(2)], [OPENED])


def test_undoing_most_of_a_slowdown_closes_nothing(app, hook):
    in_stretches(app, stepped(6, 5, by=2), steady(8, 1.06e-3))
    assert (states(app), events(app, hook)) == (["open"], [OPENED])


def test_a_few_lucky_runs_do_not_make_the_usual_level_a_regression(app, hook):
    in_stretches(app, steady(12), steady(3, 0.8e-3), steady(8))
    assert regressions(app) == []


def test_an_improvement_that_is_lost_is_a_regression(app, hook):
    in_stretches(app, steady(8), steady(6, 0.8e-3), steady(5))
    assert (blamed(app), events(app, hook)) == ([sha(14)], [OPENED])


def test_a_creep_is_one_regression_that_speaks_as_it_doubles(app, hook):
    creep = [each * 1.004**index for index, each in enumerate(steady(40))]
    in_stretches(app, steady(10), *(creep[start : start + 4] for start in range(0, 40, 4)))
    (found,) = regressions(app)
    assert (found["state"], found["changes"][0]["gradual"]) == ("open", True)
    assert 0.1 < found["changes"][0]["effect"] < 0.17
    first, *later = events(app, hook)
    assert (first, set(later)) == (OPENED, {WORSENED})
    told = [each["regression"]["changes"][0]["effect"] for each in hook.alerts()]
    assert all(new >= 2 * old for old, new in itertools.pairwise(told))


def test_a_creep_that_first_passes_for_a_step_is_still_one_regression(app):
    creep = [
        each * 1.006 ** max(at - 13, 0) for at, each in enumerate(steady(40, noise=0.01, seed=3))
    ]
    in_stretches(app, creep[:22])
    assert [each["changes"][0]["gradual"] for each in regressions(app)] == [False]
    in_stretches(app, creep[22:28], creep[28:34], creep[34:], first=22)
    assert [each["changes"][0]["gradual"] for each in regressions(app)] == [True]


def test_a_kernel_that_fails_for_longer_than_the_window_is_held_against_its_old_time(app, hook):
    in_stretches(app, steady(6), [None] * 160, steady(1, 2e-3))
    assert states(app) == ["open"]
    post_history(app, steady(4, 2e-3), first=167)
    assert (states(app), events(app, hook)) == (["open"], [OPENED, WORSENED])
    assert "slower" in hook.alerts(WORSENED)[0]["title"]


def test_repetitions_are_one_point(app, hook):
    for number, level in enumerate([1] * 6 + [1.3] + [1] * 2 + [1.3] * 5):
        post(app, *steady(40, level * 1e-3, seed=number), commit=commit(number))
        if number in (6, 8):
            assert regressions(app) == []
    assert (blamed(app), events(app, hook)) == ([sha(9)], [OPENED])


def test_an_accepted_failure_covers_no_other_kernel(app, hook):
    post_history(app, [1, None])
    triage(app, "expected")
    post_history(app, {"third": [1, None]})
    assert (states(app), events(app, hook)) == (["open"], [OPENED, ESCALATED])


def test_a_failure_that_began_in_a_backfill_is_sent_when_a_live_run_fails(app, hook):
    post_history(app, [1, None], backfill=True)
    assert events(app, hook) == []
    in_stretches(app, [None], [None], first=2)
    assert events(app, hook) == [OPENED]


def test_a_merge_that_shows_a_step_is_heard(app, hook):
    post_history(app, {"old": steady(8)})
    post_history(app, {"new": steady(5, 1.2e-3)}, first=8)
    assert regressions(app) == []
    (old,), (new,) = all_series(app, kernel="old"), all_series(app, kernel="new")
    app.api.post(f"/series/{old['id']}/merge", json={"into": new["id"]}).raise_for_status()
    assert (blamed(app), events(app, hook)) == ([sha(8)], [OPENED])


def test_a_step_among_the_first_runs_has_its_true_size_and_a_partial_fix_shows(app):
    in_stretches(app, steady(3), *[[2e-3]] * 5)
    assert regressions(app)[0]["changes"][0]["effect"] == pytest.approx(1, abs=0.02)
    post_history(app, [1.1e-3] * 5, first=8)
    assert regressions(app)[0]["title"].startswith(("mine is 9.", "mine is 10."))


def test_a_kernel_that_keeps_failing_now_and_then_stops_sending(app, hook):
    in_stretches(app, [1], *[[None], [1]] * 5)
    assert (states(app), len(events(app, hook))) == (["fixed", "fixed", "open"], 5)
    assert blamed(app) == [sha(1), sha(3), sha(5)]


def test_one_bad_card_of_a_pool_is_one_regression(app, hook):
    for number, card in enumerate("ab" * 4):
        value = None if card == "b" and number > 2 else 1
        in_stretches(app, [value], first=number, environment={"device_uuid": card})
    assert (states(app), events(app, hook)) == (["open"], [OPENED])


def test_a_pool_that_is_swapped_for_a_slower_one_is_one_regression(app, hook):
    post_on_cards(app, "ae" * 5, steady(10))
    for number, card in enumerate("cd" * 4, 10):
        post_on_cards(app, card, steady(1, 1.15e-3, seed=number), number)
        regressions(app)
    assert (states(app), events(app, hook)) == (["open"], [OPENED])


def post_on_cards(app, cards, values, first=0):
    for number, (card, value) in enumerate(zip(cards, values, strict=True), first):
        pace = 1.3 if card == "b" else 1
        post_history(app, [value * pace], number, environment={"device_uuid": f"GPU-{card}"})


def test_a_pool_of_unlike_cards_hides_no_step_and_invents_none(app, hook):
    post_on_cards(app, "aaaaaabbbb", steady(10))
    assert regressions(app) == []
    post_on_cards(app, "abbaabab", steady(4) + steady(4, 1.1e-3), first=10)
    (found,) = regressions(app)
    assert (found["range"]["bad"]["sha"], found["cause"]) == (sha(14), "unknown")
    assert found["changes"][0]["effect"] == pytest.approx(0.1, abs=0.01)


def test_a_slower_card_that_replaces_the_old_one_is_news(app, hook):
    post_on_cards(app, "a" * 10 + "b" * 6, steady(16))
    assert [each["cause"] for each in regressions(app)] == ["environment"]


def test_a_new_card_on_every_run_hides_no_step(app):
    post_on_cards(app, range(14), stepped(8, 6))
    assert blamed(app) == [sha(8)]


def test_a_host_name_that_always_changes_does_not_hide_a_driver_upgrade(app):
    for number, value in enumerate(stepped(6, 5)):
        environment = {"host": f"ci{random.random()}", "driver": "550" if number < 6 else "560"}
        post_history(app, [value], number, environment=environment)
    (found,) = regressions(app, cause="environment")
    assert "driver 550 to 560" in get(app, f"/regressions/{found['id']}")["explanation"]["summary"]


@pytest.mark.parametrize("ahead", [timedelta(days=365), timedelta(hours=8)])
def test_a_commit_from_the_future_stops_no_alert(app, hook, ahead):
    def post_now(number, value, late=timedelta()):
        made = (datetime.now(UTC) + late).isoformat()
        post(app, value, commit=commit(number, time=made, parent=sha(number - 1)))

    for number, value in enumerate(stepped(8, 4)):
        post_now(number, value, ahead if number == 5 else timedelta())
    assert (blamed(app), events(app, hook)) == ([sha(8)], [OPENED])
    newest = get(app, "/runs", project=app.project)["items"][0]
    app.api.delete(f"/runs/{newest['id']}").raise_for_status()
    assert states(app) == ["open"]


def post_on(app, branch, values, first=0, **more):
    for number, value in enumerate(values, first):
        post(app, result(value), commit=commit(number, branch=branch, **more))


@pytest.mark.parametrize("branch", ["origin/main", "refs/heads/main", "refs/remotes/origin/master"])
def test_the_main_branch_is_known_as_ci_spells_it(app, hook, branch):
    post_on(app, "main", steady(5))
    post_on(app, branch, steady(4, 2e-3), first=5)
    assert events(app, hook) == [OPENED]
    assert len(get(app, "/runs", project=app.project, branch=branch)["items"]) == 9


def test_runs_tell_of_a_renamed_main_branch_and_a_stale_clone_does_not_undo_it(app, hook):
    post_on(app, "master", steady(5), main_branch="master")
    post_on(app, "trunk", steady(2, 2e-3), first=5, main_branch="trunk")
    post_on(app, "master", steady(1), first=3, main_branch="master")
    post_on(app, "trunk", steady(2, 2e-3), first=7, main_branch="trunk")
    assert (blamed(app), events(app, hook)) == ([sha(5)], [OPENED])


@on_both
def test_setting_the_main_branch_afterwards_keeps_the_history_and_its_regression(app, hook):
    def set_main(name):
        app.api.patch(f"/projects/{app.project}", json={"main_branch": name}).raise_for_status()

    post_on(app, "master", stepped(6, 5), main_branch="master")
    assert states(app) == ["open"]
    post_on(app, "trunk", steady(2, 1.2e-3), first=11)
    for name in ("turnk", "trunk"):
        set_main(name)
        assert states(app) == ["open"]
    post_on(app, "trunk", steady(4), first=13)
    assert events(app, hook) == [OPENED, CLOSED]
