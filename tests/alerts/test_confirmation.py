"""Measuring again. A stand-in worker reports set times, so that each outcome is exact."""

import hashlib

import pytest

from tests.alerts.watching import (
    CLOSED,
    OPENED,
    commit,
    events,
    is_caught_up,
    on_both,
    regressions,
    sha,
    states,
    steady,
)
from tests.support.gemv_manifest import gemv_manifest
from tests.support.programs import wait_until
from tests.support.runs import all_series, get, post, result
from tests.support.stand_in import StandIn, job, submit

MANIFEST = gemv_manifest((256, 256), (512, 512))


class Bench:
    """A GPU on which a kernel takes as long as its source says, times `pace`."""

    def __init__(self, app):
        self.app, self.pace, self.driver, self.card = app, 1.0, "550", "GPU-1"
        self.worker = StandIn(app, app.project).join()
        self.commits, self.reruns, self._jitter = 0, [], iter(steady(999, 1.0, noise=0.001))

    def measure(self, cost=1.0, *, spike=1.0):
        """One commit. Only the larger shape feels `cost` and `spike`."""
        request = {"manifest": MANIFEST, "sources": {"k.cu": f"// cost\n{cost}\n"}}
        job_id = submit(
            self.app,
            request,
            project=self.app.project,
            testbeds=[self.app.project],
            commit=commit(self.commits),
        )
        self.commits += 1
        while self.worker.claim() != job_id:
            self._rerun()
        self._report(spike)

    def push(self, *costs, spike=1.0):
        """Commits with time between them to measure again."""
        for cost in costs:
            self.measure(cost, spike=spike)
            self.settle()

    def warm_up(self):
        """Steady commits, of which the last is number 9."""
        self.commits = 5
        for _ in range(5):
            self.measure()
        self.settle()
        return self

    def settle(self):
        def idle():
            if self.worker.claim() is not None:
                self._rerun()
            return is_caught_up(self.app)

        wait_until(idle, "confirmations to end")

    def outcomes(self):
        listed = [get(self.app, f"/series/{each['id']}/changes") for each in all_series(self.app)]
        return [each["outcome"] for changes in listed for each in changes["confirmations"]]

    def _rerun(self):
        self.reruns.append(self.worker.assignment)
        self._report(1.0)

    def _report(self, spike):
        request = self.worker.assignment["request"]
        variants = {"head": request, "base": request["against"]}
        results = [
            self._result(name, variant["sources"]["k.cu"], size, spike)
            for name, variant in variants.items()
            if variant
            for size in [each["params"]["m"] for each in variant["only"]] or (256, 512)
        ]
        environment = {"driver": self.driver, "device_uuid": self.card}
        run = {"testbed": "any", "method": "stand-in", "environment": environment}
        assert self.worker.report(run | {"results": results}) == 204

    def _result(self, variant, source, size, spike):
        cost, digest = float(source.split()[-1]), hashlib.sha256(source.encode()).hexdigest()
        value = 2e-4 * self.pace * next(self._jitter) * (cost * spike if size == 512 else 1)
        launch = {"entry": "gemv", "grid": [1, 1, 1], "block": [256, 1, 1], "limiter": "warps"}
        launch |= {"shared_bytes": 0, "local_bytes": 0, "blocks_per_sm": 8, "occupancy": 1}
        return {
            "operation": "gemv",
            "kernel": "mine",
            "params": {"m": size, "n": size},
            "variant": variant,
            "status": "ok",
            "value": value,
            "unit": "s",
            "samples": steady(20, value, noise=0.003),
            "launches": [launch | {"registers": 32 if cost == 1 else 64}],
            "build": {"source": "k.cu", "files": {"k.cu": digest}, "source_hash": digest},
        }


@pytest.fixture
def bench(app):
    return Bench(app).warm_up()


@on_both
def test_slow_code_alerts_at_once_and_once_and_its_revert_closes_it(app, hook, bench):
    assert bench.reruns == []
    bench.push(1.03)
    (found,) = regressions(app)
    assert (found["state"], found["cause"], found["range"]["bad"]["sha"]) == (
        "open",
        "code",
        sha(10),
    )
    assert found["changes"][0]["effect"] == pytest.approx(0.03, abs=0.005)
    assert events(app, hook) == [OPENED]
    assert "Also moved: registers 32 to 64" in hook.alerts()[0]["message"]
    (source,) = get(app, f"/regressions/{found['id']}")["sources"]
    assert source["diff"].endswith("-1.0\n+1.03")

    (rerun,) = bench.reruns
    assert job(app, rerun["job_id"])["purpose"] == "confirm"
    assert [each["params"]["m"] for each in rerun["request"]["only"]] == [512]
    assert rerun["request"]["against"]["commit"]["sha"] == sha(9)

    bench.push(1.0)
    assert states(app) == ["fixed"]
    bench.push(1.0, 1.0, 1.0)
    assert states(app) == ["fixed"]
    assert events(app, hook) == [OPENED, CLOSED]
    assert len(bench.reruns) == 1


def test_a_large_slowdown_in_a_short_history_is_closed_by_its_revert(app):
    Bench(app).push(1.0, 1.0, 1.0, 50.0, 1.0)
    assert states(app) == ["fixed"]


