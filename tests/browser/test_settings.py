"""Signing in, and the settings."""

from playwright.sync_api import expect

from tests.support.browser import allow_errors, visit
from tests.support.receivers import HttpReceiver
from tests.support.stand_in import items


def test_a_channel_is_added_edited_and_tested_and_its_url_is_not_shown_again(browser, server):
    with HttpReceiver() as receiver, visit(browser, server.url, server.token) as page:
        page.goto("/settings/channels")
        page.get_by_label("Name").fill("on call")
        page.get_by_label("URL").fill(f"{receiver.url}?key=hush")
        page.get_by_label("Least effect").fill("5")
        page.get_by_role("button", name="Add channel").click()
        expect(page.get_by_text("whsec_")).to_be_visible()
        page.get_by_role("link", name="Edit").click()
        page.get_by_label("Only these testbeds").fill("h100-*")
        page.get_by_role("button", name="Save channel").click()
        expect(page.get_by_role("cell", name="h100-*, from 5.00%")).to_be_visible()

        page.get_by_role("button", name="Send a test").click()

        expect(page.get_by_role("row", name="A test from Kernelwatch")).to_contain_text("delivered")
        assert receiver.events() == ["channel.test"]
        assert items(server, "/channels")[0]["least_effect"] == 0.05
        expect(page.get_by_label("URL")).to_have_value("")
        assert "hush" not in page.content()


def test_rules_schedules_and_tokens_are_added_and_removed(browser, server):
    with visit(browser, server.url, server.token) as page:
        page.on("dialog", lambda question: question.accept())
        page.goto("/settings/rules")
        page.get_by_label("Kernel", exact=True).fill("tiled-*")
        page.get_by_label("Least effect").fill("7.5")
        page.get_by_role("button", name="Add rule").click()
        expect(page.get_by_role("row", name="kernel tiled-*")).to_contain_text("7.50%")
        page.get_by_role("button", name="Delete").click()
        expect(page.get_by_text("No rules.")).to_be_visible()

        page.get_by_role("link", name="Schedules").click()
        page.get_by_label("Suite").select_option("tiling")
        page.get_by_label("Name").fill("nightly")
        page.get_by_role("button", name="Add schedule").click()
        page.get_by_role("button", name="Pause").click()
        expect(page.get_by_role("row", name="nightly tiling")).to_contain_text("paused")

        page.get_by_role("link", name="Tokens").click()
        page.get_by_label("Role").select_option("compare")
        page.get_by_label("Name").fill("ci")
        page.get_by_role("button", name="Create token").click()
        as_ci = server.http(page.locator(".command pre").text_content())
        assert as_ci.get("/session").json()["compare_only"]
        page.get_by_role("button", name="Revoke").click()
        expect(page.get_by_text("revoked")).to_be_visible()
        assert as_ci.get("/series").status_code == 401


def test_a_file_is_previewed_before_it_is_imported(browser, server):
    upload = {"name": "times.csv", "mimeType": "text/csv", "buffer": b"kernel,time_us\nmine,12.5\n"}
    with visit(browser, server.url, server.token) as page:
        page.goto("/settings/import")
        page.get_by_label("File", exact=True).set_input_files(upload)
        page.get_by_label("Testbed").fill("lab")
        page.get_by_role("button", name="Preview").click()
        expect(page.get_by_label("The first results")).to_contain_text("12.5 µs")
        assert items(server, "/series") == []

        page.get_by_label("Unit of time_us").fill("ns")
        page.get_by_role("button", name="Import").click(delay=50)
        page.get_by_role("link", name="See the series").click()
        expect(page.locator(".tile")).to_contain_text("12.5 ns")


def test_a_column_in_doubt_is_settled_in_the_preview_and_the_import_undone(browser, server):
    upload = {"name": "steps.csv", "mimeType": "text/csv", "buffer": b"kernel,step_s\nmine,12.5\n"}
    with visit(browser, server.url, server.token) as page:
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto("/settings/import")
        page.get_by_label("Testbed").fill("lab")
        page.get_by_label("File", exact=True).set_input_files(upload)
        expect(page.get_by_text("may be a time or a rate")).to_be_visible()
        page.get_by_label("Role of step_s").select_option("value")
        expect(page.get_by_label("The first results")).to_contain_text("12.5 s")
        page.get_by_label("Unit of step_s").fill("steps/s")
        page.keyboard.press("Enter")
        expect(page.get_by_label("The first results")).to_contain_text("12.5 steps/s")

        page.get_by_label("Save this mapping").check()
        page.get_by_role("button", name="Import").click()
        expect(page.get_by_label("Saved mappings")).to_contain_text("step_s: value in steps/s")
        assert [series["direction"] for series in items(server, "/series")] == ["higher"]
        page.get_by_role("button", name="Undo").click()
        expect(page.get_by_text("Each import is listed here")).to_be_visible()
        assert items(server, "/series") == []


