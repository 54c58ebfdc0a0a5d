"""A project's summary, its matrix, its badge and its report."""

import math
from xml.etree import ElementTree

import pytest

from tests.results.weeks import days_ago, kernels, post_day, post_days, summary, wait_for_trends
from tests.support.commands import run_command
from tests.support.programs import wait_until
from tests.support.runs import all_series, get, history, post, result


def a_mixed_week(age):
    return {
        "slowed": 1.2 if age <= 3 else 1,
        "tuned": 0.5 if age <= 4 else 1,
        "long ago": 3 if age <= 9 else 1,
        "spiked": 5 if age == 2 else 1,
        "rate": {"value": 80 if age <= 3 else 100, "unit": "GB/s", "direction": "higher"},
        **({"came": 1000 / (age + 1)} if age <= 5 else {}),
        **({"went": 1e-6} if age >= 9 else {}),
    }


def test_the_change_is_the_geometric_mean_of_the_series_that_have_both_levels(store):
    post_days(store, a_mixed_week)

    at_once = summary(store)
    wait_for_trends(store)

    for found in (at_once, summary(store)):
        assert found["change"] == pytest.approx((1.2 * 0.5 * 1.25) ** (1 / 5) - 1, rel=1e-5)
        assert (found["slower"], found["faster"], found["compared"]) == (2, 1, 5)
        assert (kernels(found["slowed"]), kernels(found["sped_up"])) == (
            ["rate", "slowed"],
            ["tuned"],
        )
        assert found["standing"] == "mixed"
        (index,) = found["indices"]
        assert (index["values"][0], index["values"][-1]) == (1, pytest.approx(1 + found["change"]))
    assert summary(store, days=12)["slower"] == 3

    renaming = {"project": store.project, "kernel": "tuned", "to": "renamed"}
    store.api.post("/kernels/rename", json=renaming).raise_for_status()
    wait_for_trends(store)
    assert kernels(summary(store)["sped_up"]) == ["renamed"]


def test_memory_that_was_saved_hides_no_time_that_was_lost(server):
    def day(age):
        memory = {"value": 1e9 if age <= 3 else 2e9, "unit": "bytes", "direction": "lower"}
        return {"step": 1.1 if age <= 3 else 1, "peak memory": memory}

    server.project = "default"
    post_days(server, day)

    report = run_command("report", env=server.client_environment()).stdout

    assert "10.0% slower overall" in report
    assert "50.0% better" in report


def test_one_slow_point_is_shown_but_moves_no_level_until_another_bears_it_out(store):
    post_days(store, lambda age: {"mine": 1 if age else 2})
    found = summary(store)
    assert (found["change"], kernels(found["unsettled"])) == (0, ["mine"])
    assert found["attention"] != []

    post(store, result(2, operation="scan"))

    assert summary(store)["change"] == pytest.approx(1)


def test_a_lone_point_counts_when_it_is_all_that_the_period_has(store):
    for age in (40, 33, 26, 19, 12, 9, 2):
        post_day(store, age, {"mine": 1.5 if age == 2 else 1})
    assert summary(store)["change"] == pytest.approx(0.5)


def test_nightly_runs_of_one_old_commit_count_when_they_ran(store):
    commit = {"sha": "abcdef1", "branch": "main", "time": days_ago(30)}
    post_days(store, lambda age: {"mine": 1.1 if age <= 2 else 1}, commit=commit)
    assert summary(store)["change"] == pytest.approx(0.1)


def test_the_summary_follows_a_backfill_an_exclusion_and_another_branch_does_not_count(store):
    for age in (3, 1):
        post_day(store, age, {"mine": 2})
    wait_for_trends(store)
    assert (summary(store)["change"], summary(store)["standing"]) == (None, "unknown")

    post_day(store, 10, {"mine": 1})
    post_day(store, 0, {"mine": 9}, commit={"sha": "f" * 7, "branch": "topic"})
    assert summary(store)["change"] == pytest.approx(1)
    wait_for_trends(store)
    assert summary(store)["change"] == pytest.approx(1)

    oldest = history(store)["result_ids"][0]
    store.api.put(f"/results/{oldest}/exclusion", json={"reason": "hot"}).raise_for_status()
    assert summary(store)["change"] is None


def test_a_failing_kernel_is_never_calm(store):
    broken = {"value": None, "status": "incorrect"}
    post_days(store, lambda age: {"mine": 1 if age else broken, "other": 1})

    assert kernels(summary(store)["failing"]) == ["mine"]
    badge = store.api.get(f"/projects/{store.project}/badge.svg")
    assert badge.headers["content-type"] == "image/svg+xml"
    assert "no change, 1 failing" in ElementTree.fromstring(badge.text).itertext()


