"""From the overview to one point of one series."""

import csv
import re

from playwright.sync_api import expect

from tests.browser.scenery import COMMITS, FORMULA, MARKUP, SLOW_FROM, TESTBED, run_of, sha
from tests.support.browser import PHONE, expect_step_on_chart, panel, visit

RED_PIXELS = """canvas => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const columns = new Array(canvas.width).fill(0);
    for (let at = 0; at < data.length; at += 4)
        if (data[at + 3] > 100 && data[at] > 2 * data[at + 1]) columns[(at / 4) % canvas.width]++;
    return columns;
}"""


def place_of(page, number):
    """Where a commit is on the chart. Each has an equal share of its width."""
    area = page.locator(".u-over").first.bounding_box()
    return area["x"] + area["width"] * (number + 0.5) / COMMITS, area["y"] + area["height"] / 8


def test_a_search_leads_to_a_pinned_point_and_its_result_and_back(page, scene):
    page.goto("/series")
    page.get_by_role("searchbox").fill("mine 4096")
    expect(page.locator(".tile")).to_have_count(1)
    expect(page.locator(".tile")).to_contain_text("0.600\N{MULTIPLICATION SIGN} cublas")
    expect(page.locator(".tile")).to_contain_text("44.7% of limit")
    page.locator(".tile").click()
    expect(page.get_by_role("list", name="Legend")).to_contain_text("cublas")

    page.mouse.click(*place_of(page, SLOW_FROM))

    expect(panel(page, "Pinned point")).to_contain_text("Stop unrolling")
    expect(panel(page, "Pinned point")).to_contain_text("150 µs")
    assert page.url.endswith(f"?point={scene.mine.results[SLOW_FROM]}")
    page.get_by_role("link", name="Open result").click()
    expect(panel(page, "Findings")).to_contain_text(MARKUP)
    expect(panel(page, "Source")).to_contain_text(f"// {MARKUP}")
    expect(panel(page, "Reproduce")).to_contain_text("--kernel mine --shape m=4096,n=4096")
    page.go_back()
    expect(panel(page, "Pinned point")).to_contain_text("Stop unrolling")
    page.go_back()
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("mine 4096")


def test_the_step_is_drawn_between_the_last_good_commit_and_the_first_bad(page, scene):
    page.goto(f"/series/{scene.mine.series}")
    chart = page.get_by_role("img", name="with 1 detected change").locator("canvas")
    expect(page.get_by_role("list", name="Legend")).to_contain_text("cublas")
    page.evaluate("new Promise(requestAnimationFrame)")

    columns = chart.evaluate(RED_PIXELS)

    assert max(columns) > 200
    line = chart.bounding_box()["x"] + columns.index(max(columns))
    assert place_of(page, SLOW_FROM - 1)[0] < line < place_of(page, SLOW_FROM)[0]
    expect_step_on_chart(page, scene.mine.series, "Stop unrolling")


def test_a_zoom_survives_a_reload_and_its_csv_holds_no_formula(page, scene):
    page.goto(f"/series/{scene.mine.series}")
    expect(page.get_by_role("list", name="Legend")).to_contain_text("cublas")
    start, end = place_of(page, 2), place_of(page, 5)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()
    expect(page.get_by_role("button", name="Reset zoom")).to_be_visible()
    assert "point=" not in page.url
    page.get_by_label("Measure").select_option("gb_per_s")
    page.get_by_role("button", name="Table").click()
    page.reload()

    expect(page.get_by_role("cell", name="746 GB/s")).to_have_count(4)
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [row["Commit"] for row in rows] == [sha(number)[:12] for number in range(2, 6)]
    assert rows[1]["Subject"] == f"'{FORMULA}"
    assert 670 < float(rows[2]["mine (GB/s)"]) < 672


def test_a_finger_drags_out_a_zoom_and_a_tap_pins_a_point(browser, scene):
    with visit(browser, scene.server.url, viewport=PHONE, has_touch=True) as page:
        page.goto(f"/series/{scene.mine.series}")
        expect(page.get_by_role("list", name="Legend")).to_contain_text("cublas")
        page.touchscreen.tap(*place_of(page, SLOW_FROM))
        expect(panel(page, "Pinned point")).to_contain_text("Stop unrolling")

        devtools = page.context.new_cdp_session(page)
        for kind, number in (
            ("touchStart", 2),
            ("touchMove", 4),
            ("touchMove", 6),
            ("touchEnd", 6),
        ):
            x, y = place_of(page, number)
            touch = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            devtools.send("Input.dispatchTouchEvent", touch)

        expect(page.get_by_role("button", name="Reset zoom")).to_be_visible()
        page.get_by_role("button", name="Table").click()
        expect(page.get_by_role("cell", name="90.0 µs")).to_have_count(5)


