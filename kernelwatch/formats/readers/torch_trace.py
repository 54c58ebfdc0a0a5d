"""A trace of torch.profiler, read as a stream."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import IO, Any

import ijson
from pydantic import BaseModel, TypeAdapter

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.json_documents import WRITE_AGAIN
from kernelwatch.formats.measurements import Items, Origin
from kernelwatch.formats.readers.torch_events import CATEGORIES, Event, GpuWork
from kernelwatch.formats.source import Source

MAX_TRACE_BYTES = 8 * 2**30

_HEAD_BYTES = 2**20


class _Device(BaseModel):
    id: int
    name: str


_DEVICES = TypeAdapter(list[_Device])


def _items(devices: Any, events: Iterable[Any]) -> Items:
    gpus: dict[int | None, str] = {each.id: each.name for each in _DEVICES.validate_python(devices)}
    work: dict[int | None, GpuWork] = defaultdict(GpuWork)
    steps = set()
    for content in filter(lambda each: isinstance(each, dict) and each.get("ph") == "X", events):
        if str(content.get("cat")).lower() in CATEGORIES:
            event = Event.model_validate(content)
            work[event.args.device].add(event)
        elif str(name := content.get("name")).startswith("ProfilerStep#"):
            steps.add(name)
    if not any(each.launches_us for each in work.values()):
        reason = "this trace holds no GPU kernel: profile with ProfilerActivity.CUDA"
        raise InvalidInputError("", reason)
    for device, own in work.items():
        yield from own.items(Origin(gpu=gpus.get(device), gpu_index=str(device)), len(steps))


def read(content: Any, _source: Source) -> Items | None:
    """For a trace that an editor or a shell has saved again, which the stream does not take."""
    if not (isinstance(content, dict) and isinstance(content.get("traceEvents"), list)):
        return None
    return _items(content.get("deviceProperties", []), content["traceEvents"])


def is_trace(file: IO[bytes]) -> bool:
    head = file.read(_HEAD_BYTES)
    return head.lstrip().startswith(b"{") and b'"traceEvents"' in head


def _streamed(file: IO[bytes], path: str) -> Iterator[Any]:
    file.seek(0)
    try:
        for item in ijson.items(file, path, use_float=True):
            if file.tell() > MAX_TRACE_BYTES:
                reason = f"the trace is over {MAX_TRACE_BYTES >> 30} GiB: profile fewer steps"
                raise InvalidInputError("", reason)
            yield item
    except (ijson.JSONError, UnicodeDecodeError) as error:
        cause = str(error).splitlines()[0][:200]
        raise InvalidInputError(
            "", WRITE_AGAIN if "EOF" in cause else f"broken JSON: {cause}"
        ) from None


def read_stream(file: IO[bytes]) -> Items:
    yield from _items(
        next(_streamed(file, "deviceProperties"), []), _streamed(file, "traceEvents.item")
    )
