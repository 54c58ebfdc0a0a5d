"""The promises of docs/alerts.md hold through random histories, on a real database."""

import os
from itertools import groupby

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from kernelwatch_app.regressions import DETECTION, passes
from tests.alerts.watching import CLOSED, add_channel, commit, steady
from tests.support.runs import get, post, result
from tests.support.servers import ServerAtRest

LEVELS = st.sampled_from([1.0, 1.1, 1.3, 3.0])
PATIENCE = 6
JITTER = steady(1000, 1.0, noise=0.001)


class Team(RuleBasedStateMachine):
    """One kernel's life. Detection is stepped by hand, and nothing leaves the outbox."""

    def __init__(self, server):
        super().__init__()
        self.server, server.project = server, os.urandom(4).hex()
        self.channel = add_channel(server, "http://127.0.0.1:9/", name=server.project)
        self.levels, self.runs, self.excluded = [], [], set()
        self.edited_at, self.claims = 0, {}
        self.restart()

    def teardown(self):
        self.server.api.delete(f"/channels/{self.channel['id']}")

    def catch_up(self):
        while next(self.detection) != passes._SLEEP_S:
            pass
        self.regressions = get(self.server, "/regressions", project=self.server.project)["items"]
        found = get(self.server, "/deliveries", channel_id=self.channel["id"], limit=200)
        self.events = [each["event"] for each in reversed(found["items"])]

    def measure(self, number, **run):
        level = self.levels[number]
        value = level and level * JITTER[len(self.runs) + number]
        return post(self.server, result(value), commit=commit(number), **run)

    @initialize(level=LEVELS)
    def start(self, level):
        self.commits(level, 5, lags=True)

    @rule(level=LEVELS | st.none(), count=st.sampled_from([1, 3, 6]), lags=st.booleans())
    def commits(self, level, count, lags):
        for _ in range(count):
            self.levels.append(level)
            self.runs.append(self.measure(len(self.runs)))
            if not lags:
                self.catch_up()
        self.catch_up()

    @precondition(lambda self: self.regressions)
    @rule(state=st.sampled_from(["acknowledged", "expected", "noise", "fixed"]))
    def triage(self, state):
        newest = self.regressions[0]
        if state != "acknowledged" or newest["state"] == "open":
            self.server.api.patch(f"/regressions/{newest['id']}", json={"state": state})
            self.claims[newest["id"]] = len(self.runs)
            self.sends_nothing()

    @rule(back=st.integers(1, 8))
    def exclude_or_restore(self, back):
        number = max(len(self.runs) - back, 0)
        (point,) = get(self.server, f"/runs/{self.runs[number]['id']}/results")["items"]
        method = "DELETE" if number in self.excluded else "PUT"
        path = f"/results/{point['id']}/exclusion"
        self.server.api.request(method, path, json={"reason": "hot"}).raise_for_status()
        self.excluded ^= {number}
        self.edited_at = len(self.runs)
        self.catch_up()

    @precondition(lambda self: len(self.runs) > 2 * PATIENCE and self.stretches()[-1][1] > PATIENCE)
    @rule(number=st.integers(0, 4), backfill=st.booleans())
    def an_old_commit_arrives_late(self, number, backfill):
        self.measure(number, backfill=backfill)
        self.sends_nothing()

    @rule()
    def restart(self):
        self.detection = DETECTION.passes(self.server.database, self.server.settings)
        self.sends_nothing()

    def sends_nothing(self):
        before = getattr(self, "events", [])
        self.catch_up()
        assert self.events == before

    def stretches(self, since=0):
        """Each level that the chart shows, and for how many runs."""
        shown = [
            each for at, each in enumerate(self.levels) if at >= since and at not in self.excluded
        ]
        return [(level, len(list(run))) for level, run in groupby(shown)] or [(None, 0)]

    def changes(self, kind, *states):
        return [
            change | {"regression": each}
            for each in self.regressions
            for change in each["changes"]
            if change["kind"] == kind and change["state"] in states
        ]

    def lasting_level(self):
        """None too while a series that often changes level is given longer, as a habit."""
        level, count = self.stretches(self.edited_at)[-1]
        longest_trip = max(runs for _, runs in self.stretches()[:-1] or [(None, 0)])
        return (
            level
            if count >= (PATIENCE if len(self.stretches()) < 6 else longest_trip + 6)
            else None
        )

    @invariant()
    def a_lasting_step_is_heard(self):
        working = [each for each in self.stretches(self.edited_at) if each[0]]
        level = self.lasting_level()
        if level and len(working) > 1 and working[-2][0] < level and working[-2][1] >= PATIENCE:
            assert any(each["after"] > level * 0.97 for each in self.changes("level", "standing"))
            assert set(self.events) - {CLOSED}

    @invariant()
    def a_failure_is_heard_at_once(self):
        *earlier, (level, count) = self.stretches()
        if earlier and count and level is None:
            assert self.changes("failure", "standing")
            assert self.events

    @invariant()
    def nothing_is_over_while_the_series_is_slow(self):
        level = self.lasting_level()
        told = self.changes("level", "standing", "recovered")
        if level and not self.edited_at and any(each["before"] * 1.03 < level for each in told):
            assert self.changes("level", "standing")

    @invariant()
    def what_stands_is_open_or_was_accepted_by_a_person(self):
        for each in self.changes("level", "standing") + self.changes("failure", "standing"):
            state, claimed_at = (
                each["regression"]["state"],
                self.claims.get(each["regression_id"]),
            )
            assert state in ("open", "acknowledged") or claimed_at is not None
            if state == "fixed" and each["kind"] == "level" and self.lasting_level():
                assert len(self.runs) - max(claimed_at, self.edited_at) < PATIENCE

    @invariant()
    def nothing_stays_open_at_the_best_level(self):
        if self.lasting_level() == min(filter(None, self.levels), default=0):
            assert not {each["state"] for each in self.regressions} & {"open", "acknowledged"}

    @invariant()
    def each_message_has_a_cause(self):
        moves = len(list(groupby(self.levels))) - 1
        if not self.edited_at:
            assert (
                len([each for each in self.events if each != CLOSED])
                <= moves + len(self.claims) * moves
            )


def test_the_promises_hold(tmp_path, monkeypatch):
    monkeypatch.setattr(passes, "_MAX_LULLS", 0)
    how = settings(
        max_examples=int(os.environ.get("KERNELWATCH_TEST_HISTORIES", "12")),
        stateful_step_count=14,
        deadline=None,
        derandomize=True,
        suppress_health_check=list(HealthCheck),
    )
    with ServerAtRest(tmp_path) as server:
        run_state_machine_as_test(lambda: Team(server), settings=how)
