"""The probe, on a tree of files for each generation. The trees follow NVIDIA's layout; they
were written for these tests and not copied from boards."""

import os
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from kernelwatch_cli.doctor.board import check_board
from kernelwatch_cli.doctor.report import report_text
from kernelwatch_worker.compiling.toolkit import flags_for
from kernelwatch_worker.devices import cupy_wheel, discovery, nvml, permissions, state
from kernelwatch_worker.diagnosing.counters import metric_names, read_calls
from kernelwatch_worker.diagnosing.tool_runner import MARK


class Board(NamedTuple):
    model: str
    chip: str
    l4t: int
    node: str
    zone: str
    sm: int
    jetpack: str


NANO = Board("Jetson Nano", "tegra210", 32, "57000000.gpu", "GPU-therm", 53, "4")
ORIN = Board("Jetson AGX Orin", "tegra234", 36, "17000000.gpu", "gpu-thermal", 87, "6")
BOARDS = [
    NANO,
    Board("Jetson TX2", "tegra186", 32, "17000000.gp10b", "GPU-therm", 62, "4"),
    Board("Jetson Xavier NX", "tegra194", 35, "17000000.gv11b", "GPU-therm", 72, "5"),
    Board("Jetson Orin NX", "tegra234", 35, "17000000.ga10b", "GPU-therm", 87, "5"),
    ORIN,
    Board("Jetson AGX Thor", "tegra264", 38, "gpu-gpc-0", "gpu-thermal", 110, "7"),
]
MODES = """
# < POWER_MODEL ID=2 NAME=EXAMPLE >
< POWER_MODEL ID=0 NAME=MAXN >
< POWER_MODEL ID=2 NAME=MODE_15W >
< POWER_MODEL ID=20 NAME=OTHER >
"""
OLD_POWER_MONITOR = {
    "sys/bus/i2c/drivers/ina3221x/6-0040/iio:device0/rail_name_0": "POM_5V_IN",
    "sys/bus/i2c/drivers/ina3221x/6-0040/iio:device0/in_power0_input": 9000,
    "sys/bus/i2c/drivers/ina3221x/6-0040/iio:device0/rail_name_1": "POM_5V_GPU",
    "sys/bus/i2c/drivers/ina3221x/6-0040/iio:device0/in_power1_input": 2500,
}
MONITORS = {
    "sys/class/hwmon/hwmon1/name": "ina3221",
    "sys/class/hwmon/hwmon1/in1_label": "VDD_IN",
    "sys/class/hwmon/hwmon1/in2_label": "VDD_CPU_GPU_CV",
    "sys/class/hwmon/hwmon1/in2_input": 5000,
    "sys/class/hwmon/hwmon1/curr2_input": 500,
    "sys/class/hwmon/hwmon2/name": "soctherm_oc",
    "sys/class/hwmon/hwmon2/oc3_event_cnt": 41,
}


def write(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(f"{content}" if "device-tree" in name else f"{content}\n")


def boot(root, board):
    files = {
        "etc/nv_tegra_release": f"# R{board.l4t} (release), REVISION: 4.3, GCID: 1, EABI: aarch64",
        "etc/nvpmodel.conf": MODES,
        "var/lib/nvpmodel/status": "pmode:0002 fmode:quiet",
        "proc/meminfo": "MemTotal:        4000000 kB",
        "proc/device-tree/model": f"NVIDIA {board.model} Developer Kit\0",
        "proc/device-tree/compatible": f"nvidia,p0000\0nvidia,{board.chip}\0",
        "proc/device-tree/serial-number": "1420000000001\0",
        "sys/class/devfreq/15340000.vic/cur_freq": 1_000_000,
        "sys/class/devfreq/gpu-nvd-0/cur_freq": 2_000_000,
        f"sys/class/devfreq/{board.node}/cur_freq": 612_000_000,
        f"sys/class/devfreq/{board.node}/min_freq": 306_000_000,
        f"sys/class/devfreq/{board.node}/max_freq": 918_000_000,
        "sys/class/thermal/thermal_zone0/type": "cpu-thermal",
        "sys/class/thermal/thermal_zone0/temp": 70_000,
        "sys/class/thermal/thermal_zone1/type": board.zone,
        "sys/class/thermal/thermal_zone1/temp": 48_500,
    }
    write(root, files | (OLD_POWER_MONITOR if board.l4t == 32 else MONITORS))
    [device] = discovery.find_gpus(root)
    return device


@pytest.fixture(autouse=True)
def _every_gpu_is_visible(monkeypatch):
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)


