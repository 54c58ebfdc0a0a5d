import math
import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kernelwatch.comparison.bisecting import Search, classify
from kernelwatch.comparison.gate import compare
from kernelwatch.comparison.margins import POINTS_OF_HISTORY, history_margins
from kernelwatch.comparison.markdown import render_markdown
from kernelwatch.comparison.sides import Point, Side
from kernelwatch.wire.comparisons import Comparison, Gate
from kernelwatch.wire.results import Result

SEEDED = settings(derandomize=True, deadline=None, database=None)


def point(value, kernel="mine", history=(), testbed="a", method="cuda-events/cold", **more):
    """A status in place of the value makes a result that has none."""
    fields = {"status": value, "value": None} if isinstance(value, str) else {"value": value}
    result = Result(**{"kernel": kernel, "unit": "s", **fields, **more})
    (margin,) = history_margins(np.array([history], dtype=float)[:, -POINTS_OF_HISTORY:])
    known = None if np.isnan(margin) else float(margin)
    return replace(Point.of(testbed, method, result), history_margin=known)


def judged(base, head, interleaved=False, across=False, **gate):
    sides = (
        Side(label, p if isinstance(p, list) else [p]) for label, p in (("a", base), ("b", head))
    )
    return compare(*sides, Gate(**gate), interleaved=interleaved, across_testbeds=across)


def noisy(level, sigma, count, source):
    return [level * math.exp(source.gauss(0, sigma)) for _ in range(count)]


