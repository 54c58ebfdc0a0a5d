"""Triage, and comparing."""

from playwright.sync_api import expect

from tests.browser.scenery import SLOW_FROM, TESTBED, sha
from tests.support.browser import allow_errors, visit
from tests.support.stand_in import items


def test_a_regression_shows_its_cause_and_diff_and_keeps_a_triage_note(page, scene):
    page.goto(f"/regressions/{scene.mine.regression}")
    expect(page.get_by_text("only the new source is slow")).to_be_visible()
    expect(page.get_by_role("heading").get_by_role("link").first).to_contain_text(TESTBED)
    expect(page.locator(".line.removed")).to_have_text("#pragma unroll 8")
    expect(page.locator(".line.added")).to_have_text("#pragma unroll 1")
    expect(page.get_by_role("row", name="registers 32 64")).to_be_visible()

    page.get_by_role("textbox", name="Note").fill("Needed for <b>odd</b> sizes")
    page.get_by_role("button", name="Expected").click()

    expect(page.get_by_role("list", name="Triage history")).to_contain_text("for <b>odd</b> sizes")
    assert [each["id"] for each in items(scene.server, "/regressions", state="expected")] == [
        scene.mine.regression
    ]
    page.get_by_role("button", name="Reopen").click()
    expect(page.get_by_role("link", name="Regressions 2 open")).to_be_visible()


def test_several_regressions_are_triaged_at_once_from_the_keyboard(page, scene):
    page.goto("/regressions")
    expect(page.get_by_label("Select all")).to_be_visible()
    page.keyboard.type("jxjx")
    expect(page.get_by_text("2 regressions selected")).to_be_visible()

    page.get_by_role("button", name="Acknowledge", exact=True).click()

    expect(page.get_by_text("No open regressions")).to_be_visible()
    assert len(items(scene.server, "/regressions", state="acknowledged")) == 2
    page.get_by_role("button", name="Acknowledged").click()
    page.get_by_label("Select all").click()
    page.get_by_role("button", name="Reopen").click()
    expect(page.get_by_role("link", name="Regressions 2 open")).to_be_visible()


def test_two_commits_are_compared_verdict_first_with_unchanged_rows_folded(page):
    page.goto("/compare?project=default")
    page.get_by_label("Base").fill(sha(SLOW_FROM - 1)[:8])
    page.get_by_label("Head").fill(sha(SLOW_FROM)[:8])
    page.get_by_role("button", name="Compare").click()

    expect(page.get_by_role("heading", name="Failed: 1 slower")).to_be_visible()
    expect(page.get_by_role("row", name="mine")).to_contain_text("+50.2%")
    expect(page.get_by_role("row", name="cublas")).to_have_count(0)
    page.get_by_role("button", name="1 unchanged kernel").click()
    expect(page.get_by_role("row", name="cublas")).to_contain_text("same")
    page.get_by_role("button", name="Copy as Markdown").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert "| 150 µs |" in page.evaluate("navigator.clipboard.readText()")
    page.get_by_role("button", name="Swap").click()
    expect(page.get_by_role("row", name="mine")).to_contain_text("faster")


def test_a_comparison_begins_in_the_project_that_has_commits(browser, server):
    for number, value in enumerate((1, 2)):
        results = [{"kernel": "k", "value": value, "unit": "ms"}]
        run = {"testbed": "a", "project": "mine", "commit": {"sha": sha(number)}}
        server.api.post("/runs", json=run | {"results": results}).raise_for_status()
    server.api.post("/runs", json={"testbed": "a", "results": results}).raise_for_status()
    with visit(browser, server.url) as page:
        page.goto("/compare")
        expect(page.get_by_label("Project")).to_have_value("mine")
        page.get_by_label("Base").fill(sha(0))
        page.get_by_label("Head").fill(sha(1))
        page.get_by_role("button", name="Compare").click()

        expect(page.get_by_role("row", name="+100%")).to_be_visible()


def test_a_comparison_that_could_not_tell_says_why(browser, server):
    saved = {"kernel": "saved", "unit": "bytes", "direction": "higher"}
    sides = [
        [{"kernel": "steady", "value": 1, "unit": "ms"}],
        [{"kernel": "gemv", "value": 1, "unit": "ms"}, saved | {"value": 0}],
        [{"kernel": name, "value": 1, "unit": "ms"} for name in ("steady", "gemv_v2")],
    ]
    sides[2].append(saved | {"value": 64})
    for number, results in enumerate(sides):
        run = {"testbed": "a", "commit": {"sha": sha(number), "branch": "main"}, "results": results}
        server.api.post("/runs", json=run | {"environment": {"driver": 570 + number}})
    with visit(browser, server.url) as page:
        page.goto(f"/compare?project=default&base={sha(1)}&head={sha(2)}&unchanged=shown")

        expect(page.get_by_role("heading", name="Could not tell")).to_be_visible()
        expect(page.get_by_text("gemv is missing and gemv_v2 is new")).to_be_visible()
        expect(page.get_by_text("driver went from 571 to 572")).to_be_visible()
        expect(page.get_by_role("row", name="steady")).to_contain_text(f"commit {sha(0)[:10]}")
        expect(page.get_by_role("row", name="saved")).to_contain_text("from 0")


def test_a_side_that_does_not_exist_is_named(page):
    page.goto("/compare?base=main&head=no-such-branch&project=default")

    expect(page.get_by_role("alert")).to_contain_text("no-such-branch")
    allow_errors(page, "status of 404")
