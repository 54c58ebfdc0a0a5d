"""A kernel that turns incorrect, or stops compiling, is a regression."""

import pytest

from tests.alerts.watching import (
    CLOSED,
    ESCALATED,
    OPENED,
    REOPENED,
    commit,
    events,
    post_history,
    regressions,
    sha,
    states,
    stepped,
    triage,
)
from tests.support.runs import post, result

WRONG = result(None, status="incorrect", message="out[3] is NaN")


def test_a_kernel_that_breaks_alerts_at_once_and_closes_when_it_works(app, hook):
    unbuilt = result(None, status="error", fault="compile", message="k.cu(3): error")
    post_history(app, {"a": [1, WRONG], "b": [1, unbuilt], "never": [WRONG, WRONG]})
    (found,) = regressions(app)
    assert {each["failure"] for each in found["changes"]} == {"is incorrect", "does not compile"}
    post_history(app, {"a": [WRONG, 1], "b": [unbuilt, unbuilt]}, first=2)
    assert states(app) == ["open"]
    post_history(app, {"b": [1]}, first=4)
    assert events(app, hook) == [OPENED, CLOSED]
    assert hook.alerts(OPENED)[0]["message"].splitlines()[2] in ("out[3] is NaN", "k.cu(3): error")


def test_an_accepted_compile_error_does_not_cover_a_wrong_answer(app, hook):
    unbuilt = result(None, status="error", fault="compile", message="k.cu(3): error")
    post_history(app, [1, unbuilt, unbuilt])
    triage(app, "expected")

    for number, outcome in enumerate([WRONG, unbuilt, WRONG], 3):
        post_history(app, [outcome], first=number)
        assert states(app) == ["expected", "open"]
    post_history(app, [1], first=6)

    assert events(app, hook) == [OPENED, OPENED, CLOSED]
    told = hook.alerts(OPENED)[1]
    assert told["title"].startswith("mine is incorrect")
    assert told["regression"]["range"]["bad"]["sha"] == sha(3)


def test_a_series_with_no_direction_can_still_turn_incorrect(app, hook):
    post_history(app, [result(1, unit="widgets"), WRONG | {"unit": "widgets"}])
    assert events(app, hook) == [OPENED]


@pytest.mark.parametrize("state", ["acknowledged", "expected"])
def test_the_first_failure_to_join_a_known_slowdown_is_announced(app, hook, state):
    post_history(app, stepped(6, 4))
    (found,) = regressions(app)
    app.api.patch(f"/regressions/{found['id']}", json={"state": state}).raise_for_status()
    for testbed in ("orin", "a100"):
        post_history(app, [1, WRONG], first=5, testbed=testbed)
        assert states(app) == ["open" if state == "expected" else state]
    assert events(app, hook) == [OPENED, ESCALATED]
    assert hook.alerts(ESCALATED)[0]["title"] == "Worse: mine is incorrect on orin (+1 more)"


def test_a_commit_that_fails_now_and_then_is_one_regression_until_it_is_mended(app, hook):
    post_history(app, [1])
    for outcome in (WRONG, 1, WRONG, 1, 1, WRONG, 1):
        post(app, outcome, commit=commit(1))
        found = states(app)
    assert found == ["open"]
    post_history(app, [1], first=2)
    assert states(app) == ["fixed"]
    post_history(app, [WRONG], first=3)
    assert sorted(events(app, hook)) == sorted([OPENED, CLOSED, REOPENED, CLOSED, OPENED])