@pytest.mark.parametrize("board", BOARDS, ids=lambda board: board.model)
def test_each_generation_is_read_from_its_files(tmp_path, board):
    device = boot(tmp_path, board)
    assert device.model == f"NVIDIA {board.model} Developer Kit"
    assert (device.sm, device.power_mode, device.integrated) == (board.sm, "MODE_15W", True)
    assert (device.uuid, device.memory_bytes) == ("jetson-1420000000001", 4_096_000_000)
    environment = state.environment_of(device, tmp_path)
    assert (environment["jetpack"], environment["l4t"]) == (board.jetpack, f"{board.l4t}.4.3")
    assert cupy_wheel.fitting_extra(tmp_path) == f"jetpack{board.jetpack}"
    now = state.conditions_of(device, root=tmp_path)
    assert (now.clock_mhz, now.max_clock_mhz, now.clocks_locked) == (612, 918, False)
    assert (now.temperature_c, now.power_w) == (48.5, 2.5)
    assert not now.throttle_reasons


def test_another_power_mode_is_another_testbed_on_the_same_gpu(tmp_path):
    before = boot(tmp_path, ORIN)
    write(tmp_path, {"var/lib/nvpmodel/status": "pmode:0000"})
    after = discovery.refresh_device(before, tmp_path)
    assert after.uuid == before.uuid
    name = discovery.default_testbed(after)
    assert name.startswith("jetson-agx-orin-")
    assert discovery.default_testbed(before) == name.removesuffix("-maxn") + "-mode-15w"


def test_throttling_is_a_new_over_current_event_or_a_locked_clock_that_fell(tmp_path):
    device = boot(tmp_path, ORIN)
    assert state.conditions_of(device, root=tmp_path).throttle_reasons == []
    write(tmp_path, {"sys/class/hwmon/hwmon2/oc3_event_cnt": 42})
    assert state.conditions_of(device, root=tmp_path).throttle_reasons == ["over_current"]
    write(tmp_path, {f"sys/class/devfreq/{ORIN.node}/min_freq": 918_000_000})
    now = state.conditions_of(device, root=tmp_path)
    assert (now.clocks_locked, now.throttle_reasons) == (True, ["below_locked_clock"])


@pytest.mark.parametrize("reading", [-256_000, ""])
def test_a_sleeping_sensor_gives_no_temperature(tmp_path, reading):
    device = boot(tmp_path, ORIN)
    write(tmp_path, {"sys/class/thermal/thermal_zone1/temp": reading})
    assert state.conditions_of(device, root=tmp_path).temperature_c is None


def test_a_loaded_gpu_is_in_use(tmp_path):
    device = boot(tmp_path, NANO)
    for load, is_in_use in ((0, False), (870, True)):
        write(tmp_path, {f"sys/class/devfreq/{NANO.node}/device/load": load})
        assert bool(state.other_use(device, tmp_path)) is is_in_use


def test_a_container_that_shows_only_the_release_is_still_a_jetson(tmp_path):
    write(tmp_path, {"etc/nv_tegra_release": "# R36 (release), REVISION: 4.3"})
    [device] = discovery.find_gpus(tmp_path)
    assert (device.integrated, device.sm) == (True, None)
    assert not state.conditions_of(device, root=tmp_path).model_dump(exclude_none=True)


def cooler(number, kind, level):
    folder = f"sys/class/thermal/cooling_device{number}"
    return {f"{folder}/type": kind, f"{folder}/cur_state": level}


@pytest.mark.parametrize(
    "kind", ["gpu-throttle-alert", "devfreq-17000000.gpu", "devfreq-gpu-gpc-0"]
)
def test_a_cooling_device_of_the_gpu_is_throttling_and_a_fan_is_not(tmp_path, kind):
    write(tmp_path, cooler(0, "pwm-fan", 3) | cooler(1, "cpufreq-cpu0", 2) | cooler(2, kind, 0))
    device = boot(tmp_path, ORIN)
    assert state.conditions_of(device, root=tmp_path).throttle_reasons == []
    write(tmp_path, cooler(2, kind, 1))
    assert state.conditions_of(device, root=tmp_path).throttle_reasons == ["thermal"]


