"""Histories by date and beside each other, and the kernels of an operation."""

import csv
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.results.weeks import days_ago, post_days
from tests.support.browser import panel, visit
from tests.support.runs import all_series, history, post, result


def test_nightly_runs_of_one_commit_each_have_their_own_date(browser, server):
    commit = {"sha": "abcdef1", "branch": "main", "time": days_ago(30)}
    post_days(server, lambda age: {"mine": 1 + age}, days=3, commit=commit)
    with visit(browser, server.url) as page:
        page.goto("/series/1?by=date")
        area = page.locator(".u-over").bounding_box()
        page.mouse.click(area["x"] + area["width"] / 2, area["y"] + area["height"] / 2)
        expect(panel(page, "Pinned point")).to_contain_text("2.00 s")

        with page.expect_download() as download:
            page.get_by_role("button", name="CSV").click()
        rows = list(csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines()))
    assert [row["Measured"][:10] for row in rows] == [days_ago(age)[:10] for age in (2, 1, 0)]


def test_an_overlay_shows_its_failures_exclusions_and_notes(browser, server):
    failed = {"value": None, "status": "error"}
    post_days(server, lambda age: {"mine": 1, "other": failed if age == 1 else 1.1}, days=4)
    other = history(server, "other")
    first, series_id = other["result_ids"][0], other["series_id"]
    server.api.put(f"/results/{first}/exclusion", json={"reason": "a hot card"})
    server.api.post(f"/series/{series_id}/notes", json={"text": "new driver", "result_id": first})
    with visit(browser, server.url) as page:
        page.goto(f"/series/{history(server)['series_id']}?with={series_id}")

        expect(page.get_by_role("list", name="Legend")).to_contain_text(
            re.compile("failed.*excluded.*note")
        )
        expect(panel(page, "On the other lines")).to_contain_text(
            re.compile("hot card.*new driver")
        )


def test_a_double_click_undoes_the_zoom_and_keeps_the_pinned_point(browser, server):
    post_days(server, lambda age: {"mine": 1 + age}, days=6)
    with visit(browser, server.url) as page:
        page.clock.install()
        page.goto("/series/1?point=1&from=1&to=5")
        page.locator(".u-over").dblclick()
        page.clock.fast_forward(1000)
        expect(page).to_have_url(re.compile(r"/series/1\?point=1$"))


def test_a_series_is_found_by_what_the_pages_call_it(browser, server):
    for project, size in (("solver", 4096), ("solver", 40960), ("viewer", 4096)):
        cube = dict.fromkeys("mnk", size)
        post(server, result(1, "my-sgemm", operation="gemm", params=cube), project=project)
    with visit(browser, server.url) as page:
        page.goto("/series")
        for words, count in (("solver m=n=k=4096", 1), ("gemm/my-sgemm", 3), ("m=n=k=4096", 2)):
            page.get_by_role("searchbox").fill(words)
            expect(page.locator(".tile")).to_have_count(count)


def test_an_operation_shows_one_project_and_branch_a_page_at_a_time(browser, server):
    def timed(kernel, value, size=256):
        return result(value, kernel, operation="gemv", params={"m": size, "n": size})

    sweep = [timed("k0", 1, size) for size in (64, 1024)] + [timed("k1", 2, 128)]
    post(server, *(timed(f"k{number}", 1 + number) for number in range(14)), *sweep)
    post(server, timed("of-a-branch", 0.1), commit={"sha": "abcdef1", "branch": "topic"})
    post(server, timed("of-another-project", 0.1), project="other")
    assert len(all_series(server)) == 18
    with visit(browser, server.url) as page:
        page.goto("/operations?name=gemv&project=default")
        rungs = page.locator(".ladder .kernel")
        expect(rungs).to_have_text([f"k{number}" for number in reversed(range(12))])
        curves = page.locator(".curve").evaluate_all("all => all.map(a => a.getAttribute('d'))")
        assert re.sub("[^ML]", "", curves[0]) == "MML", "k0 was not measured at 128"

        page.get_by_role("button", name="Next").click()
        expect(rungs).to_have_text(["k13", "k12"])
        page.get_by_label("Branch").select_option("topic")
        expect(rungs).to_have_text(["of-a-branch"])
