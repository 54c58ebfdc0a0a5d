"""A kernel under work moves on most commits. A worker measures each, and again when it is asked."""

from dataclasses import asdict, replace
from itertools import count
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kernelwatch_app.detection import ConfirmationRow, Place, Point, Window
from kernelwatch_app.detection.points import RunFacts
from kernelwatch_app.detection.verdict import Measured, verdict_of
from kernelwatch_app.regressions.decisions import Terms
from kernelwatch_app.regressions.judging import Case, judge

STEADY = 6
PACES = {"b": 1.3}
STRETCHES = st.lists(
    st.tuples(st.sampled_from([1.0, 1.1, 1.5, 3.5]), st.sampled_from([1, 1, 2, 3, 7])), max_size=6
)


class Series:
    """A commit and its result are called by their place in history."""

    def __init__(self, noise=0.002, seed=0, *, measured=True, confirms=True):
        self._measured, self._confirms = measured, confirms
        self.costs, self._noise, self._random, self._ids = {}, noise, Random(seed), count(1)
        self.case = Case(Window([], cut=False), Terms(sign=1, least_effect=0.015))

    def push(self, cost, number=None, card=None):
        number, self._pace = number or max(self.costs, default=0) + 1, PACES.get(card, 1)
        self.costs[number], run_id = cost, len(self.costs) + 1
        run = RunFacts(
            run_id, Place(number, 0, run_id), 1, str(number), {}, card, True, self._measured
        )
        point = Point(number, run, self._measure(number), False, False, None)
        window = Window(sorted([*self.case.window.points, point]), cut=False)
        self.case = replace(self.case, window=window)
        while suspect := self._judge():
            self._confirm(suspect)

    def cost_at(self, number):
        return self.costs[number]

    def blamed(self):
        """The good and the bad commit of each large step that stands."""
        spans = [part.onset.span for part in self.parts("standing") if part.size > 0.2]
        return [(span.start.position, span.end.position) for span in spans]

    def parts(self, state):
        return [part for part in self.case.parts if part.state == state]

    def _measure(self, number):
        return self.cost_at(number) * self._pace * self._random.gauss(1, self._noise)

    def _judge(self):
        found = judge(self.case)
        self.case = replace(
            self.case,
            known=found.known,
            since=found.since,
            parts=tuple(replace(part, id=part.id or next(self._ids)) for part in found.parts),
            judged_run_id=found.judged_run_id,
            card_factors=found.card_factors,
        )
        return found.suspect

    def _confirm(self, suspect):
        base, head = (self._measure(each.result_id) for each in (suspect.base, suspect.point))
        outcome = verdict_of(suspect.suspicion, Measured(base), Measured(head), same_source=False)
        row = ConfirmationRow(
            **asdict(suspect.suspicion),
            base_result_id=suspect.base.result_id,
            outcome=outcome if self._confirms else "inconclusive",
            base_s=base,
            head_s=head,
        )
        rows = {**self.case.confirmations, suspect.point.result_id: row}
        self.case = replace(self.case, confirmations=rows)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(STRETCHES)
@example([(3.5, 1), (1.1, 1), (3.5, 3)])
def test_what_stands_and_what_has_ended_are_true_of_the_commits(stretches):
    series = Series()
    for cost, length in [(1.0, STEADY), *stretches]:
        for held in range(1, length + 1):
            ended = {part.id for part in series.parts("recovered")}
            series.push(cost)
            for part in series.parts("recovered"):
                assert (
                    part.id in ended or min([*series.costs.values()][-3:]) < 1.02 * part.before
                ), "fixed"
            for part in series.parts("standing"):
                start, end = part.onset.span.start.position, part.onset.span.end.position
                assert series.cost_at(end) > series.cost_at(start), "blame"
                assert part.after < 1.02 * max(series.costs.values()), "size"
            if cost > 1 and held >= 6:
                assert any(p.after > cost / 1.02 for p in series.parts("standing")), "silence"


def test_a_confirmed_slowdown_stands_though_its_two_measurements_differ():
    for seed in range(100):
        series = Series(noise=0.02, seed=seed)
        for cost in [1.0] * STEADY + [3.5] * 6:
            series.push(cost)

            steps = [p for p in series.parts("standing") if p.onset.after_result_id == STEADY + 1]
            assert [part.after > 3 for part in steps] == [True] * (cost > 1), seed


def test_the_commits_that_a_bisection_measures_narrow_a_step_to_the_guilty_one():
    for seed in range(100):
        series = Series(noise=0.02, seed=seed)
        for number in [*range(1, STEADY + 1), 22, 14, 10, 12, 13, 21]:
            series.push(3.5 if number >= 13 else 1.0, number)

        assert series.blamed() == [(12, 13)], seed


def test_a_step_that_first_shows_on_a_new_card_after_a_slow_card_is_heard():
    series = Series()
    for number, card in enumerate("aabbbaabcbcbba", 1):
        series.push(1.5 if number > 8 else 1.0, card=card)

    assert series.blamed() == [(8, 9)]


def test_a_large_step_is_blamed_on_one_commit_though_its_first_run_is_a_little_off():
    series = Series(measured=False)
    for cost in [1.0] * 12 + [1.485] + [1.5] * 5:
        series.push(cost)

    assert series.blamed() == [(12, 13)]


@pytest.mark.parametrize("measured", [True, False])
def test_a_young_pool_with_no_second_measurement_has_one_step_at_the_right_commit(measured):
    for seed in range(100):
        random, series = Random(seed), Series(seed=seed, measured=measured, confirms=False)
        late = {number: random.random() * random.choice([0, 3, 8]) for number in range(1, 21)}
        for number in sorted(late, key=lambda number: number + late[number]):
            series.push(1.5 if number > 12 else 1.0, number, random.choice("wxyz"))

        assert (len(series.case.parts), series.blamed()) == (1, [(12, 13)]), seed
