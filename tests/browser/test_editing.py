"""Names, and changing them."""

from playwright.sync_api import expect

from tests.browser.scenery import MANIFEST, result, run_of, source
from tests.support.browser import visit
from tests.support.stand_in import StandIn, items, submit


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


def test_a_kernel_with_no_operation_is_renamed_alone(browser, server):
    post(server, "k")
    loose = {"testbed": "a", "results": [{"kernel": "k", "value": 1, "unit": "widgets"}]}
    server.api.post("/runs", json=loose).raise_for_status()
    with visit(browser, server.url, server.token) as page:
        page.goto("/series/2")
        page.get_by_text("Edit this series").click()
        page.get_by_label("New name").fill("new")
        page.get_by_role("button", name="Rename").click()
        expect(page.get_by_role("heading", name="new")).to_be_visible()

    assert [each["kernel"] for each in items(server, "/series")] == ["k", "new"]


def test_a_merge_is_searched_for_warned_of_followed_and_undone(browser, server):
    post(server, "mine")
    many = [
        {"operation": "scan", "kernel": f"k{n}", "value": 1, "unit": "widgets"} for n in range(250)
    ]
    server.api.post("/runs", json={"testbed": "b", "results": many}).raise_for_status()
    with visit(browser, server.url, server.token) as page:
        page.on("dialog", lambda question: question.accept())
        page.goto("/series/1")
        page.get_by_text("Edit this series").click()
        page.get_by_label("Search the project's series").fill("k249")
        page.get_by_label("Merge into").select_option(label="k249 · b")
        expect(page.get_by_text("another testbed (b, not a)")).to_be_visible()
        page.get_by_role("button", name="Merge").click()
        expect(page.get_by_text("2 points")).to_be_visible()

        page.goto("/series/1?scale=log")
        expect(page).to_have_url(f"{server.url}/series/251?scale=log")
        page.get_by_role("button", name="Undo the merge").click()
        expect(page.get_by_text("1 point")).to_be_visible()
        page.goto("/series/1")
        expect(page.get_by_role("heading", name="scan/mine")).to_be_visible()


def test_a_result_is_run_again_and_reproduced_by_the_name_that_it_ran_under(browser, server):
    submit(server, {"manifest": MANIFEST, "sources": {"k.cu": source(slow=False)}})
    StandIn(server).join().work(run_of(result("mine", 1e-4)))
    server.api.post("/kernels/rename", json={"kernel": "mine", "to": "new"}).raise_for_status()
    with visit(browser, server.url, server.token) as page:
        page.goto("/results/1")
        expect(page.locator(".command pre")).to_contain_text("--kernel mine")
        page.get_by_role("button", name="Run again").click()
        expect(page.get_by_role("heading", name="Job 2: mine")).to_be_visible()
