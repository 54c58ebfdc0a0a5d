"""Measures a program as a GPU's worker does, with no GPU."""

import json

from kernelwatch.wire.devices import Device
from kernelwatch.wire.requests import JobRequest
from kernelwatch_worker.measuring.supervisor import measure

DEVICE = Device(backend="cuda", model="Stand-in", uuid="GPU-stand-in")


def variant(command, name="model", **keys):
    table = {"name": name, "command": command, "repeats": 1, **keys}
    lines = [f"{key} = {json.dumps(value)}" for key, value in table.items()]
    return {"manifest": "\n".join(["[[program]]", *lines])}


def run_of(request):
    outcome = measure(JobRequest(**request), DEVICE, testbed="stand-in")
    assert outcome.error is None
    return outcome.run


def traced(command, **keys):
    return {result.kernel: result for result in run_of(variant(command, **keys)).results}
