"""Names, and changing them."""

from playwright.sync_api import expect

from tests.support.browser import visit
from tests.support.stand_in import items


def post(server, kernel, testbed="a", **more):
    results = [{"operation": "scan", "kernel": kernel, "value": 1, "unit": "widgets"}]
    server.api.post(
        "/runs", json={"testbed": testbed, "results": results, **more}
    ).raise_for_status()


def test_a_series_is_renamed_given_a_direction_and_merged(browser, server):
    post(server, "old")
    post(server, "other")
    with visit(browser, server.url, server.token) as page:
        page.on("dialog", lambda question: question.accept())
        page.goto(f"/series/{items(server, '/series', kernel='old')[0]['id']}")
        page.get_by_text("Edit this series").click()
        page.get_by_label("New name").fill("new")
        page.get_by_role("button", name="Rename").click()
        expect(page.get_by_role("heading", name="scan/new")).to_be_visible()

        page.get_by_label("Better is").select_option("higher")
        page.get_by_role("button", name="Save", exact=True).click()
        expect(page.get_by_text("1 point; higher is better")).to_be_visible()

        page.get_by_label("Merge into").select_option(label="other")
        page.get_by_role("button", name="Merge").click()
        expect(page.get_by_role("heading", name="scan/other")).to_be_visible()
        expect(page.get_by_text("2 points")).to_be_visible()


def test_a_project_with_a_commit_url_links_its_commits(browser, server):
    post(server, "k", project="team/repo", commit={"sha": "abcdef012345"})
    with visit(browser, server.url, server.token) as page:
        page.goto("/settings/projects")
        project = page.locator("section", has_text="team/repo")
        project.get_by_label("Commit URL").fill("https://git.example.com/c/{sha}")
        project.get_by_role("button", name="Save").click()
        expect(project).to_contain_text("Saved.")

        page.goto("/runs/1")

        link = page.get_by_role("link", name="abcdef0")
        expect(link).to_have_attribute("href", "https://git.example.com/c/abcdef012345")


def test_a_name_that_looks_like_an_escape_survives_the_url(browser, server):
    name = "50%41 & a+b #1"
    post(server, "here", testbed=name)
    post(server, "elsewhere")
    with visit(browser, server.url) as page:
        page.goto("/testbeds")
        page.get_by_role("link", name=name).click()
        page.get_by_role("link", name="Series").click()

        expect(page.get_by_label("Testbed")).to_have_value(name)
        expect(page.locator(".tile .kernel")).to_have_text("here")
