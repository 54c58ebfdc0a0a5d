"""A Jetson's clocks, temperature, power and throttling, from sysfs."""

import re
from pathlib import Path

from kernelwatch.wire.evidence import Conditions
from kernelwatch_worker.devices.sysfs import read_integer, read_text

# Thor's `gpu-nvd-0` is the video engine.
_GPU_NODE = re.compile(r"57000000\.gpu|17000000\.(gp10b|gv11b|ga10b|gpu)|gpu-gpc-0")
_GPU_ZONES = ("gpu-therm", "gpu-thermal")
# A GPU that is powered down reads -256 C.
_COLDEST_MILLIDEGREES = -100_000
# The cooling devices that slow the GPU. The others are fans, alarms and the CPU's.
_GPU_COOLER = re.compile(rf"gpu-throttle-alert|devfreq-({_GPU_NODE.pattern})")


class Sensors:
    """Over-current events are counted since boot, so each reading is compared with the last."""

    def __init__(self, root: Path) -> None:
        nodes = sorted(root.glob("sys/class/devfreq/*"))
        self._gpu = next((node for node in nodes if _GPU_NODE.fullmatch(node.name)), None)
        self._zones = [
            zone
            for zone in sorted(root.glob("sys/class/thermal/thermal_zone*"))
            if (read_text(zone / "type") or "").lower() in _GPU_ZONES
        ]
        self._coolers = [
            cooler
            for cooler in root.glob("sys/class/thermal/cooling_device*")
            if _GPU_COOLER.fullmatch(read_text(cooler / "type") or "")
        ]
        self._monitors = {
            monitor: read_text(monitor / "name") for monitor in root.glob("sys/class/hwmon/*")
        }
        self._iio_rails = sorted(root.glob("sys/bus/i2c/drivers/ina3221x/*/iio*/rail_name_*"))
        self._events = self._over_current_events()

    def read(self) -> Conditions:
        clock, lowest, highest = (self._clock_mhz(name) for name in ("cur", "min", "max"))
        locked = lowest == highest if lowest and highest else None
        before, self._events = self._events, self._over_current_events()
        reasons = []
        if before is not None and self._events is not None and self._events > before:
            reasons.append("over_current")
        if any(read_integer(cooler / "cur_state") for cooler in self._coolers):
            reasons.append("thermal")
        # Unlocked clocks follow the load, so a low clock proves throttling only when locked.
        if locked and clock and highest and clock < highest:
            reasons.append("below_locked_clock")
        can_tell = locked or self._coolers or self._events is not None
        return Conditions(
            clock_mhz=clock,
            max_clock_mhz=highest,
            clocks_locked=locked,
            temperature_c=self._temperature_c(),
            power_w=self.power_w(),
            throttle_reasons=reasons if can_tell else None,
        )

    def reset_events(self) -> None:
        self._events = self._over_current_events()

    def load(self) -> float | None:
        """The share of time in which the GPU is busy. Thor has no such file."""
        per_mille = read_integer(self._gpu / "device/load") if self._gpu else None
        return None if per_mille is None else per_mille / 1000

    def _clock_mhz(self, which: str) -> float | None:
        hertz = read_integer(self._gpu / f"{which}_freq") if self._gpu else None
        return hertz / 1e6 if hertz else None

    def _temperature_c(self) -> float | None:
        reading = read_integer(self._zones[0] / "temp") if self._zones else None
        return None if reading is None or reading < _COLDEST_MILLIDEGREES else reading / 1000

    def _files(self, monitor_name: str, pattern: str) -> list[Path]:
        monitors = (path for path, name in self._monitors.items() if name == monitor_name)
        return sorted(file for monitor in monitors for file in monitor.glob(pattern))

    def _over_current_events(self) -> int | None:
        counters = self._files("soctherm_oc", "oc*_event_cnt")
        return sum(read_integer(counter) or 0 for counter in counters) if counters else None

    def power_w(self) -> float | None:
        """Of the rail that feeds the GPU, which on small modules also feeds the CPU."""
        for label in self._files("ina3221", "in*_label"):
            if "GPU" in (read_text(label) or ""):
                channel = label.name.removeprefix("in").removesuffix("_label")
                millivolts = read_integer(label.with_name(f"in{channel}_input"))
                milliamps = read_integer(label.with_name(f"curr{channel}_input"))
                if millivolts is not None and milliamps is not None:
                    return millivolts * milliamps / 1e6
        # JetPack 4 has its own driver for the same chip.
        for rail in self._iio_rails:
            if "GPU" in (read_text(rail) or ""):
                milliwatts = read_integer(rail.with_name(f"in_power{rail.name[-1]}_input"))
                return None if milliwatts is None else milliwatts / 1000
        return None
