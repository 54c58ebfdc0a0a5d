"""What people hear of a traced model, from runs that were recorded on an H100."""

import copy
import statistics

import pytest

from kernelwatch.comparison.breakdowns import describe_shift, shifts_between
from kernelwatch.wire.programs import Breakdown
from tests.alerts.watching import add_channel, events
from tests.programs.recordings import RUNS, Replay
from tests.support.receivers import HttpReceiver


@pytest.fixture
def server(start_server):
    return start_server(lease_seconds=3600)


@pytest.fixture
def hook(server):
    server.project = "default"
    with HttpReceiver() as receiver:
        receiver.channel = add_channel(server, receiver.url)
        yield receiver


def test_unchanged_runs_have_the_same_series_and_agree():
    runs = [{each["kernel"]: each for each in run["results"]} for run in RUNS["unchanged"][:5]]
    assert all(run.keys() == runs[0].keys() for run in runs)
    kernels = [
        [run[name]["value"] for run in runs] for name in runs[0] if "traced" in runs[0][name]
    ]
    spreads = [statistics.stdev(values) / statistics.mean(values) for values in kernels]
    assert statistics.median(spreads) <= 0.005


@pytest.mark.parametrize(
    ("edit", "words"),
    [("slower", "Where the time went:\n  sgd_update +"), ("retuned", "BLOCK 1024 to 256")],
)
def test_unchanged_runs_raise_nothing_and_one_slower_kernel_is_named_once(
    server, hook, edit, words
):
    replay = Replay(server)
    replay.measure_unchanged()
    assert events(server, hook) == []
    replay.measure(*RUNS[edit])
    assert events(server, hook) == ["regression.opened"]
    (alert,) = hook.alerts()
    assert alert["title"].startswith("train/sgd_update is ")
    assert words in alert["message"]


@pytest.mark.parametrize("why", ["it launched nothing on the GPU", "its kernels were not traced"])
def test_a_program_that_no_longer_has_a_gpu_time_raises_an_alert(server, hook, why):
    run = RUNS["unchanged"][0]
    wall, total = (
        next(each for each in run["results"] if each["kernel"] == name)
        for name in ("wall time", "GPU time")
    )
    series = {
        key: total[key]
        for key in ("operation", "kernel", "params", "method", "unit")
        if key in total
    }
    lost = run | {"results": [wall, series | {"status": "skipped", "value": None, "message": why}]}
    replay = Replay(server)
    replay.measure(lost, again=lost)
    assert events(server, hook) == [], "it never had one"
    replay.measure(run, again=run)
    replay.measure(lost, again=lost)
    assert events(server, hook) == ["regression.opened"]
    assert why in hook.alerts()[0]["message"]


def test_kernels_that_came_went_and_slowed_are_in_order_of_cost():
    before = next(
        each["breakdown"] for each in RUNS["unchanged"][1]["results"] if "breakdown" in each
    )
    after = copy.deepcopy(before)
    swapped, doubled, slowed = after["kernels"][:3]
    gone = swapped["name"]
    swapped |= {"name": "another_tile", "total_s": swapped["total_s"] * 1.2}
    doubled |= {"count": doubled["count"] * 2, "total_s": doubled["total_s"] * 2}
    slowed["total_s"] *= 1.1
    shifts = shifts_between(Breakdown(**before), Breakdown(**after))
    assert [each.name for each in shifts] == ["another_tile", gone, doubled["name"], slowed["name"]]
    hows = [describe_shift(each).rpartition("(")[2] for each in shifts]
    assert hows == ["new)", "gone)", "12 to 24 launches)", "10% slower)"]
