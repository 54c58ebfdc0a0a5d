"""How much of the host's memory can be had."""

import os
import re
from pathlib import Path


def available_host_bytes() -> int:
    """Linux counts the page cache that it would give up. Elsewhere, half is taken to be free."""
    meminfo = Path("/proc/meminfo")
    found = meminfo.exists() and re.search(r"MemAvailable:\s*(\d+) kB", meminfo.read_text())
    if found:
        return int(found[1]) * 1024
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