def test_an_old_or_young_project_is_fitted_only_when_asked(store):
    for age, value in ((101, 1), (100, 0.5)):
        post_day(store, age, {"mine": value})
    assert summary(store)["headline"].startswith("Nothing was measured")
    fitted = summary(store, fit=True)
    assert (fitted["fitted"], fitted["change"]) == (True, pytest.approx(-0.5))


def test_kernels_are_grouped_by_tag_and_held_against_their_baseline(store):
    post_days(store, lambda age: {"flash": 4 if age <= 2 else 1, "norm": 1, "cublas": 2})
    tags = {"attention": ["scan/fl*"]}
    store.api.patch(f"/projects/{store.project}", json={"tags": tags}).raise_for_status()

    found = summary(store, group="tag")

    groups = [(each["name"], each["change"]) for each in found["groups"]]
    assert groups == [("attention", pytest.approx(3)), ("(no tag)", 0)]
    assert found["against_baseline"] == {
        "vs_baseline": pytest.approx(1),
        "ahead": 1,
        "level": 0,
        "behind": 1,
    }
    assert [(each["kernel"], each["amount"]) for each in found["headroom"]["top"]] == [("flash", 2)]


def test_the_matrix_has_a_cell_for_each_series_and_pages_the_worst_first(store):
    for age in (9, 1):
        results = [
            result(2 if (number, n, age) == (65, 512, 1) else 1, f"k{number}", params={"n": n})
            for number in range(70)
            for n in (1024, 512)[number == 3 :]
        ]
        post(store, *results, started_at=days_ago(age))
    path = f"/projects/{store.project}/matrix"

    first = get(store, path)
    rest = get(store, path, offset=first["next_offset"])

    (table,) = first["tables"]
    assert table["cases"] == [{"n": 512}, {"n": 1024}]
    assert [cell["change"] for cell in table["rows"][0]["cells"]] == [pytest.approx(1), 0]
    rows = table["rows"] + rest["tables"][0]["rows"]
    cells = [cell["series_id"] for row in rows for cell in row["cells"] if cell]
    assert sorted(cells) == sorted(each["id"] for each in all_series(store, limit=1000))
    assert (first["total_rows"], rest["next_offset"]) == (70, None)


@pytest.mark.parametrize("days", ["0", "-1", "nan", "1e9"])
def test_a_period_that_is_none_is_refused(store, days):
    post(store, 1)
    reply = store.api.get(f"/projects/{store.project}/summary", params={"days": days})
    assert (reply.status_code, reply.json()["field"]) == (422, "days")


def test_a_period_that_spans_two_years_names_both(server):
    for value, day in ((1, "2023-04-24"), (2, "2024-04-23")):
        post(server, value, started_at=f"{day}T12:00:00Z")

    found = summary(server, days=365, fit=True)

    assert found["headline"] == "100.0% slower overall from 24 Apr 2023 to 23 Apr 2024"


def test_a_report_says_the_same_in_each_format_and_keeps_names_as_text(server, tmp_path):
    server.project, name = "team/repo", "<b>a|b</b> @all\x1b"
    post_days(server, lambda age: {name: 1.21 if age <= 2 else 1, "other": 1})
    headline = f"{math.sqrt(1.21) - 1:.1%} slower overall in the last 7 days"

    def report(*flags):
        done = run_command(
            "report", "--project", server.project, *flags, env=server.client_environment()
        )
        return done.stdout + done.stderr

    text, markdown = report("--since", "7d"), report("--format", "markdown")
    report("-o", str(tmp_path / "week.html"))
    page = (tmp_path / "week.html").read_text()

    assert all(headline in each and "21.0% slower" in each for each in (text, markdown, page))
    assert "\x1b" not in text
    assert "`scan/<b>a\\|b</b> @all`" in markdown
    assert ("<b>" in page, "<polyline" in page, "src=" in page) == (False, True, False)
    assert "neither an age" in report("--since", "last week")