def test_a_confirmed_change_is_not_found_again_and_each_further_one_alerts(app, hook, bench):
    bench.push(*[1.03] * 5, 1.0, 1.03, 1.2)
    assert [(each["state"], each["range"]["bad"]["sha"]) for each in regressions(app)] == [
        ("fixed", sha(10)),
        ("open", sha(16)),
        ("open", sha(17)),
    ]
    assert sorted(events(app, hook)) == [CLOSED, OPENED, OPENED, OPENED]
    assert len(bench.reruns) == 3


@pytest.mark.parametrize(
    ("driver", "named"), [("560", "driver 550 to 560."), ("550", "Nothing recorded differs.")]
)
def test_a_slow_machine_is_not_blamed_on_the_commit(app, hook, bench, driver, named):
    bench.pace, bench.driver = 1.1, driver
    bench.push(1.0001)
    (found,) = regressions(app)
    assert (found["cause"], found["change_count"], len(bench.reruns)) == ("environment", 2, 1)
    assert events(app, hook) == [OPENED]
    assert hook.alerts()[0]["explanation"]["summary"].endswith(named)

    bench.pace = 1.0
    bench.push(1.0, 1.0, 1.0)
    assert events(app, hook) == [OPENED, CLOSED]


def test_a_spike_that_does_not_repeat_is_marked_as_noise_and_sends_nothing(app, hook, bench):
    bench.push(1.0001, spike=1.3)
    bench.push(1.0001)
    assert bench.outcomes() == ["noise"]
    assert regressions(app) == []
    assert events(app, hook) == []


def test_reruns_that_keep_finding_nothing_give_way_to_statistics(app, bench):
    bench.push(*[1.0] * 8, spike=1.3)
    assert bench.outcomes() == ["noise"] * 3
    assert [each["cause"] for each in regressions(app)] == ["unknown"]


def test_a_burst_of_commits_is_confirmed_at_the_first_slow_one(app, hook, bench):
    for _ in range(6):
        bench.measure(1.1)
    bench.settle()
    (found,) = regressions(app)
    assert (found["cause"], found["range"]["bad"]["sha"]) == ("code", sha(10))
    assert (events(app, hook), len(bench.reruns)) == ([OPENED], 1)


def test_commits_that_are_measured_out_of_order_narrow_one_regression(app, hook, bench):
    bench.commits = 14
    bench.push(1.1)
    bench.commits = 10
    bench.push(1.0, 1.1, 1.1, 1.1)
    assert [each["range"]["bad"]["sha"] for each in regressions(app)] == [sha(11)]
    assert (events(app, hook), len(bench.reruns)) == ([OPENED], 1)


def test_statistics_take_over_when_the_testbed_goes_away(app, hook, bench):
    slow = {"operation": "gemv", "kernel": "mine", "params": {"m": 512, "n": 512}}
    bench.measure(1.1)
    (rerun,) = wait_until(lambda: get(app, "/jobs", project=app.project, status="queued")["items"])
    for number in range(11, 16):
        run = {"testbed": app.project, "method": "stand-in", "environment": {"driver": "550"}}
        post(app, result(2.2e-4, **slow), commit=commit(number), **run)
    wait_until(lambda: get(app, "/detection")["series_waiting"] == 0)
    post(app, result(2e-4, **slow), commit=commit(0), backfill=True, **run)
    wait_until(lambda: get(app, "/detection")["series_waiting"] == 0)
    assert get(app, "/regressions", project=app.project)["items"] == []

    bench.worker.leave()
    assert [each["cause"] for each in regressions(app)] == ["unknown"]
    assert events(app, hook) == [OPENED]
    assert bench.outcomes() == ["inconclusive"]
    assert job(app, rerun["id"])["status"] == "cancelled"


@pytest.mark.parametrize(("pace", "cost", "told"), [(1.0, 1.3, [OPENED]), (1.3, 1.0001, [])])
def test_a_new_cards_first_run_is_not_taken_for_its_speed_unproved(
    app, hook, bench, pace, cost, told
):
    bench.card, bench.pace = "GPU-2", pace
    bench.push(cost)
    assert (events(app, hook), len(bench.reruns)) == (told, 1)

    for bench.card, bench.pace in [("GPU-1", 1.0), ("GPU-2", pace)] * 3:
        bench.push(cost)
    assert events(app, hook) == told
    assert states(app) == ["open"] * len(told)


@pytest.mark.parametrize(("fast", "cards"), [(3, "1201"), (4, "2 0 10 22 1"), (3, "0 0210")])
def test_a_slow_commit_on_a_pools_new_card_is_not_taken_for_that_cards_speed(
    app, hook, fast, cards
):
    """A card's number for each commit. At a space there is time to measure again."""
    bench = Bench(app)
    for burst in cards.split():
        for bench.card in burst:
            bench.measure((1.5 if bench.commits >= fast else 1) + bench.commits / 1e6)
        bench.settle()

    assert [each["range"]["bad"]["sha"] for each in regressions(app)] == [sha(fast)]
    assert events(app, hook) == [OPENED]
