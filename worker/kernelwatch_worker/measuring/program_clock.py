"""Watches a GPU's clock while programs run, since none of our own code runs beside them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from kernelwatch.findings.rules.conditions import unfit
from kernelwatch.findings.subject import Subject
from kernelwatch.fitness import why_unfit
from kernelwatch.wire.devices import Device
from kernelwatch.wire.evidence import Conditions
from kernelwatch.wire.results import TRENDED
from kernelwatch.wire.runs import Run
from kernelwatch_worker.devices.state import conditions_of

_INTERVAL_S = 0.25


@contextmanager
def watching_clock(device: Device, run: Run) -> Iterator[None]:
    """The results that the block adds get the card's state, and are marked if it was unfit."""
    first, ended = len(run.results), threading.Event()
    readings: list[Conditions] = []

    def watch() -> None:
        while not ended.wait(_INTERVAL_S):
            reading = conditions_of(device, own_pids=())
            # A card that nobody has open sleeps at a low clock.
            if reading.other_processes and reading.clock_mhz:
                readings.append(reading)

    watcher = threading.Thread(target=watch, name="clock", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        ended.set()
        watcher.join()
    if not readings:
        return
    # A healthy card reaches its full clock between the heavy parts of a program.
    best = max(readings, key=lambda each: (each.clock_mhz, bool(each.throttle_reasons)))
    best.other_processes = None  # They are the program's own.
    for result in run.results[first:]:
        if result.status in TRENDED and (result.conditions is None or why_unfit(best)):
            result.conditions = best
            if finding := unfit(Subject(result, run, {}, [])):
                result.findings.insert(0, finding)
