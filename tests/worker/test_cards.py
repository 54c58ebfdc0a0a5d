"""Discrete cards, through the real NVML bindings."""

import json
import os
import subprocess
import sys

import pytest

from kernelwatch.errors import KernelwatchError
from kernelwatch_worker.devices import discovery, nvml

PROBE = """
import json
from kernelwatch_worker.devices import cupy_wheel, discovery, state
print(json.dumps([
    gpu.model_dump() | state.environment_of(gpu) | state.conditions_of(gpu).model_dump()
    | {"testbed": discovery.default_testbed(gpu), "extra": cupy_wheel.fitting_extra()}
    for gpu in discovery.find_gpus()
]))
"""


@pytest.fixture
def probe(two_cards):
    def run(**variables):
        env = os.environ | two_cards | variables
        done = subprocess.run(
            [sys.executable, "-c", PROBE], env=env, capture_output=True, text=True
        )
        return json.loads(done.stdout) if done.stdout else done.stderr

    return run


def test_each_card_is_its_own_testbed_and_what_it_cannot_say_stays_null(probe):
    new, old = probe()
    assert (new["sm"], new["driver"], new["clock_mhz"], new["power_w"]) == (
        90,
        "580.10",
        1755,
        312.5,
    )
    assert new["testbed"].startswith("h100-80gb-hbm3-")
    assert old["testbed"].startswith("tesla-v100-sxm2-16gb-")
    unknown = ("clock_mhz", "power_w", "temperature_c", "throttle_reasons", "other_processes")
    assert [old[name] for name in unknown] == [None] * len(unknown)


@pytest.mark.parametrize(
    ("visible", "indices"), [("1", [1]), ("1,0", [1, 0]), ("GPU-bbbb", [1]), ("0,7,1", [0])]
)
def test_cuda_visible_devices_is_read_as_cuda_reads_it(probe, visible, indices):
    assert [gpu["index"] for gpu in probe(CUDA_VISIBLE_DEVICES=visible)] == indices


@pytest.mark.parametrize("visible", ["", "-1", "GPU-"])
def test_hidden_cards_do_not_make_a_cpu_host(probe, visible):
    assert "hides every GPU" in probe(CUDA_VISIBLE_DEVICES=visible)


def test_a_card_with_no_driver_does_not_make_a_cpu_host(tmp_path, monkeypatch):
    monkeypatch.setattr(nvml, "devices", list)
    slot = tmp_path / "sys/bus/pci/devices/0000:01:00.0"
    slot.mkdir(parents=True)
    (slot / "vendor").write_text("0x10de\n")
    (slot / "class").write_text("0x020000\n")
    assert discovery.find_gpus(tmp_path) == []

    (slot / "class").write_text("0x030200\n")
    with pytest.raises(KernelwatchError, match=r"driver does not answer.*--cpu"):
        discovery.find_gpus(tmp_path)


@pytest.mark.parametrize(("mask", "reasons"), [("0x103", []), ("0x25", ["power_cap", "thermal"])])
def test_only_real_slowdowns_count_as_throttling(probe, mask, reasons):
    assert probe(CARD_REASONS=mask)[0]["throttle_reasons"] == reasons


@pytest.mark.parametrize(("listed", "others"), [("1", 0), ("3", 2), ("0", None)])
def test_our_own_process_is_not_another_though_its_id_is_foreign(probe, listed, others):
    assert probe(CARD_PROCESSES=listed)[0]["other_processes"] == others


def test_a_card_that_cuda_13_dropped_gets_the_cuda_12_build(probe):
    assert probe()[0]["extra"] == "cuda12"
    assert probe(CARD_MISSING="1")[0]["extra"] == "cuda13"


def test_the_cpu_testbed_says_cpu():
    cpu = discovery.choose_device(None, cpu=True)
    assert cpu.model.startswith("CPU ")
    assert discovery.default_testbed(cpu).startswith("cpu-")
