"""Only what is happening now alerts, in whatever order and company its runs arrive."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.alerts.watching import (
    CLOSED,
    OPENED,
    REOPENED,
    add_rule,
    commit,
    events,
    judged_together,
    post_history,
    states,
    steady,
    stepped,
)

OLD_RUNS = [{"backfill": True}, {"started_at": (datetime.now(UTC) - timedelta(days=2)).isoformat()}]


@pytest.mark.parametrize("run", OLD_RUNS)
def test_old_history_sends_nothing_until_live_runs_show_it_still_standing(app, hook, run):
    post_history(app, stepped() + steady(8) + steady(8, 2e-3), **run)
    assert states(app) == ["fixed", "open"]
    post_history(app, steady(2, 2e-3), first=34)
    assert events(app, hook) == []
    for number in (36, 37):
        post_history(app, [2e-3], first=number)
        assert events(app, hook) == [OPENED]
    assert hook.alerts()[0]["regression"]["range"]["bad"]["subject"] == "Commit 26"


def test_a_slowdown_under_a_mute_is_not_sent_afterwards(app, hook):
    rule = add_rule(app, muted_until=(datetime.now(UTC) + timedelta(hours=1)).isoformat())
    post_history(app, stepped(6, 5))
    assert states(app) == ["open"]
    app.api.delete(f"/rules/{rule['id']}").raise_for_status()
    post_history(app, steady(4, 1.2e-3), first=11)
    assert events(app, hook) == []


@pytest.mark.parametrize("older", [steady(6), stepped(6, 3)])
def test_older_commits_that_arrive_late_are_a_backfill_without_saying_so(app, hook, older):
    post_history(app, steady(6, 1.2e-3), first=20)
    assert states(app) == []
    post_history(app, older)
    assert states(app) == ["open"]
    assert events(app, hook) == []


def test_commits_that_finish_a_little_out_of_order_alert(app, hook):
    post_history(app, steady(8))
    for number in (10, 9, 8):
        assert states(app) == []
        post_history(app, [2e-3], first=number)
    assert events(app, hook) == [OPENED]


def test_a_backfill_that_is_under_way_hides_no_alert(app, hook):
    post_history(app, [1.0], first=5)
    with judged_together(app):
        post_history(app, [None], first=6)
        post_history(app, [1.0], backfill=True)
    assert events(app, hook) == [OPENED]


def test_another_testbeds_old_history_does_not_page_about_a_closed_regression(app, hook):
    post_history(app, [1.0, None])
    assert states(app) == ["open"]
    post_history(app, [1.0], first=2)
    assert states(app) == ["fixed"]
    post_history(app, [1.0, None], testbed="orin", backfill=True)
    assert events(app, hook) == [OPENED, CLOSED]


def test_a_change_that_comes_back_is_announced_however_long_ago_it_began(app, hook):
    post_history(app, [1.0])
    for values, state in (([None] * 42, "open"), ([1.0], "fixed"), ([None], "open")):
        post_history(app, values, commit=commit(1))
        assert states(app) == [state]
    assert events(app, hook) == [OPENED, CLOSED, REOPENED]


def test_a_channels_last_word_is_never_closed_while_the_regression_is_open(app, hook):
    for testbed in ("h100", "orin", "a100"):
        post_history(app, [1.0, None], testbed=testbed)
        assert states(app) == ["open"]
        post_history(app, [1.0], first=2, testbed=testbed)
        assert states(app) == ["fixed"]
    assert events(app, hook) == [OPENED, CLOSED, REOPENED, CLOSED, REOPENED, CLOSED]