def test_kernels_weigh_their_share_of_a_traced_program_that_is_chosen(store):
    def traced(age):
        times = {"big": 1.1 if age <= 3 else 1, "small": 0.5 if age <= 3 else 1}
        shares = [
            {"name": name, "count": 1, "median_s": 1, "total_s": 1, "share": share}
            for name, share in (("big", 0.9), ("small", 0.1))
        ]
        step = {"operation": "train", "method": "cupti"}
        total = {"value": 1.04 if age <= 3 else 1, "breakdown": {"gpu_s": 1, "kernels": shares}}
        kernels = {name: step | {"value": value} for name, value in times.items()}
        return kernels | {"GPU time": step | total, "unrelated": 1}

    post_days(store, traced)

    plain, weighed = summary(store), summary(store, program="train")

    assert (plain["programs"], plain["change"]) == (["train"], pytest.approx(1.04**0.5 - 1))
    assert weighed["change"] == pytest.approx(1.1**0.9 * 0.5**0.1 - 1, abs=1e-6)
    assert weighed["indices"][0]["values"][-1] == pytest.approx(1 + weighed["change"])
    path = f"/projects/{store.project}/summary?program=unrelated"
    assert store.api.get(path).status_code == 422


def badge_of(server):
    """Its colour, and its figure."""
    image = ElementTree.fromstring(server.api.get(f"/projects/{server.project}/badge.svg").text)
    colours = {"#17692f": "green", "#805400": "amber", "#b3261e": "red", "#59626c": "grey"}
    return colours[image.find("{*}rect").get("fill")], list(image.itertext())[-1]


@pytest.mark.parametrize("nights", ["absent", "dirty", "excluded"])
def test_a_nightly_project_with_no_usable_result_for_days_is_not_calm(store, nights):
    for age in reversed(range(5 if nights == "absent" else 0, 14)):
        commit = {"sha": f"{age:07x}", "branch": "main", "time": days_ago(age)}
        post_day(store, age, {"mine": 1}, commit=commit | {"dirty": nights == "dirty" and age < 5})
    for each in history(store)["result_ids"][-5:] if nights == "excluded" else ():
        store.api.put(f"/results/{each}/exclusion", json={"reason": "hot"}).raise_for_status()

    found = summary(store)

    assert (found["standing"], found["attention"]) == ("mixed", ["no usable result for 5 days"])
    assert found["headline"].endswith("and nothing is known since")
    assert found["stale_since"][:13] == days_ago(5)[:13]
    assert found["quiet"]["top"][0]["measured_at"] == found["stale_since"]
    colour, figure = badge_of(store)
    assert (colour, figure.startswith("no data since")) == ("amber", True)


@pytest.mark.parametrize("ages", [(33, 26, 19, 12, 5), (18, 15, 14, 13, 12, 11, 8, 7, 6, 5, 4)])
def test_a_pause_that_is_usual_for_a_project_is_calm(store, ages):
    for age in ages:
        post_day(store, age, {"mine": 1})
    assert (summary(store)["stale_since"], badge_of(store)) == (None, ("green", "no change"))


def test_a_kernel_is_quiet_by_its_own_rhythm_whatever_the_period_until_it_is_retired(store):
    def night(age):
        ran = {"gone": age >= 10, "retired": age >= 29, "weekly": age % 7 == 5, "tried": age == 6}
        return {kernel: 1 for kernel in ran if ran[kernel]} | {"mine": 1}

    post_days(store, night, days=35)
    for days in (1, 7, 30):
        assert summary(store, days=days)["attention"] == ["1 kernel gone quiet"]
    assert (kernels(summary(store)["quiet"]), badge_of(store)[0]) == (["gone"], "amber")


def test_the_matrix_flags_what_the_summary_flags_and_puts_it_first(store):
    post_days(
        store, lambda age: {"calm": 1, "odd": 1 if age else 1.5} | ({"gone": 1} if age > 4 else {})
    )
    (table,) = get(store, f"/projects/{store.project}/matrix")["tables"]
    flags = [
        (row["kernel"], cell["unsettled"], cell["quiet"], cell["current"])
        for row in table["rows"]
        for cell in row["cells"]
    ]
    assert flags == [
        ("odd", pytest.approx(0.5), False, True),
        ("gone", None, True, False),
        ("calm", None, False, True),
    ]


def test_a_kernel_that_an_open_regression_names_is_not_counted_again(server):
    broken = {"value": None, "status": "incorrect"}
    post_days(
        server,
        lambda age: {"old": 1.5 if age < 6 else 1, "broken": 1 if age else broken, "calm": 1},
    )
    wait_until(lambda: len(summary(server)["regressions"]) == 2, "the regressions")
    found = summary(server)
    assert found["attention"] == ["2 open regressions"]
    assert (kernels(found["failing"]), kernels(found["slowed"])) == (["broken"], ["old"])


def test_an_open_regression_colours_the_badge_though_there_is_nothing_to_compare(server):
    for minutes in range(20):
        post(server, 1.5 if minutes > 13 else 1, started_at=days_ago((20 - minutes) / 1440))
    wait_until(lambda: summary(server)["regressions"], "the regression")
    assert badge_of(server) == ("amber", "no data")