def test_over_current_counts_from_the_start_of_each_timing(tmp_path):
    device = boot(tmp_path, ORIN)
    state.watch_from_now(device, tmp_path)
    write(tmp_path, {"sys/class/hwmon/hwmon2/oc3_event_cnt": 42})
    assert state.conditions_of(device, root=tmp_path).throttle_reasons == ["over_current"]
    write(tmp_path, {"sys/class/hwmon/hwmon2/oc3_event_cnt": 43})
    state.watch_from_now(device, tmp_path)
    assert state.conditions_of(device, root=tmp_path).throttle_reasons == []


def test_thor_is_idle_only_when_nvml_says_so(tmp_path, monkeypatch):
    device = boot(tmp_path, BOARDS[-1])
    uses = []
    for rates in (SimpleNamespace(gpu=1), SimpleNamespace(gpu=60), None):
        answers = {"nvmlDeviceGetUtilizationRates": rates}
        monkeypatch.setattr(nvml, "_ask", lambda query, *_, answers=answers: answers.get(query))
        uses.append(state.other_use(device, tmp_path))
    assert uses[:2] == [None, "another process is using the GPU"]
    assert "may be in use" in uses[2]


def test_memory_traffic_comes_from_the_l2s_counters():
    asked = metric_names(integrated=True)
    assert not [name for name in asked if name.startswith("dram__")]
    rows = ['"ID","Kernel Name","Metric Name","Metric Value"', f'"0","{MARK}","{asked[0]}","1"']
    rows += [f'"1","k","{name}","1,000"' for name in asked if "sysmem" in name]
    [[launch]] = read_calls("\n".join(rows))
    assert (launch.dram_bytes, launch.dram_share) == (64_000, None)


def test_an_old_compiler_gets_only_flags_that_it_knows():
    asked = ["--extra-device-vectorization", "--generate-line-info", "-lineinfo"]
    assert flags_for((10, 2), "c++20", asked) == ["-std=c++14", "-lineinfo"]
    assert flags_for((11, 4), "c++20", asked) == ["-std=c++17", asked[0], "-lineinfo"]
    assert flags_for((12, 6), "c++20", []) == ["-std=c++20"]
    assert flags_for((12, 6), None, []) == ["-std=c++17"]


def test_a_closed_device_file_names_the_group_that_opens_it(tmp_path, monkeypatch):
    write(tmp_path, dict.fromkeys(["dev/nvmap", "dev/dri/renderD128", "dev/nvhost-dbg-gpu"], ""))
    assert permissions.cure_for_cuda(integrated=True, root=tmp_path) is None
    # Root opens any file, and no other account can give one away.
    monkeypatch.setattr(os, "access", lambda file, _: file.name == "nvmap")
    monkeypatch.setattr(permissions, "_group_name", lambda _: "render")
    cure = permissions.cure_for_cuda(integrated=True, root=tmp_path)
    assert "cannot open /dev/dri/renderD128; run `sudo usermod -aG render " in cure
    assert "/dev/nvhost-dbg-gpu" in permissions.cure_for_sanitizer(tmp_path)


def test_a_card_without_its_uvm_file_is_told_of_nvidia_modprobe(tmp_path):
    write(tmp_path, {"proc/driver/nvidia/version": "580", "dev/nvidiactl": ""})
    assert "nvidia-modprobe" in permissions.cure_for_cuda(integrated=False, root=tmp_path)
    write(tmp_path, {"dev/nvidia-uvm": ""})
    assert permissions.cure_for_cuda(integrated=False, root=tmp_path) is None


def test_doctor_finds_a_hot_board_and_reports_its_files_but_not_its_serial_number(tmp_path):
    write(tmp_path, cooler(0, "gpu-throttle-alert", 1))
    checks = list(check_board(boot(tmp_path, ORIN), tmp_path))
    verdicts = {check.subject: check.verdict for check in checks}
    assert (verdicts["Throttling"], verdicts["Locked clocks"]) == ("BROKEN", "absent")
    report = report_text(checks, tmp_path)
    assert "suites use their smaller cases" in report
    assert f"/sys/class/devfreq/{ORIN.node}/max_freq: 918000000" in report
    assert "1420000000001" not in report
