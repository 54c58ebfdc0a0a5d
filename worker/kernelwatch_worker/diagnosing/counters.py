"""The counters that Nsight Compute is asked for, and reading them from its CSV."""

import csv
import math
import re

from kernelwatch.wire.diagnosis import Counters
from kernelwatch_worker.diagnosing.tool_runner import MARK

_ELAPSED = "avg.pct_of_peak_sustained_elapsed"
# For each metric: its field in Counters, and the factor from ncu's base unit to the field's.
METRICS = {
    "gpu__time_duration.sum": ("profiled_s", 1e-9),
    "launch__registers_per_thread": ("registers", 1),
    "smsp__inst_executed.sum": ("instructions", 1),
    "dram__bytes.sum": ("dram_bytes", 1),
    f"dram__throughput.{_ELAPSED}": ("dram_share", 0.01),
    f"sm__throughput.{_ELAPSED}": ("sm_share", 0.01),
    f"sm__pipe_tensor_cycles_active.{_ELAPSED}": ("tensor_share", 0.01),
    "sm__warps_active.avg.pct_of_peak_sustained_active": ("achieved_occupancy", 0.01),
    "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum": ("load_sectors", 1),
    "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum": ("store_sectors", 1),
    "l1tex__t_sectors_pipe_lsu_mem_local_op_ld.sum": ("local_sectors", 1),
    "smsp__sass_average_data_bytes_per_sector_mem_global_op_ld.pct": ("load_efficiency", 0.01),
    "smsp__sass_average_data_bytes_per_sector_mem_global_op_st.pct": ("store_efficiency", 0.01),
    "l1tex__data_bank_conflicts_pipe_lsu_mem_shared.sum": ("bank_conflicts", 1),
    "l1tex__data_pipe_lsu_wavefronts_mem_shared.sum": ("shared_wavefronts", 1),
}
# A Jetson has no dram__ counters. Its traffic is the L2's: sectors filled, and sectors written.
_SYSTEM_MEMORY_METRICS = {
    "lts__d_sectors_fill_sysmem.sum": ("dram_bytes", 32),
    "lts__t_sectors_aperture_sysmem_op_write.sum": ("dram_bytes", 32),
}
_KNOWN = METRICS | _SYSTEM_MEMORY_METRICS
_MAX_NAME_LENGTH = 1000


def metric_names(*, integrated: bool) -> list[str]:
    if not integrated:
        return list(METRICS)
    return [name for name in _KNOWN if not name.startswith("dram__")]


def read_calls(log: str) -> list[list[Counters]]:
    """The launches of each call. A launch of the marker kernel separates the calls."""
    launches: dict[str, Counters] = {}
    for row in csv.DictReader(line for line in log.splitlines() if line.startswith('"')):
        if not (row.get("Kernel Name") and row.get("Metric Value")):
            continue
        if row["ID"] not in launches:
            launches[row["ID"]] = Counters(
                name=row["Kernel Name"][:_MAX_NAME_LENGTH],
                blocks=_product(row.get("Grid Size")),
                threads=_product(row.get("Block Size")),
            )
        # The child's locale is C, in which a comma only ever groups thousands.
        text = row["Metric Value"].replace(",", "")
        if row["Metric Name"] in _KNOWN and re.fullmatch(r"\d{1,30}(\.\d+)?", text):
            name, scale = _KNOWN[row["Metric Name"]]
            total = (getattr(launches[row["ID"]], name) or 0) + float(text) * scale
            setattr(launches[row["ID"]], name, float(f"{total:.12g}"))
    calls: list[list[Counters]] = []
    for launch in launches.values():
        # The tool gives 0 for a launch with no such instruction, as when all loads are cp.async.
        launch.load_efficiency = launch.load_efficiency or None
        launch.store_efficiency = launch.store_efficiency or None
        if launch.name.startswith(MARK):
            calls.append([])
        elif calls:
            calls[-1].append(launch)
    return calls


def _product(extents: str | None) -> int | None:
    return math.prod(map(int, re.findall(r"\d+", extents))) if extents else None