def test_a_result_is_set_beside_the_baseline_of_its_run(page, scene):
    page.goto(f"/results/{scene.mine.results[-1]}")
    page.get_by_label("Side by side").select_option(label="Beside cublas")

    expect(page.get_by_role("row", name="What cublas mine Difference")).to_be_visible()
    expect(page.get_by_role("row", name="time 90.0 µs 150 µs")).to_contain_text("+66.7%")


def test_an_operation_has_its_ladder_and_its_sizes(page):
    page.goto("/series")
    page.get_by_role("searchbox").fill("mine")
    expect(page.locator(".tile")).to_have_count(1)
    page.get_by_role("link", name="Ladder and roofline").click()

    expect(page.locator(".ladder a")).to_have_text(["mine", "cublas", "tuned"])
    expect(panel(page, "Rate against size")).to_contain_text("102420484096")
    expect(page.get_by_label("Testbed", exact=True)).to_have_value(TESTBED)


def test_another_kernel_can_be_laid_over_a_history(page, scene):
    page.goto(f"/series/{scene.mine.series}?by=date&scale=log")
    page.get_by_label("Overlay").select_option(label="tuned")

    expect(page.get_by_role("list", name="Legend")).to_contain_text("tuned")
    page.get_by_role("button", name="Remove tuned").click()
    expect(page.get_by_role("list", name="Legend")).not_to_contain_text("tuned")


def test_a_point_can_be_excluded_restored_and_given_a_note(page, scene):
    page.goto(f"/series/{scene.mine.series}?point={scene.mine.results[2]}")
    page.get_by_text("Exclude from the trend").click()
    page.get_by_label("Reason").fill("The fan had stopped")
    page.get_by_role("button", name="Exclude").click()
    expect(page.get_by_text("Excluded: The fan had stopped")).to_be_visible()
    expect(page.get_by_role("list", name="Legend")).to_contain_text("excluded")
    page.get_by_role("button", name="Restore").click()
    expect(page.get_by_role("list", name="Legend")).not_to_contain_text("excluded")

    page.get_by_text("Add a note").click()
    page.get_by_role("textbox", name="Note").fill(MARKUP)
    page.get_by_role("button", name="Save note").click()
    expect(panel(page, "What changed")).to_contain_text(MARKUP)


def test_run_again_asks_for_that_one_result_from_the_same_source(page, scene):
    page.goto(f"/series/{scene.mine.series}?point={scene.mine.results[SLOW_FROM]}")
    page.get_by_role("button", name="Run again").click()
    expect(page).to_have_url(re.compile(r"/jobs/\d+"))
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("This task was cancelled.")).to_be_visible()

    request = scene.server.api.get(f"/jobs/{page.url.rpartition('/')[2]}/request").json()
    assert [each["kernel"] for each in request["only"]] == ["mine"]
    assert (request["commit"]["sha"], request["testbeds"]) == (sha(SLOW_FROM), [TESTBED])
    assert "unroll 1" in request["sources"]["k.cu"]


def test_a_share_with_no_count_of_flops_reads_as_a_lower_bound(browser, start_server):
    server = start_server()
    uncounted = {"kernel": "norm", "value": 1e-3, "unit": "s", "counts": {"bytes": 2e7}}
    run_id = server.api.post("/runs", json=run_of(uncounted)).json()["id"]
    with visit(browser, server.url, server.token) as page:
        page.goto(f"/runs/{run_id}")
        expect(page.get_by_role("cell", name="≥2.00%")).to_be_visible()
        page.get_by_role("link", name="norm").click()
        expect(page.locator(".share")).to_contain_text("≥2.00% of its limit")
        page.get_by_role("link", name="History", exact=True).click()
        expect(panel(page, "Latest point")).to_contain_text("≥2.00% of its limit")
