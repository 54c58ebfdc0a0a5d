"""A series, or a project, that stops reporting says so."""

from datetime import UTC, datetime, timedelta

import pytest

from kernelwatch_app.regressions import silence
from tests.alerts.watching import add_rule, events, judged_together, on_both, regressions
from tests.support.runs import get, post, result

SILENT = "series.silent"


@pytest.fixture(autouse=True)
def _no_wait_for_uploads(monkeypatch):
    monkeypatch.setattr(silence, "_UPLOAD_PAUSE", timedelta())


def post_at(app, hours_ago, *kernels, **run):
    with judged_together(app):
        for hours in hours_ago:
            started = (datetime.now(UTC) - timedelta(hours=hours)).isoformat()
            post(app, *(result(1.0, each) for each in kernels), started_at=started, **run)


def silent(app):
    regressions(app)
    found = get(app, "/detection/silent-series", project=app.project)["items"]
    return sorted(each["series"]["kernel"] for each in found)


@on_both
def test_an_hourly_project_that_stops_says_so_once(app, hook):
    post_at(app, range(12, 4, -1), "a", "b")
    assert (silent(app), events(app, hook)) == (["a", "b"], [SILENT])
    assert hook.alerts()[0]["title"] == f"Project {app.project} is no longer measured"
    post_at(app, [13], "a", "b", backfill=True)
    post_at(app, [0], "a")
    assert (silent(app), events(app, hook)) == (["b"], [SILENT])


@pytest.mark.parametrize(("pause_s", "expected"), [(60, []), (0, [SILENT])])
def test_a_backlog_says_nothing_or_if_it_stalls_says_so_once(
    app, hook, monkeypatch, pause_s, expected
):
    monkeypatch.setattr(silence, "_UPLOAD_PAUSE", timedelta(seconds=pause_s))
    for hours_ago in (range(12, 6, -1), [6], [5], range(4, -1, -1)):
        post_at(app, hours_ago, "a")
        regressions(app)
    assert (silent(app), events(app, hook)) == ([], expected)


def test_a_series_that_drops_out_of_its_suite_is_named_and_can_be_let_go(app, hook):
    post_at(app, [0], "stays")
    post_at(app, range(12, 4, -1), "stays", "gone")
    assert (silent(app), events(app, hook)) == (["gone"], [SILENT])
    (alert,) = hook.alerts()
    assert alert["title"] == "gone is no longer measured"
    path = f"/detection/silent-series/{alert['silent_series'][0]['series']['id']}"
    app.api.delete(path).raise_for_status()
    assert silent(app) == []


@pytest.mark.parametrize(
    "hours_ago",
    [
        pytest.param([10 + minutes / 60 for minutes in range(12, 0, -1)], id="one busy hour"),
        pytest.param([20 + 24 * days for days in range(8, -1, -1)], id="nightly, and not yet due"),
        pytest.param(range(60, 48, -1), id="imported"),
    ],
)
def test_a_series_with_no_rhythm_or_within_it_is_not_missed(app, hook, hours_ago):
    post_at(app, hours_ago, "a")
    assert (silent(app), events(app, hook)) == ([], [])


def test_a_muted_series_falls_silent_with_no_message(app, hook):
    add_rule(app, muted_until=(datetime.now(UTC) + timedelta(days=1)).isoformat())
    post_at(app, range(12, 4, -1), "a")
    assert (silent(app), events(app, hook)) == (["a"], [])
