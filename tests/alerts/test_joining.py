"""What people were told of one kernel does not hide another."""

import pytest

from tests.alerts.watching import (
    CLOSED,
    ESCALATED,
    OPENED,
    REOPENED,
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
from tests.support.runs import result

WRONG, BROKEN = result(None, status="incorrect"), result(None, status="error")


def ranges(app):
    found = regressions(app)
    return [(each["range"]["good"]["sha"], each["range"]["bad"]["sha"]) for each in found]


@on_both
def test_a_testbed_that_was_away_brings_another_kernels_slowdown_as_its_own_regression(app, hook):
    post_history(app, {"a": steady(6), "b": steady(6)}, testbed="a100")
    post_history(app, {"a": stepped(6, 5)})
    triage(app, "expected")
    post_history(app, {"a": steady(5, 1.2e-3), "b": steady(5, 1.2e-3)}, first=16, testbed="a100")
    assert (states(app), events(app, hook)) == (["expected", "open"], [OPENED, OPENED])
    assert ranges(app) == [(sha(5), sha(6)), (sha(5), sha(16))]
    assert hook.alerts()[1]["title"].startswith("b is ")


def test_triage_does_not_cover_another_kernel_of_the_same_commit(app, hook):
    post_history(app, {"a": stepped(6, 5)})
    triage(app, "expected")
    post_history(app, {"b": stepped(6, 5, by=0.1)}, testbed="a100")
    assert (states(app), events(app, hook)) == (["open"], [OPENED, REOPENED])
    assert hook.alerts(REOPENED)[0]["title"].startswith("Reopened: b is ")


def test_a_testbed_that_was_away_brings_another_kernels_failure_as_its_own_regression(app, hook):
    post_history(app, {"a": [1], "b": [1]}, testbed="a100")
    post_history(app, {"a": [1, BROKEN]})
    assert states(app) == ["open"]
    post_history(app, {"a": [BROKEN], "b": [WRONG]}, first=9, testbed="a100")
    assert events(app, hook) == [OPENED, OPENED]
    assert ranges(app) == [(sha(0), sha(1)), (sha(0), sha(9))]
    assert hook.alerts()[1]["title"] == "b is incorrect on a100"


def test_a_burst_of_failures_speaks_again_only_for_its_first_wrong_answer(app, hook):
    post_history(app, {kernel: [1] for kernel in "abcd"})
    for kernel, outcome in zip("abcd", (BROKEN, BROKEN, WRONG, WRONG), strict=True):
        post_history(app, {kernel: [outcome]}, first=1)
        assert states(app) == ["open"]
    post_history(app, {"a": [BROKEN], "b": [BROKEN], "c": [WRONG], "d": [WRONG]}, first=2)
    assert events(app, hook) == [OPENED, ESCALATED]
    assert hook.alerts(ESCALATED)[0]["title"].startswith("Worse: c is incorrect")


@on_both
@pytest.mark.parametrize(("kernel", "expected"), [("a", [OPENED]), ("b", [OPENED, ESCALATED])])
def test_after_the_burst_a_new_kernel_is_heard_and_a_new_testbed_is_not(
    app, hook, kernel, expected
):
    post_history(app, {"a": [1, WRONG, WRONG]})
    assert states(app) == ["open"]
    post_history(app, {kernel: [1, WRONG]}, testbed="a100")
    assert (states(app), events(app, hook)) == (["open"], expected)


def test_a_series_that_joined_in_silence_is_no_news_when_it_is_the_last_to_recover(app, hook):
    for values, first in ((stepped(6, 5), 0), (steady(1, 1.2e-3) + steady(4), 11)):
        for testbed in ("h100", "a100"):
            post_history(app, values[:1], first, testbed=testbed)
            regressions(app)
            post_history(app, values[1:], first + 1, testbed=testbed)
            regressions(app)
    assert events(app, hook) == [OPENED, CLOSED]
