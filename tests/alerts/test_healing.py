"""A pass that failed, or never ran, is made good by a later one."""

import pytest
from sqlmodel import delete

from kernelwatch_app.regressions import passes
from kernelwatch_app.results import DetectionQueueRow
from tests.alerts.watching import (
    OPENED,
    add_channel,
    events,
    judged_together,
    post_history,
    states,
    steady,
    stepped,
)
from tests.support.programs import wait_until
from tests.support.receivers import HttpReceiver
from tests.support.runs import get


@pytest.mark.parametrize(
    ("stage", "waiting"), [("judge", "series_waiting"), ("refresh", "alerts_waiting")]
)
def test_an_error_shows_in_the_backlog_and_loses_no_alert(app, hook, monkeypatch, stage, waiting):
    raised = []

    def broken(*_):
        raised.append(True)
        raise TypeError("a bug")

    monkeypatch.setattr(passes, "_RETRY_S", 0.1)
    with monkeypatch.context() as bug:
        bug.setattr(passes, stage, broken)
        post_history(app, stepped(6, 5))
        wait_until(lambda: len(raised) > 1, "a second attempt")
        assert get(app, "/detection")[waiting] > 0
    assert events(app, hook) == [OPENED]


def test_a_slowdown_is_heard_however_far_detection_has_lagged(app, hook, monkeypatch):
    monkeypatch.setattr(passes, "_WINDOW", 20)
    post_history(app, steady(6))
    with judged_together(app):
        post_history(app, steady(50, 1.2e-3), first=6)
    assert (states(app), events(app, hook)) == (["open"], [OPENED])


def test_the_sweep_finds_what_was_never_queued(start_server, monkeypatch):
    monkeypatch.setattr(passes, "_SWEEP_EVERY_S", 0.5)
    server = start_server()
    server.project = "default"
    with HttpReceiver() as hook:
        hook.channel = add_channel(server, hook.url)
        with judged_together(server):
            post_history(server, stepped(6, 5))
            with server.database.writing() as session:
                session.exec(delete(DetectionQueueRow))
        wait_until(hook.events, "the alert")
        assert events(server, hook) == [OPENED]
