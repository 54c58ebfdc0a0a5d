"""Comparing by date and by kernel."""

import re

from playwright.sync_api import expect

from tests.results.weeks import days_ago, post_days
from tests.support.browser import visit
from tests.support.runs import post, result


def test_last_week_is_compared_with_now_a_kernel_at_a_time(browser, server):
    for age in range(12, -1, -2):
        results = [
            result(1.5 if number < 4 and age <= 4 else 1, f"k{number}", params={"n": n})
            for number in range(30)
            for n in range(10)
        ]
        post(server, *results, started_at=days_ago(age))
    with visit(browser, server.url) as page:
        page.goto("/")
        page.get_by_role("link", name="Compare then and now").click()
        expect(page.get_by_text("Of 30 kernels: 4 slower, 26 same")).to_be_visible()
        kernels = page.locator(".compared > summary")
        expect(kernels).to_have_text([re.compile(r"\+50.0%10 slower")] * 4)
        kernels.first.click()
        expect(page.get_by_role("row", name="+50.0%")).to_have_count(10)

        page.get_by_role("button", name="26 unchanged kernels").click()
        page.get_by_role("button", name="Next").click()
        expect(kernels).to_have_count(5)
        kernels.last.click()
        expect(page.get_by_role("row", name="same")).to_have_count(10)


def test_two_nights_of_one_commit_are_compared_by_their_dates(browser, server):
    commit = {"sha": "abcdef1", "branch": "main", "time": days_ago(30)}
    post_days(server, lambda age: {"mine": 2 if age <= 2 else 1}, days=12, commit=commit)
    with visit(browser, server.url) as page:
        page.goto(f"/compare?project=default&base={days_ago(5)[:10]}&head={days_ago(1)[:10]}")
        expect(page.get_by_role("row", name="mine")).to_contain_text("+100%")


def test_a_comparison_keeps_up_and_agrees_with_its_markdown_and_keeps_the_branch(browser, server):
    topic = {"sha": "b" * 7, "branch": "topic"}
    post(server, 1, commit={"sha": "a" * 7, "branch": "main"})
    post(server, 2, commit=topic)
    with visit(browser, server.url, permissions=["clipboard-read", "clipboard-write"]) as page:
        page.clock.install()
        page.goto("/compare?project=default&base=main&head=topic")
        row = page.get_by_role("row", name="mine")
        expect(row).to_contain_text("2.00 s")
        post(server, 4, commit=topic)
        page.get_by_role("button", name="Copy as Markdown").click()
        expect(page.get_by_role("button", name="Copied")).to_be_visible()
        shown = re.search(r"([23]\.00)\ss", row.text_content())[1]
        assert f"{shown} s" in page.evaluate("navigator.clipboard.readText()")

        page.clock.fast_forward("10:00")
        expect(row).to_contain_text(re.compile(r"3.00\ss.*median of 2 runs"))
        row.get_by_role("link", name="mine").click()
        expect(page.get_by_label("Branch")).to_have_value("topic")
