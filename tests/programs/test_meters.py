"""Energy and peak memory."""

import itertools
import json
import time

import pytest

from kernelwatch.wire.devices import Device
from kernelwatch.wire.evidence import Conditions
from kernelwatch_worker.devices import nvml
from kernelwatch_worker.devices.meters import Meter
from tests.programs.stand_in import traced
from tests.support.python_kernels import MANIFEST, gemv_sources


def test_a_jetsons_energy_is_its_rails_power_over_time(tmp_path):
    rail = {
        "name": "ina3221",
        "in1_label": "VDD_GPU_SOC",
        "in1_input": "5000",
        "curr1_input": "800",
    }
    files = {f"sys/class/hwmon/hwmon1/{name}": text for name, text in rail.items()}
    for name, text in (files | {"proc/meminfo": "MemAvailable: 5000 kB"}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    board = Device(backend="cuda", model="Orin", uuid="1", integrated=True)
    started = time.monotonic()
    with Meter(board, tmp_path) as meter:
        (tmp_path / "less").write_text("MemAvailable: 3000 kB")
        (tmp_path / "less").replace(tmp_path / "proc/meminfo")
        while not meter.peak_bytes:
            time.sleep(0.1)
        time.sleep(0.5)
    assert 1 < meter.energy_j <= 4 * (time.monotonic() - started)
    assert meter.peak_bytes == 2000 * 1024


@pytest.mark.parametrize("comes", [False, True])
def test_a_process_that_comes_midway_puts_energy_and_memory_in_doubt(
    gpu, tmp_path, monkeypatch, comes
):
    def conditions(*_):
        return Conditions(other_processes=int(comes and (tmp_path / "begun").exists()))

    readings = itertools.count()
    monkeypatch.setattr(nvml, "conditions", conditions)
    monkeypatch.setattr(nvml, "used_bytes", lambda _: next(readings))
    monkeypatch.setattr(nvml, "energy_j", lambda _: next(readings))
    found = traced(f"touch {tmp_path}/begun; gpu add:1000")
    doubted = [
        name for name, each in found.items() if "shared_gpu" in [f.kind for f in each.findings]
    ]
    assert doubted == ["wall time", "GPU energy", "peak memory"] * comes


def test_a_kernels_temporary_counts_in_its_memory_and_the_cpu_has_no_energy(folder):
    def metered(line):
        folder.write({"kernelwatch.toml": MANIFEST, **gemv_sources(line)})
        flags = ("--metric", "memory", "--metric", "energy", "--json")
        results = json.loads(folder.kernelwatch("run", "--cpu", *flags, status=0).out)["results"]
        return {each["metric"]: each for each in results if each["kernel"] == "mine"}

    lean, wasteful = metered("pass"), metered("bytearray(1_000_000)")
    assert wasteful["memory"]["value"] - lean["memory"]["value"] == pytest.approx(1e6, rel=0.02)
    assert (lean["memory"]["unit"], lean["memory"]["direction"]) == ("bytes", "lower")
    assert (lean["energy"]["status"], lean["energy"]["value"]) == ("skipped", None)
