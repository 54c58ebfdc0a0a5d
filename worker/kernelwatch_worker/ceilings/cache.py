"""Ceilings from the disk cache, or measured in a child process on a miss."""

import contextlib
import hashlib
from pathlib import Path

from kernelwatch.dtypes import PRECISIONS
from kernelwatch.wire.devices import Device
from kernelwatch.wire.diagnosis import Ceilings
from kernelwatch.wire.params import params_key
from kernelwatch.wire.runs import Environment
from kernelwatch_worker.cache_folder import cache_folder
from kernelwatch_worker.measuring.child_process import start_child
from kernelwatch_worker.measuring.host import Host
from kernelwatch_worker.measuring.messages import CeilingsDone, Order, Stopped

_TIMEOUT_S = 300.0
# These vary by job or container and affect no ceiling, so they stay out of the cache key.
_IGNORED_KEYS = ("host", "torch", "triton")


def ceilings_of(host: Host, environment: Environment) -> Ceilings | None:
    """None if they cannot be measured. The run then only lacks its shares of the limit."""
    file = _file_for(host.device, environment)
    with contextlib.suppress(OSError, ValueError):
        return Ceilings.model_validate_json(file.read_bytes())
    host.on_log("measuring this testbed's ceilings")
    order = Order(device=host.device, request=None, ceilings=True)
    try:
        with start_child(order, host.python, host.on_log) as child:
            reply = child.receive(_TIMEOUT_S, host.cancelled)
    except OSError as error:
        reply = Stopped(reason=repr(error))
    if not isinstance(reply, CeilingsDone):
        reason = reply.reason if isinstance(reply, Stopped) else "their process ended early"
        host.on_log(f"the ceilings were not measured: {reason}")
        return None
    if reply.disturbed:
        host.on_log(f"these ceilings serve this run only, since {reply.disturbed}")
    else:
        with contextlib.suppress(OSError):
            _store(file, reply.ceilings)
    return reply.ceilings


def _file_for(device: Device, environment: Environment) -> Path:
    facts = {name: value for name, value in environment.items() if name not in _IGNORED_KEYS}
    known = f"{device.uuid} {device.power_mode} {params_key(facts)} {list(PRECISIONS)}"
    key = hashlib.sha256(known.encode())
    return cache_folder() / "ceilings" / f"{key.hexdigest()[:32]}.json"


def _store(file: Path, ceilings: Ceilings) -> None:
    """Need not be atomic: a reader that cannot parse the file measures again."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(ceilings.model_dump_json())
