"""Which workers may take a task and, when none may, why."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from pydantic import TypeAdapter

from kernelwatch.wire.devices import Backend
from kernelwatch_app.workers import WorkerRow

_MAX_NAMED = 5

_Condition = tuple[Callable[[WorkerRow], bool], str]
"""A test, and the start of a sentence that the testbeds which fail it complete."""


@dataclass(frozen=True)
class Constraints:
    project: str
    backends: tuple[Backend, ...]
    host_code: bool
    selectors: tuple[str, ...]
    """Names or labels, of which one must match. With none, every worker does."""
    testbed: str | None = None
    """The one testbed of a task that was placed on each."""
    follows_gpu: bool = True
    """A name also matches the same GPU in another power mode."""

    def suits(self, worker: WorkerRow) -> bool:
        """The worker could run this task if it were there and free."""
        return all(holds(worker) for holds, _ in self._permanent_conditions)

    def admits(self, worker: WorkerRow) -> bool:
        """The worker may claim this task once its device is free."""
        return all(holds(worker) for holds, _ in self._conditions) and not worker.problem

    def obstacle(self, workers: Sequence[WorkerRow]) -> str | None:
        """Why none of `workers` is admitted, judged by those that come nearest. None if one is."""
        if not workers:
            return (
                "no worker has joined yet; `kernelwatch serve` and `kernelwatch worker` start one"
            )
        for holds, reason in self._conditions:
            remaining = [worker for worker in workers if holds(worker)]
            if not remaining:
                return f"{reason} {testbeds_of(workers)}"
            workers = remaining
        if all(worker.problem for worker in workers):
            return f"{workers[-1].testbed} takes no jobs for now: {workers[-1].problem}"
        return None

    def for_each_testbed(self, workers: Sequence[WorkerRow]) -> list["Constraints"]:
        """One for each testbed that matches, and for each selector that matches none yet."""
        # A GPU counts once, as the testbed that it was when last heard from.
        latest = {worker.device_key: worker.testbed for worker in workers}
        current = [worker for worker in workers if latest[worker.device_key] == worker.testbed]
        matching = [
            worker
            for worker in current
            if self.suits(worker) or any(name in self.selectors for name in self._names(worker))
        ]
        alternatives = [
            replace(self, testbed=name) for name in sorted({worker.testbed for worker in matching})
        ]
        alternatives += [
            replace(self, selectors=(selector,))
            for selector in self.selectors
            if not any(self._matches(selector, worker) for worker in matching)
        ]
        return alternatives or [self]

    def _selects(self, worker: WorkerRow) -> bool:
        if self.testbed is not None and self.testbed not in self._names(worker):
            return False
        return not self.selectors or any(self._matches(each, worker) for each in self.selectors)

    def _names(self, worker: WorkerRow) -> list[str]:
        return [worker.testbed, *worker.other_modes] if self.follows_gpu else [worker.testbed]

    def _matches(self, selector: str, worker: WorkerRow) -> bool:
        return selector in self._names(worker) or _has_labels(worker, selector)

    @cached_property
    def _permanent_conditions(self) -> list[_Condition]:
        wanted = self.testbed or " or ".join(self.selectors)
        backends = " or ".join(self.backends).upper()
        return [
            (self._selects, f"no worker matches {wanted}; the known testbeds are"),
            (
                lambda worker: worker.backend in self.backends,
                f"the job needs a {backends} worker, and there is only",
            ),
            (
                lambda worker: worker.project in (None, self.project),
                "the worker's token is held to another project on",
            ),
            (
                lambda worker: worker.allow_host_code or not self.host_code,
                "the job has host code, and no worker was started with --allow-host-code on",
            ),
        ]

    @cached_property
    def _conditions(self) -> list[_Condition]:
        return [
            *self._permanent_conditions,
            (lambda worker: worker.is_online, "the worker is offline on"),
            (lambda worker: not worker.paused, "the worker is paused on"),
        ]


_JSON = TypeAdapter(Constraints)


def dump_constraints(constraints: Constraints) -> str:
    return _JSON.dump_json(constraints).decode()


@lru_cache(maxsize=1024)
def parse_constraints(stored: str) -> Constraints:
    return _JSON.validate_json(stored)


def testbeds_of(workers: Sequence[WorkerRow]) -> str:
    names = sorted({worker.testbed for worker in workers})
    more = f" and {len(names) - _MAX_NAMED} more" if len(names) > _MAX_NAMED else ""
    return ", ".join(names[:_MAX_NAMED]) + more


def _has_labels(worker: WorkerRow, selector: str) -> bool:
    def has(label: str) -> bool:
        name, _, value = label.partition("=")
        return worker.labels.get(name.strip()) == value.strip()

    # The whole first, since a value may hold a comma.
    return "=" in selector and (has(selector) or all(map(has, selector.split(","))))
