"""What the server does with the results of a card that was unfit to measure."""

from datetime import timedelta

import pytest
from sqlmodel import select

from kernelwatch_app.alerts.fitness_alerts import announce_fitness
from kernelwatch_app.testbeds import UnfitCardRow
from tests.alerts.watching import commit, events, on_both, post_history, regressions, steady
from tests.support.runs import at, get, history, post, result
from tests.support.stand_in import RUN, StandIn, items, job, submit


def clocked(clock_mhz, *reasons, **more):
    state = {"clock_mhz": clock_mhz, "max_clock_mhz": 1980, "throttle_reasons": reasons}
    return {"conditions": state | more}


HELD, HEALTHY = clocked(345, "power_cap"), clocked(1980)


def card_of(app):
    return {"testbed": app.project, "environment": {"device_uuid": "GPU-1"}}


def find_testbed(app, name):
    (testbed,) = [each for each in items(app, "/testbeds", limit=1000) if each["name"] == name]
    return testbed


@pytest.mark.parametrize(
    ("state", "is_unfit"),
    [
        (HELD, True),
        (clocked(345, "power_cap", stays_throttled=False), True),
        (clocked(1200, "power_cap", stays_throttled=True), True),
        (clocked(900, "hardware_slowdown"), True),
        (clocked(1400, "power_cap"), False),
        (clocked(800, "power_cap"), False),
        (clocked(600, "power_cap", stays_throttled=False), False),
        (clocked(345), False),
        (clocked(345, "over_current", clocks_locked=False), False),
        (clocked(None, "power_cap"), False),
    ],
)
def test_a_held_clock_is_told_from_a_dip_and_from_a_setting(app, state, is_unfit):
    post(app, result(**state), **card_of(app))
    assert bool(history(app)["excluded"]) == is_unfit


@on_both
def test_unfit_results_raise_no_regression_set_no_ratio_or_ceiling_and_pass_no_gate(app):
    post_history(app, steady(12), ceilings={"read_gb_per_s": 3000}, **card_of(app))
    slow = [result(value, **HELD) for value in steady(8, 3e-3)]
    both = {"mine": slow, "cublas": slow}
    post_history(app, both, first=12, ceilings={"read_gb_per_s": 900}, **card_of(app))

    assert regressions(app) == []
    assert "345 of 1,980 MHz (power cap)" in history(app)["excluded"][0]["reason"]
    assert set(history(app, measure="vs_baseline")["values"]) == {None}
    assert find_testbed(app, app.project)["ceilings"]["read_gb_per_s"] == 3000

    def gate(base, head):
        return get(app, "/compare", base=base, head=head, project=app.project)

    assert "unfit to measure" in gate(commit(11)["sha"], "main")["doubts"][0]
    post(app, 1.5e-3, commit=commit(30, branch="feature"), **card_of(app))
    assert gate("main", "feature")["outcome"] == "fail"


@on_both
def test_people_are_told_once_though_the_card_comes_and_goes(app, hook):
    def told(hours_later=0):
        with app.database.writing() as session:
            for card in session.exec(select(UnfitCardRow).filter_by(project=app.project)):
                card.last_unfit_at -= timedelta(hours=hours_later)
            announce_fitness(session)
        events(app, hook)
        return [alert["event"] for alert in hook.alerts()]

    post(app, result(**HELD), started_at=at(0), **card_of(app))
    assert told() == []
    for state in (HELD, HELD, HEALTHY, HELD):
        post(app, result(**state), **card_of(app))
        assert told() == ["testbed.unfit"]
    assert "GPU-1" in find_testbed(app, app.project)["notice"]

    post(app, result(**HEALTHY), **card_of(app) | {"environment": {"device_uuid": "GPU-2"}})
    assert told(hours_later=2) == ["testbed.unfit"]
    post(app, result(**HEALTHY), **card_of(app))
    assert told() == ["testbed.unfit", "testbed.fit"]
    assert find_testbed(app, app.project)["notice"] is None
    post(app, result(**HELD), **card_of(app))
    assert told() == ["testbed.unfit", "testbed.fit", "testbed.unfit"]


@pytest.mark.parametrize(
    ("states", "ending"), [((HELD, HEALTHY), "succeeded"), ((HELD, HELD, HELD), "failed")]
)
def test_a_task_is_tried_again_and_each_attempts_results_are_kept(server, states, ending):
    worker, job_id = StandIn(server).join(), submit(server)
    for state in states:
        assert job(server, job_id)["status"] == "queued"
        run = RUN | {"results": [RUN["results"][0] | state]}
        assert worker.work(run) == job_id
        worker.report(run)
        assert worker.heartbeat() == 409
    ended = job(server, job_id)
    assert (ended["status"], "unfit" in (ended["error"] or "")) == (ending, ending == "failed")
    excluded = [bool(each["excluded"]) for each in items(server, f"/jobs/{job_id}/results")]
    assert excluded == [state is HELD for state in states]
