"""The gate says "passed" only of what it compared."""

import json

import pytest

from tests.support.repositories import Repository
from tests.support.runs import at, commit, get, history, post, result

STEADY = [result(1.0, f"steady{number}", operation="scan") for number in range(3)]
SKIPPED = result(None, status="skipped")
WRONG = result(None, status="incorrect", message="element 7 is NaN")


def on_main(server, minutes, *results, **run):
    return post(server, *results, commit=commit(f"main{minutes}", minutes), **run)


def on_feature(server, *results, **run):
    return post(server, *results, commit=commit("feature1", 50, "feature"), **run)


def gate(server, base="main", head="feature", **more):
    return get(server, "/compare", base=base, head=head, project=server.project, **more)


def row_of(comparison, kernel="mine"):
    (row,) = [row for row in comparison["rows"] if row["kernel"] == kernel]
    return row


def exclude(server, run, kernel="mine"):
    results = get(server, f"/runs/{run['id']}/results")["items"]
    (chosen,) = [each["id"] for each in results if each["kernel"] == kernel]
    path = f"/results/{chosen}/exclusion"
    server.api.put(path, json={"reason": "the fan had failed"}).raise_for_status()
    return path


@pytest.mark.parametrize(
    ("accident", "mine"),
    [
        ("excluded", [result(9.0)]),
        ("skipped", [SKIPPED]),
        ("unmeasured", []),
        ("failed", [WRONG]),
    ],
)
def test_a_base_with_no_value_gives_way_to_the_nearest_earlier_point(server, accident, mine):
    on_main(server, 1, 5.0, *STEADY)
    on_main(server, 2, 1.0, *STEADY)
    newest = on_main(server, 3, *mine, *STEADY)
    if accident == "excluded":
        exclude(server, newest)
    on_feature(server, 1.5, *STEADY)
    for base in ("main", "main3", f"run:{newest['id']}"):
        comparison = gate(server, base)
        row = row_of(comparison)
        assert (comparison["outcome"], row["verdict"], row["change"]) == ("fail", "slower", 0.5)
        assert row["base"]["taken_from"] == "commit main2"
        assert "commit main2" in row["note"]
        assert "nearest earlier" in comparison["warnings"][0]


def test_no_later_or_dirty_point_stands_in_and_a_branch_falls_back_on_main(each_server):
    on_main(each_server, 1, 1.0, result(1.0, "other"))
    post(each_server, 7.0, commit=commit("main2", 2, dirty=True))
    post(each_server, result(2.0, "other"), commit=commit("stack1", 3, "stack"))
    post(each_server, *STEADY, commit=commit("stack2", 4, "stack"))
    on_main(each_server, 5, 8.0)
    on_feature(each_server, 1.0, result(2.0, "other"), *STEADY)
    comparison = gate(each_server, "stack")
    origins = [row_of(comparison, kernel)["base"]["taken_from"] for kernel in ("mine", "other")]
    assert (comparison["summary"], origins) == ("Passed: 5 same", ["commit main1", "commit stack1"])


def test_a_head_that_is_older_than_the_base_does_not_stand_in_for_it(server):
    on_main(server, 1, 1.0)
    on_main(server, 2, *STEADY)
    assert row_of(gate(server, "main2", "main1"))["verdict"] == "new"


def test_a_repair_that_is_as_fast_as_before_is_fixed_and_an_old_failure_is_not_new(server):
    on_main(server, 1, 1.0, WRONG | {"kernel": "other"})
    on_main(server, 2, WRONG, *STEADY)
    on_feature(server, 1.0, WRONG | {"kernel": "other"}, *STEADY)
    assert gate(server)["summary"] == "Passed: 1 failing, 1 fixed, 3 same"


@pytest.mark.parametrize("side", ["base", "head"])
def test_an_excluded_result_with_nothing_in_its_place_is_no_pass(server, side):
    runs = {"base": on_main(server, 1, 1.0, *STEADY), "head": on_feature(server, 1.5, *STEADY)}
    exclude(server, runs[side])
    comparison = gate(server)
    assert comparison["summary"] == "Could not tell: 1 inconclusive, 3 same"
    assert f"the {side}'s result is excluded: the fan had failed" in comparison["doubts"][0]


