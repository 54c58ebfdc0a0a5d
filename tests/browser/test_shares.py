"""No page passes off a share that is a lower bound, or implausible, as a plain one."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import panel, serious_violations, visit
from tests.support.runs import get
from tests.support.shares import run_of_shares


@pytest.fixture
def shown(browser, start_server):
    """A page, and the stored results by kernel."""
    server = start_server()
    run_id = server.api.post("/runs", json=run_of_shares()).json()["id"]
    results = {each["kernel"]: each for each in get(server, f"/runs/{run_id}/results")["items"]}
    with visit(browser, server.url, server.token) as page:
        yield page, results


def test_every_page_marks_both_kinds_of_share(shown):
    page, results = shown
    wrong, least = results["miscounted"], results["uncounted"]
    for path in (
        "/",
        "/series",
        "/matrix?by=share",
        "/operations?name=norm",
        "/operations?name=norm&table=ladder",
        f"/runs/{wrong['run_id']}",
        f"/results/{wrong['id']}?beside={least['id']}",
    ):
        page.goto(path)
        expect(page.get_by_text("≥2.00%", exact=True), path).to_be_visible()
        expect(page.get_by_text("?", exact=True), path).to_be_visible()
        expect(page.get_by_text("351%").filter(has_not_text="Its counts"), path).to_have_count(0)
    page.goto(f"/results/{wrong['id']}")
    expect(page.get_by_text("? of its limit")).to_be_visible()
    expect(page.locator(".share")).to_have_count(0)
    assert serious_violations(page) == []


def test_neither_kind_is_coloured_or_plotted_as_a_plain_share(shown):
    page, results = shown
    page.goto("/matrix?by=share")
    for text, is_tinted in (("80.0%", True), ("?", False), ("≥2.00%", False)):
        style = page.get_by_role("link", name=text, exact=True).get_attribute("style")
        assert bool(style) == is_tinted, text

    page.goto("/operations?name=norm")
    roofline = panel(page, "Roofline")
    expect(roofline).to_contain_text("1 point not drawn")
    for kernel, count in (("plain", 1), ("miscounted", 0)):
        point = roofline.locator(f'svg a[href="/results/{results[kernel]["id"]}"]')
        expect(point).to_have_count(count)

    page.goto(f"/series/{results['miscounted']['series_id']}?measure=share")
    chart = panel(page, "Share of limit")
    expect(chart).to_contain_text("1 point not drawn")
    expect(panel(page, "Latest point")).to_contain_text("? of its limit")
    chart.get_by_role("button", name="Table").click()
    expect(chart.get_by_role("cell", name="?", exact=True)).to_be_visible()
