"""Workers by their testbeds' names, so that a task's constraints are not tried on all of them."""

from collections import defaultdict
from collections.abc import Sequence

from kernelwatch_app.jobs.placement.constraints import Constraints
from kernelwatch_app.workers import WorkerRow


class WorkerIndex:
    def __init__(self, workers: Sequence[WorkerRow]) -> None:
        self.workers = workers
        self._places: defaultdict[str, set[int]] = defaultdict(set)
        for place, worker in enumerate(workers):
            for name in (worker.testbed, *worker.other_modes):
                self._places[name].add(place)

    def suited_to(self, constraints: Constraints) -> list[WorkerRow]:
        """In the order in which they were given."""
        names = constraints.selectors if constraints.testbed is None else (constraints.testbed,)
        candidates = self.workers
        if names and not any("=" in name for name in names):
            places = {place for name in names for place in self._places[name]}
            candidates = [self.workers[place] for place in sorted(places)]
        return list(filter(constraints.suits, candidates))