@pytest.mark.parametrize(
    ("changed", "run"),
    [
        ({"kernel": "mine_v2"}, {}),
        ({"params": {"n": 2}}, {}),
        ({"operation": "sum"}, {}),
        ({}, {"method": "another timer"}),
        ({}, {"testbed": "elsewhere"}),
    ],
)
def test_a_series_that_goes_missing_while_a_like_one_appears_is_no_pass(server, changed, run):
    on_main(server, 1, 1.0, *STEADY)
    on_feature(server, *STEADY)
    on_feature(server, result(1.5) | changed, **run)
    comparison = gate(server)
    assert comparison["outcome"] == "nothing_compared"
    assert comparison["summary"] == "Could not tell: 1 missing, 1 new, 3 same"
    assert "is missing and mine" in comparison["doubts"][0]
    assert gate(server, allow="mine")["outcome"] == "pass"


def test_removing_one_kernel_and_adding_an_unrelated_one_passes(server):
    on_main(server, 1, 1.0, *STEADY)
    on_feature(server, result(1.0, "fft", operation="fft"), *STEADY)
    assert gate(server)["summary"] == "Passed: 1 missing, 1 new, 3 same"


def test_most_rows_must_be_compared_and_rows_skipped_all_along_do_not_count(server):
    skipped = [each | {"value": None, "status": "skipped"} for each in STEADY]
    on_main(server, 1, 1.0, *skipped)
    on_main(server, 2, 1.0, *skipped)
    on_main(server, 3, 1.0, *STEADY)
    on_feature(server, 1.0)
    assert gate(server, "main1", "main2")["outcome"] == "pass"
    assert "only 1 of 4 rows" in gate(server)["doubts"][0]
    assert "only 1 of 4 rows" in gate(server, "main2", "main3")["doubts"][0]
    assert gate(server, allow="steady*")["outcome"] == "pass"


@pytest.mark.parametrize("order", [1, -1])
def test_one_incorrect_run_among_two_breaks_the_head_until_it_is_excluded(server, order):
    on_main(server, 1, 1.0)
    runs = [
        on_feature(server, each, started_at=at(60 + order * number))
        for number, each in enumerate((WRONG, result(1.0)))
    ]
    comparison = gate(server)
    assert comparison["summary"] == "Failed: 1 broken"
    assert row_of(comparison)["note"] == "1 of the head's 2 runs failed: element 7 is NaN"
    exclude(server, runs[0])
    assert gate(server)["outcome"] == "pass"


def test_one_failure_of_the_base_does_not_excuse_a_head_that_always_fails(server):
    for each in (1.0, WRONG):
        on_main(server, 1, each)
    on_feature(server, WRONG)
    assert gate(server)["summary"] == "Failed: 1 broken"


def test_a_skipped_run_does_not_hide_a_slow_one(server):
    on_main(server, 1, 1.0, *STEADY)
    on_feature(server, 1.5, *STEADY)
    on_feature(server, SKIPPED)
    assert gate(server)["outcome"] == "fail"


@pytest.mark.parametrize("name", ["driver", "device", "device_uuid", "processor", "GPU", "cpu"])
def test_sides_that_differ_in_driver_gpu_or_cpu_say_so(server, name):
    on_main(server, 1, 1.0, environment={name: "old", "host": "runner-1", "cuda": "13.0"})
    on_feature(server, 1.0, environment={name: "new", "host": "runner-2"})
    warning = f"the sides differ in more than their code: {name} went from old to new"
    assert gate(server)["warnings"][0] == warning


def test_a_change_from_zero_is_no_percentage_and_passes_any_threshold(server):
    spills = {"unit": "bytes", "direction": "lower"}
    on_main(server, 1, result(0, **spills))
    on_feature(server, result(4096, **spills))
    row = row_of(gate(server, threshold=5))
    assert (row["verdict"], row["change"]) == ("slower", None)
    comment = server.api.get("/compare.md", params={"base": "main", "head": "feature"}).text
    assert "| from 0 |" in comment


