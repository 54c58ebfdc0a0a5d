"""A page and a comment judge few rows in full, and must say what judging all of them says."""

import random

import pytest
from sqlmodel import update

from kernelwatch.comparison.markdown import render_markdown
from kernelwatch.wire.comparisons import Comparison
from kernelwatch_app.results.trends.tables import TrendRow
from tests.results.weeks import wait_for_trends
from tests.support.runs import commit, get, post, result


def post_every_kind_of_row(server):
    draw = random.Random(1)
    last = {"slower": 1.2, "allowed": 1.5, "faster": 0.8, "edge": 1.02, "noisy": 1, "same": 1}
    for number, driver in enumerate([1, 1, 1, 1, 1, 1, 2, 3]):
        is_head = number >= 6
        results = [
            result(
                (factor if is_head else 1) * draw.gauss(1, 0.1 if kernel == "noisy" else 0.003),
                kernel,
                params={"n": n},
            )
            for kernel, factor in last.items()
            for n in range(8 if kernel == "noisy" else 45)
        ]
        results.append(result(None, "same", status="error") if number == 7 else result(1, "same"))
        results.append(result(1, "new" if is_head else "gone", params={"head": is_head}))
        at = min(number, 6)
        post(server, *results, commit=commit(f"c{at}", at), environment={"driver": driver})


@pytest.mark.parametrize("lags", [False, True])
def test_an_abridged_comparison_says_what_the_whole_one_says(each_server, lags):
    post_every_kind_of_row(each_server)
    if lags:
        post(each_server, result(1, "ahead"), testbed="quick", commit=commit("c9", 9))
    for gate in (
        {},
        {"allow": "allow*", "threshold": 0.01, "fail_on": "missing"},
        {"threshold": 0.6},
        {"allow": "*", "threshold": 0.3},
    ):
        asked = {"base": "c4", "head": "main", **gate}
        whole = Comparison.model_validate(get(each_server, "/compare", **asked))
        page = get(each_server, "/compare/kernels", unchanged=True, **asked)

        assert sum(len(kernel["rows"]) for kernel in page["kernels"]) < 0.7 * len(whole.rows)
        assert page["markdown"] == render_markdown(whole)
        assert (page["outcome"], page["doubts"]) == (whole.outcome, whole.doubts)
        for kernel in page["kernels"]:
            verdicts = [row.verdict for row in whole.rows if row.kernel == kernel["kernel"]]
            assert kernel["counts"] == {each: verdicts.count(each) for each in verdicts}

    (alone,) = get(each_server, "/compare/kernels", kernel="same", **asked)["kernels"]
    assert alone["rows"] == [row.model_dump() for row in whole.rows if row.kernel == "same"]


@pytest.mark.parametrize("points", [12, 110])
def test_the_noise_from_a_series_tail_is_that_from_its_results(server, points):
    draw = random.Random(points)
    for number in range(0, points, 5):
        results = [result(draw.gauss(1, 0.001 * (1 + number))) for _ in range(5)]
        results += [result(draw.gauss(0, 1), "signed", unit="dB"), result(None, status="error")]
        post(server, *results, commit=commit(f"c{number}", number, dirty=number == 95))

    def margins():
        bases = [f"c{number}" for number in range(0, points, 5)]
        compared = [get(server, "/compare", base=base, head="main") for base in bases]
        return [row["margin"] for each in compared for row in each["rows"]]

    wait_for_trends(server)
    from_tails = margins()
    with server.database.writing() as session:
        assert session.exec(
            update(TrendRow).filter(TrendRow.tail != b"").values(tail=None)
        ).rowcount

    assert margins() == from_tails
    assert any(from_tails)