def sampled(samples, **more):
    return point(sorted(samples)[len(samples) // 2], samples=samples, **more)


@pytest.mark.parametrize(
    ("base", "head", "verdict", "outcome"),
    [
        (1.0, 1.5, "slower", "fail"),
        (1.0, 0.5, "faster", "pass"),
        (1.0, 1.01, "same", "pass"),
        (1.0, 1.04, "inconclusive", "pass"),
        (1.0, "incorrect", "broken", "fail"),
        (1.0, "error", "broken", "fail"),
        ("error", 1.0, "fixed", "pass"),
        ("error", "incorrect", "broken", "fail"),
        ("incorrect", "error", "failing", "nothing_compared"),
        ("error", "error", "failing", "nothing_compared"),
        (1.0, "skipped", "missing", "nothing_compared"),
        (1.0, None, "missing", "nothing_compared"),
        (None, 1.0, "new", "nothing_compared"),
        (None, "incorrect", "broken", "fail"),
    ],
)
def test_every_pair_of_results_has_a_verdict(base, head, verdict, outcome):
    comparison = judged(*([] if side is None else point(side) for side in (base, head)))
    assert ([row.verdict for row in comparison.rows], comparison.outcome) == ([verdict], outcome)


def test_the_same_change_is_slower_on_a_quiet_series_and_inconclusive_on_a_noisy_one():
    histories = {"quiet": 0.002, "noisy": 0.05}
    base = [point(1, name, noisy(1, s, 30, random.Random(1))) for name, s in histories.items()]
    rows = judged(base, [point(1.04, name) for name in histories]).rows
    assert [(r.kernel, r.verdict) for r in rows] == [("quiet", "slower"), ("noisy", "inconclusive")]


def test_a_jump_to_a_series_second_clock_state_is_not_a_regression():
    history = [1.0, 1.0, 1.0, 1.0, 1.0, 1.08, 1.08] * 6
    assert judged(point(1, history=history), point(1.08)).outcome == "pass"


def test_earlier_real_changes_do_not_count_as_noise():
    history = [level for level in (16, 8, 4, 2, 1) for _ in range(5)]
    assert judged(point(1, history=history), point(1.03)).outcome == "fail"


def test_fewer_operations_a_second_is_slower_and_no_direction_is_no_verdict():
    for direction, verdict in (("higher", "slower"), ("lower", "faster"), (None, "inconclusive")):
        sides = (point(value, unit="things", direction=direction) for value in (100, 50))
        assert judged(*sides).rows[0].verdict == verdict


def test_interleaved_samples_pass_unchanged_code_and_fail_3_percent_despite_a_shared_drift():
    source = random.Random(2)
    for change, outcome in ((1.0, "pass"), (1.03, "fail")):
        for _ in range(200):
            drift = [1 + step / 4000 for step in range(60)]
            base, head = (
                sampled(
                    [d * s for d, s in zip(drift, noisy(level, 0.005, 60, source), strict=True)]
                )
                for level in (2e-4, 2e-4 * change * source.gauss(1, 0.002))
            )
            assert judged(base, head, interleaved=True).outcome == outcome


@pytest.mark.parametrize("sigma", [0.02, 0.1, 0.3])
def test_noise_alone_rarely_fails_the_gate_however_large_it_is(sigma):
    source = random.Random(3)
    failures = 0
    for _ in range(300):
        history = noisy(1, sigma, 30, source)
        failures += (
            judged(point(history[-2], history=history), point(history[-1])).outcome == "fail"
        )
        pair = (sampled(noisy(1, sigma, 15, source)) for _ in range(2))
        failures += judged(*pair, interleaved=True).outcome == "fail"
    assert failures <= 3


def test_a_kernel_near_the_timers_floor_gets_a_wider_margin():
    def verdict(level):
        sides = (sampled([v] * 20, timing={"floor_s": 3e-6}) for v in (level, level * 1.025))
        return judged(*sides, interleaved=True).rows[0].verdict

    assert (verdict(2e-4), verdict(6e-6)) == ("slower", "inconclusive")


def test_the_vendors_baseline_neither_fails_an_interleaved_gate_nor_passes_one_alone():
    vendor = {"kernel": "cublas", "baseline": "cublas", "builtin": True}
    base, head = (sampled([value] * 9, **vendor) for value in (1, 2))
    assert judged([base, point(1)], [head, point(1)], interleaved=True).outcome == "pass"
    assert judged([base, point(1)], [base], interleaved=True).outcome == "nothing_compared"


@pytest.mark.parametrize(
    ("gate", "failing"),
    [
        ({}, {"fft[8]"}),
        ({"threshold": 0.6}, set()),
        ({"allow": ["fft[8]"]}, set()),
        ({"allow": ["ff*"], "fail_on": ["missing"]}, {"gone"}),
        ({"fail_on": ["inconclusive"]}, {"fft[8]", "unsure"}),
    ],
)
def test_options_adjust_the_gate(gate, failing):
    base = [point(1, "fft[8]"), point(1, "gone"), point(1, "unsure")]
    rows = judged(base, [point(1.5, "fft[8]"), point(1.04, "unsure")], **gate).rows
    assert {row.kernel for row in rows if row.fails} == failing
    assert len(rows) == 3


def test_other_testbeds_are_paired_only_on_request_and_other_methods_never():
    elsewhere = point(1, testbed="b")
    assert judged(point(1), elsewhere).outcome == "nothing_compared"
    assert "different testbeds" in judged(point(1), elsewhere, across=True).warnings[0]
    assert judged(point(1), elsewhere, across=True).outcome == "pass"
    assert "methods" in judged(point(1), point(1, method="ncu"), across=True).warnings[0]


def test_markdown_keeps_names_as_text_and_fits_in_a_comment():
    name = "a|b`\n@team <img src=x>"
    assert "| **slower** | `a\\|b' @team <img src=x>` |" in render_markdown(
        judged(point(1, name), point(2, name))
    )
    many = [point(1, f"kernel{number}") for number in range(3000)]
    comment = render_markdown(judged(many, many))
    assert len(comment) < 65_536
    assert "more rows do not fit" in comment


NUMBERS = st.floats(allow_nan=False, allow_infinity=False)


@SEEDED
@given(NUMBERS, NUMBERS, st.lists(NUMBERS, max_size=30), st.booleans())
def test_any_numbers_give_a_report_and_a_result_never_fails_against_itself(a, b, more, interleaved):
    base, head = (
        point(value, history=more[:8], samples=more, unit="x", direction="lower")
        for value in (a, b)
    )
    Comparison.model_validate_json(judged(base, head, interleaved).model_dump_json())
    assert judged(base, base, interleaved).outcome != "fail"


@SEEDED
@given(st.integers(1, 200), st.data())
def test_the_search_always_keeps_the_guilty_commit_and_halves_the_range(count, data):
    guilty = data.draw(st.integers(0, count - 1))
    broken = data.draw(st.sets(st.integers(0, count - 1), max_size=3))
    search, tests = Search(bad=count - 1), 0
    while (place := search.next_place()) is not None:
        finding = "bad" if place >= guilty else "good"
        search.record(place, "untestable" if place in broken else finding)
        tests += 1
    assert guilty in search.suspects
    assert set(search.suspects[:-1]) <= broken
    assert tests <= math.ceil(math.log2(count)) + len(broken)


def test_a_commit_is_classed_with_the_end_that_it_is_nearer():
    def row(head, **more):
        return judged(point(1), point(head, **more)).rows[0]

    slower, wrong, uncompiled = row(2), row("incorrect"), row("error", fault="compile")
    assert [classify(each, slower) for each in (row(1.2), row(1.8), wrong, None)] == [
        *("good", "bad", "untestable", "untestable")
    ]
    assert [classify(each, wrong) for each in (row(3), wrong, uncompiled)] == [
        *("good", "bad", "untestable")
    ]
