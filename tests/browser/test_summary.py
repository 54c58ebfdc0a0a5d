"""The first page and the matrix."""

import re

from playwright.sync_api import expect

from tests.results.weeks import post_day, post_days
from tests.support.browser import PHONE, overflow_px, panel, serious_violations, visit


def a_week(age):
    return {
        "slowed": 1.5 if age <= 3 else 1,
        "tuned": 0.4 if age <= 4 else 1,
        "broken": 1 if age else {"value": None, "status": "incorrect"},
        "cublas": 1,
        **({"stopped": 1} if age >= 5 else {}),
    }


def test_the_first_page_says_how_the_week_went_and_leads_to_each_history(browser, server):
    post_days(server, a_week)
    with visit(browser, server.url, server.token) as page:
        page.goto("/")
        expect(
            page.get_by_role("heading", name="12.0% faster overall in the last 7")
        ).to_be_visible()
        expect(panel(page, "Got slower")).to_contain_text(re.compile("slowed.*50.0% slower"))
        expect(panel(page, "Got faster")).to_contain_text(re.compile("tuned.*60.0% faster"))
        expect(panel(page, "Needs attention")).to_contain_text(re.compile("broken.*incorrect"))
        expect(panel(page, "Most time left on the table")).to_contain_text("500 ms")
        assert serious_violations(page) == []

        page.get_by_role("button", name="Day", exact=True).click()
        expect(
            page.get_by_role("heading", name="No change overall in the last day")
        ).to_be_visible()
        page.get_by_role("button", name="Week").click()
        page.get_by_role("link", name="Matrix").click()
        expect(page.get_by_role("row", name="slowed")).to_contain_text("+50.0%")
        assert serious_violations(page) == []
        page.get_by_role("button", name="Against the baseline").click()
        page.get_by_role("link", name="2.50\N{MULTIPLICATION SIGN}").click()
        expect(page.get_by_role("heading", name="scan/tuned")).to_be_visible()


def test_tags_that_are_typed_in_the_settings_group_the_summary(browser, server):
    post_days(server, a_week, days=9)
    with visit(browser, server.url, server.token, viewport=PHONE) as page:
        page.goto("/settings/projects")
        page.get_by_label("Tags").fill("hot path: slow*, scan/nothing")
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_text("Saved.")).to_be_visible()

        page.goto("/?group=tag")
        expect(page.get_by_role("row", name="hot path")).to_contain_text("50.0% slower")
        assert overflow_px(page) == 0
        page.get_by_role("link", name="hot path").click()
        expect(page.get_by_role("rowheader")).to_have_text(["slowed"])


def test_neither_the_first_page_nor_the_matrix_is_calm_about_a_project_that_stopped(
    browser, server
):
    for age in reversed(range(5, 19)):
        post_day(server, age, {"mine": 1, "odd": 1.5 if age == 5 else 1})
    with visit(browser, server.url, viewport=PHONE) as page:
        page.goto("/")
        expect(page.get_by_role("heading", name="nothing is known since")).to_have_class("warn")
        expect(panel(page, "Needs attention")).to_contain_text("usable result is from 5 d ago")
        page.get_by_role("link", name="Matrix").click()
        expect(page.get_by_role("row", name="mine")).to_contain_text("quiet")
        expect(page.get_by_role("row", name="odd")).to_contain_text("+50.0%?")
        assert serious_violations(page) == []