def test_where_reading_needs_a_token_a_link_opens_its_page_after_signing_in(browser, server):
    behind_proxy = {"X-Forwarded-For": "192.0.2.1"}
    with visit(browser, server.url, extra_http_headers=behind_proxy) as page:
        page.goto("/jobs/new")
        page.get_by_label("Token").fill("wrong")
        page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_role("alert")).to_be_visible()
        allow_errors(page, "status of 401")

        page.get_by_label("Token").fill(server.new_token("read"))
        page.get_by_role("button", name="Sign in").click()

        expect(page.get_by_text("with a submit token to submit a job")).to_be_visible()
        assert page.evaluate("[localStorage.length, document.cookie]") == [0, ""]
        page.get_by_role("button", name="Sign out").click()
        expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_a_page_says_so_when_the_server_is_away_and_recovers(browser, server):
    with visit(browser, server.url, server.token) as page:
        page.goto("/jobs")
        expect(page.get_by_text("No jobs yet")).to_be_visible()
        server.stop()
        page.get_by_role("button", name="Failed").click()
        expect(page.get_by_role("alert")).to_contain_text("The server cannot be reached")

        server.start()

        expect(page.get_by_text("No failed jobs")).to_be_visible()
        allow_errors(page, "net::ERR_")


def test_a_schedule_and_a_rule_are_edited_and_labels_stay_together(browser, server):
    with visit(browser, server.url, server.token) as page:
        page.goto("/settings/schedules")
        page.get_by_label("Name").fill("nightly")
        page.get_by_label("Suite").select_option("quick")
        page.get_by_label("Testbeds").fill("backend=cuda,host=vm\norin")
        page.get_by_role("button", name="Add schedule").click()
        page.get_by_role("link", name="Edit").click()
        expect(page.get_by_label("Name")).to_have_value("nightly")
        page.get_by_label("Cron line").fill("5 4 * * *")
        page.get_by_label("Suite").select_option("tiling")
        page.get_by_role("button", name="Save schedule").click()
        expect(page.get_by_role("row", name="nightly")).to_contain_text("5 4 * * *")

        server.api.post("/rules", json={"kernel": "a*", "least_effect": 0.05}).raise_for_status()
        page.goto("/settings/rules?edit=1")
        expect(page.get_by_label("Least effect")).to_have_value("5")
        page.get_by_label("Least effect").fill("7")
        page.get_by_role("button", name="Save rule").click()
        expect(page.get_by_role("row", name="kernel a*")).to_contain_text("7.00%")

        # Answered here, so that the server follows nothing.
        page.route("**/api/v1/repositories", lambda route: route.fulfill(json={"items": []}))
        page.get_by_role("link", name="Repositories").click()
        page.get_by_label("Git URL").fill("solver.git")
        page.get_by_label("Testbeds").fill("backend=cuda,host=vm")
        with page.expect_request(lambda request: request.method == "POST") as sent:
            page.get_by_role("button", name="Follow").click()
        assert sent.value.post_data_json["testbeds"] == ["backend=cuda,host=vm"]

    (schedule,) = server.api.get("/schedules").json()["items"]
    assert (schedule["suite"], schedule["testbeds"]) == ("tiling", ["backend=cuda,host=vm", "orin"])


def test_a_main_branch_is_cleared_and_a_refusal_is_in_the_forms_words(browser, server):
    server.api.patch("/projects/default", json={"main_branch": "trunk"}).raise_for_status()
    with visit(browser, server.url, server.token) as page:
        allow_errors(page, "status of 422")
        page.goto("/settings/projects")
        save = page.get_by_role("button", name="Save")
        page.get_by_label("Commit URL").fill("https://git.example.com/commit")
        save.click()
        expect(page.get_by_role("alert")).to_contain_text("Commit URL: must start with http")
        page.get_by_label("Commit URL").clear()
        page.get_by_label("Main branch").fill("x" * 201)
        save.click()
        expect(page.get_by_role("alert")).to_have_text(
            "Main branch: must have at most 200 characters"
        )

        page.get_by_label("Main branch").clear()
        save.click()
        expect(page.get_by_text("Saved.")).to_be_visible()

    assert server.api.get("/projects").json()["items"][0]["main_branch"] is None