def test_an_excluded_baseline_sets_no_ratio_until_it_is_taken_back(each_server):
    def ratios():
        return history(each_server, measure="vs_baseline")["values"]

    on_main(each_server, 1, 1.0, result(2.0, "cublas"))
    path = exclude(each_server, on_main(each_server, 2, 1.0, result(9.0, "cublas")), "cublas")
    assert ratios() == [2, None]
    each_server.api.delete(path).raise_for_status()
    assert ratios() == [2, 9]


def test_the_command_says_why_it_could_not_tell_and_exits_with_2(tmp_path):
    folder = Repository(tmp_path)
    for name, kernel, driver in (("a.json", "mine", "570"), ("b.json", "renamed", "580")):
        run = {"testbed": "here", "results": [result(1.0, kernel), *STEADY]}
        folder.write({name: json.dumps(run | {"environment": {"driver": driver}})})
    for flags in ((), ("--markdown",)):
        said = folder.kernelwatch("compare", "a.json", "b.json", *flags, status=2).stdout
        assert "Could not tell: 1 missing, 1 new, 3 same" in said
        assert "mine is missing and renamed is new" in said
        assert "driver went from 570 to 580" in said


@pytest.mark.parametrize(
    ("base", "head"),
    [
        ([result(100, unit="widgets")], result(10, unit="widgets")),
        ([100, 130, 90, 125, 95, 135, 100], 150),
    ],
)
def test_a_large_change_that_could_not_be_decided_does_not_pass(server, base, head):
    for minutes, each in enumerate(base):
        on_main(server, minutes, each, *STEADY)
    on_feature(server, head, *STEADY)
    comparison = gate(server)
    assert comparison["outcome"] == "nothing_compared"
    assert comparison["doubts"][0].startswith("mine ")
    assert "could not be decided" in comparison["doubts"][0]
    assert gate(server, allow="mine")["outcome"] == "pass"


def test_a_counter_with_no_direction_may_move_beside_a_time_that_was_judged(server):
    on_main(server, 1, 1.0, result(100, unit="widgets"))
    on_feature(server, 1.0, result(10, unit="widgets"))
    assert gate(server)["outcome"] == "pass"


@pytest.mark.parametrize(("head", "outcome"), [(299, "fail"), (135, "nothing_compared")])
def test_a_history_too_noisy_to_vouch_for_a_value_still_shows_one_far_outside(
    server, head, outcome
):
    for minutes in range(14):
        on_main(server, minutes, (100, 130, 90, 120)[minutes % 4], *STEADY)
    on_feature(server, head, *STEADY)
    assert gate(server)["outcome"] == outcome


def test_an_earlier_commit_of_a_branch_does_not_pass_for_its_newest(each_server):
    def on_tip(testbed, **more):
        post(each_server, 1.0, testbed=testbed, commit=commit("feature2", 51, "feature", **more))

    for testbed in ("fast", "slow"):
        on_main(each_server, 1, 1.0, testbed=testbed)
        on_feature(each_server, 1.0, testbed=testbed)
    on_tip("fast")
    on_tip("slow", dirty=True)

    comparison = gate(each_server)
    assert comparison["summary"] == "Could not tell: 1 missing, 1 same"
    assert "no result for mine (on slow)" in comparison["doubts"][0]
    assert comparison["rows"][0]["head"]["taken_from"] == "commit feature1"
    assert gate(each_server, fail_on="missing")["outcome"] == "fail"
    assert gate(each_server, testbed="slow")["outcome"] == "nothing_compared"
    assert gate(each_server, testbed="fast")["outcome"] == "pass"
    on_tip("slow")
    assert gate(each_server)["summary"] == "Passed: 2 same"


def test_a_slowdown_at_an_earlier_commit_of_a_branch_still_fails(server):
    on_main(server, 1, 1.0, testbed="slow")
    on_feature(server, 1.5, testbed="slow")
    post(server, 1.0, testbed="fast", commit=commit("feature2", 51, "feature"))
    assert gate(server)["summary"] == "Failed: 1 slower, 1 new"
