"""Faults in a seeded order. They overlap, but one part suffers one at a time."""

import threading
import time
from collections import defaultdict
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from tests.support.programs import wait_until

KINDS = list(product(("kill", "freeze"), ("worker", "app", "postgres", "pooler", "redis")))


class Fault(NamedTuple):
    verb: str
    kind: str
    which: float
    leases: float
    """How long it lasts. Some end within a lease, and some outlast it."""


def draw_faults(random, rounds):
    """Each round has every kind of fault once."""
    return [
        Fault(verb, kind, random.random(), random.uniform(0.1, 1.5))
        for _ in range(rounds)
        for verb, kind in random.sample(KINDS, len(KINDS))
    ]


class Storm:
    def __init__(self, site):
        self._site = site
        self._turns = defaultdict(threading.Lock)

    def inflict(self, fault):
        """Returns when the part has been healed."""
        site = self._site
        parts = {
            "worker": site.workers,
            "app": site.apps,
            "postgres": [site.postgres],
            "pooler": [site.pooler],
            "redis": [site.redis],
        }[fault.kind]
        part = parts[int(fault.which * len(parts))]
        with self._turns[part]:
            if fault.verb == "freeze":
                part.freeze()
            else:
                getattr(part, {"postgres": "crash", "redis": "stop"}.get(fault.kind, "kill"))()
            time.sleep(fault.leases * site.lease_s)
            if fault.verb == "freeze":
                part.thaw()
            elif fault.kind == "app":
                wait_until(lambda: _started(part), "an app to start", timeout_s=300)
            else:
                part.start()


def _started(app):
    """An app does not start while its database is down, and a supervisor would try again."""
    with suppress(AssertionError):
        app.start()
        return True
    app.kill()
    return False
