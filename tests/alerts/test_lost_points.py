"""A regression whose points are excluded or deleted neither vanishes nor gives false comfort."""

import pytest

from tests.alerts.watching import (
    CLOSED,
    OPENED,
    events,
    on_both,
    post_history,
    regressions,
    states,
    steady,
    stepped,
)
from tests.support.runs import get


def announced(app):
    """The regression's path, its good runs and its slow ones."""
    post_history(app, stepped(6, 5))
    (found,) = regressions(app)
    runs = sorted(run["id"] for run in get(app, "/runs", project=app.project)["items"])
    return f"/regressions/{found['id']}", runs[:6], runs[6:]


def delete(app, runs):
    for run in runs:
        app.api.delete(f"/runs/{run}").raise_for_status()


def exclude(app, runs):
    for run in runs:
        (point,) = get(app, f"/runs/{run}/results")["items"]
        app.api.put(f"/results/{point['id']}/exclusion", json={"reason": "old"}).raise_for_status()


@pytest.mark.parametrize("remove", [exclude, delete])
def test_without_its_good_points_it_stays_open_until_the_old_level_is_back(app, hook, remove):
    path, good, _ = announced(app)
    remove(app, good)
    post_history(app, steady(3, 1.2e-3), first=11)
    assert (states(app), events(app, hook)) == (["open"], [OPENED])
    assert "excluded or deleted" in get(app, path)["explanation"]["summary"]
    post_history(app, steady(5), first=14)
    assert (states(app), events(app, hook)) == (["fixed"], [OPENED, CLOSED])


@on_both
def test_deleting_its_slow_runs_closes_it_and_a_return_is_heard(app, hook):
    path, _, slow = announced(app)
    delete(app, slow)
    assert (events(app, hook), get(app, path)["state"]) == ([OPENED, CLOSED], "noise")
    post_history(app, steady(5, 1.2e-3), first=11)
    assert (len(events(app, hook)), states(app)[-1]) == (3, "open")


@on_both
def test_deleting_all_its_runs_says_so_before_it_goes(app, hook):
    _, good, slow = announced(app)
    delete(app, good + slow)
    assert (regressions(app), events(app, hook)) == ([], [OPENED, CLOSED])
