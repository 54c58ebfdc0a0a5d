"""Made-up histories, the same for a seed: noise, spikes, and commits that move an operation."""

import hashlib
import json
from datetime import UTC, datetime, timedelta

import numpy as np

KERNELS = ("naive", "tiled", "tuned", "cublas")
SIZES = (256, 512, 1024, 2048, 4096)
SERIES_AN_OPERATION = len(KERNELS) * len(SIZES)
NOISE = (0.002, 0.01)
SPIKE_SHARE, SPIKE_SIZE = 0.005, (1.05, 1.5)
COMMITS_A_STEP, STEP_SIZE = 300, (1.05, 1.3)
DAYS = 90
"""The longest history, at a commit an hour, fits in this many days before now."""
FIRST_COMMIT_AT = datetime.now(UTC) - timedelta(days=DAYS)


def sha_of(commit: int) -> str:
    return hashlib.sha1(str(commit).encode()).hexdigest()


def time_of(commit: int) -> datetime:
    return FIRST_COMMIT_AT + timedelta(hours=commit)


class Histories:
    """`series` series on each testbed, measured at each of `commits` commits."""

    def __init__(self, series: int, commits: int, testbeds: int = 1, seed: int = 0) -> None:
        self.cases = [_case(number) for number in range(series)]
        self.testbeds = [f"gpu-{number}" for number in range(testbeds)]
        random = np.random.default_rng(seed)
        # A commit moves one kernel at all its sizes and on every testbed, either way.
        kernels = (commits, -(-series // len(SIZES)))
        moves = random.uniform(*STEP_SIZE, kernels) ** random.choice((-1, 1), kernels)
        moves[random.random(kernels) > 1 / COMMITS_A_STEP] = 1
        self.steps = moves.repeat(len(SIZES), axis=1)[:, :series]
        shape = (testbeds, commits, series)
        levels = 10 ** random.uniform(1, 4, (testbeds, 1, series)) * self.steps.cumprod(axis=0)
        noise = np.exp(random.normal(0, random.uniform(*NOISE, series), shape))
        self.spikes = random.random(shape) < SPIKE_SHARE
        spikes = np.where(self.spikes, random.uniform(*SPIKE_SIZE, shape), 1)
        # In microseconds, since LNT passes over any change of under 0.01, whatever its unit.
        self.values_us = levels * noise * spikes

    def kernelwatch_run(self, commit: int, testbed: int = 0) -> bytes:
        """It gives no start, and so is a run of this moment, which may alert."""
        values_us = self.values_us[testbed, commit].tolist()
        run = {
            "testbed": self.testbeds[testbed],
            "environment": {"driver": f"{550 + commit // 400}.54", "cuda": "12.8"},
            "commit": {
                "sha": sha_of(commit),
                "parent": sha_of(commit - 1),
                "branch": "main",
                "time": time_of(commit).isoformat(),
                "subject": f"Change number {commit} to the kernels",
            },
            "results": [
                {**case, "status": "ok", "value": value, "unit": "us"}
                for case, value in zip(self.cases, values_us, strict=True)
            ],
        }
        return json.dumps(run).encode()

    def lnt_run(self, commit: int) -> bytes:
        moment = f"{time_of(commit):%Y-%m-%dT%H:%M:%S}"
        run = {
            "format_version": "2",
            "machine": {"name": self.testbeds[0]},
            "run": {
                "start_time": moment,
                "end_time": moment,
                "llvm_project_revision": str(commit + 1),
                "sha": sha_of(commit),
            },
            "tests": [
                {"name": "{operation}/{kernel}/{params[n]}".format(**case), "time": value}
                for case, value in zip(self.cases, self.values_us[0, commit].tolist(), strict=True)
            ],
        }
        return json.dumps(run).encode()


def _case(number: int) -> dict:
    size = SIZES[number % len(SIZES)]
    return {
        "operation": f"operator-{number // SERIES_AN_OPERATION}",
        "kernel": KERNELS[number // len(SIZES) % len(KERNELS)],
        "params": {"m": 4096, "n": size, "dtype": "f16"},
    }
