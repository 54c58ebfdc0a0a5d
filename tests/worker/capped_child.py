"""Runs the real measuring child on the CPU, with a GPU's sensors in place of the CPU's none.

The first argument is a file of clocks in MHz. The readings go round its list.
"""

import itertools
import runpy
import sys
from pathlib import Path

from kernelwatch.wire.evidence import Conditions
from kernelwatch_worker.devices import state

_, clocks_file, *sys.argv = sys.argv
clocks = itertools.cycle(map(int, Path(clocks_file).read_text().split()))


def read_sensors(device):
    clock = next(clocks)
    reasons = ["power_cap"] * (clock < 1980)
    return Conditions(clock_mhz=clock, max_clock_mhz=1980, throttle_reasons=reasons)


state.conditions_of = read_sensors
runpy.run_path(sys.argv[0], run_name="__main__")
