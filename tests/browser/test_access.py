"""What each holder of a token is offered, and told."""

from playwright.sync_api import expect

from tests.support.browser import allow_errors, visit
from tests.support.runs import post
from tests.support.stand_in import items, submit


def test_a_person_whose_token_was_revoked_is_told(browser, server):
    with visit(browser, server.url, server.new_token("submit")) as page:
        server.api.delete(f"/tokens/{items(server, '/tokens')[0]['id']}").raise_for_status()
        page.goto("/jobs")
        notice = page.get_by_text("your token has been revoked")
        expect(notice).to_be_visible()
        page.get_by_role("button", name="Dismiss").click()
        expect(notice).to_be_hidden()


def test_signing_in_with_a_workers_token_says_why_it_fails(browser, server):
    with visit(browser, server.url) as page:
        allow_errors(page, "status of 403")
        page.goto("/sign-in")
        page.get_by_label("Token").fill(server.new_token("worker"))
        page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_role("alert")).to_contain_text("a worker's token")


def test_a_token_that_may_only_compare_is_offered_nothing_else(browser, server):
    post(server, 1)
    tracked, compared = submit(server), submit(server, purpose="compare")
    with visit(browser, server.url, server.new_token("submit", compare_only=True)) as page:
        for path in ("/series/1", "/jobs/new", "/settings/rules", "/settings/schedules"):
            page.goto(path)
            expect(page.get_by_text("Your token may only compare")).to_be_visible()
            expect(page.locator("button[type=submit]")).to_have_count(0)
        for job_id, count in ((compared, 1), (tracked, 0)):
            page.goto(f"/jobs/{job_id}")
            expect(page.get_by_role("heading", name=f"Job {job_id}")).to_be_visible()
            expect(page.get_by_role("button", name="Cancel")).to_have_count(count)
