"""Runs of `examples/program` with `repeats = 1`, recorded on an H100.

In `slower`, `sgd_update` does half of its blocks twice. In `retuned`, its BLOCK is 256.
"""

import json
import lzma
from pathlib import Path

from tests.alerts.watching import commit, is_caught_up
from tests.support.programs import wait_until
from tests.support.stand_in import StandIn, submit

RUNS = json.loads(lzma.decompress((Path(__file__).parent / "recorded/model.json.xz").read_bytes()))
MANIFEST = (Path(__file__).parents[2] / "examples/program/kernelwatch.toml").read_text()


class Replay:
    """A worker that answers each job with a recorded run."""

    def __init__(self, server):
        self._server, self._commits = server, 0
        self._worker = StandIn(server, "h100", allow_host_code=True).join()

    def measure(self, run, again):
        """As the next commit. Each confirmation gets `again` beside an unchanged run."""
        self._commits += 1
        submit(self._server, {"manifest": MANIFEST, "commit": commit(self._commits)})
        assert self._worker.work(run)
        base = [each | {"variant": "base"} for each in RUNS["unchanged"][1]["results"]]
        pair = again | {"results": again["results"] + base}
        wait_until(lambda: not self._worker.work(pair) and is_caught_up(self._server))

    def measure_unchanged(self):
        for run in RUNS["unchanged"]:
            self.measure(run, again=run)
