"""Submitting a job and watching it."""

import json
import os
import re
import shlex
import subprocess

from playwright.sync_api import expect

from tests.support.browser import allow_errors, serious_violations, visit
from tests.support.commands import Serve, run_command
from tests.support.programs import require_program
from tests.support.stand_in import StandIn


def test_a_newcomer_follows_the_printed_link_and_measures_with_one_click(browser, tmp_path):
    with Serve(tmp_path, "--cpu") as served, visit(browser, served.url) as page:
        page.goto(served.wait_for_log(r"Sign in +(\S+)")[1])
        expect(page.get_by_role("button", name="Sign out")).to_be_visible()
        assert "token" not in page.url
        page.get_by_role("button", name="Run a first benchmark").click()

        results = page.get_by_role("region", name="Results")
        expect(results.get_by_role("link", name="tuned")).to_have_count(2, timeout=180_000)
        results.get_by_role("link", name="tuned").first.click()
        expect(page.get_by_role("heading", name="Samples")).to_be_visible()
        _, *arguments = shlex.split(page.locator(".command pre").text_content())
        again = json.loads(run_command(*arguments, "--json").stdout)["results"]
        assert {(each["kernel"], each["status"]) for each in again} == {
            ("tuned", "ok"),
            ("numpy", "ok"),
        }
        page.get_by_role("button", name="Run again").click()
        expect(results.get_by_role("link")).to_have_count(2, timeout=180_000)
        page.get_by_role("link", name="Overview").click()
        page.get_by_role("link", name="Tiles").click()
        expect(page.locator(".tile", has_text="tuned").first).to_contain_text(
            "\N{MULTIPLICATION SIGN} numpy"
        )
        expect(page.locator(".tile", has_text="tuned").first).to_contain_text("CPU")


def test_a_job_shows_its_queue_place_progress_log_and_failure_as_they_happen(browser, server):
    with visit(browser, server.url, server.token) as page:
        page.goto("/jobs/new?operation=gemv")
        page.get_by_label("Shapes").fill("m=64, n=-1")
        page.get_by_role("button", name="Submit job").click()
        expect(page.get_by_role("alert")).to_contain_text("Shapes")
        allow_errors(page, "status of 422")
        page.get_by_label("Shapes").fill("m=64, n=32")
        page.get_by_label("tuned").check()
        page.get_by_role("button", name="Submit job").click()
        expect(page.get_by_text("Next in the queue")).to_be_visible()

        worker = StandIn(server).join()
        assert worker.claim()
        request = worker.assignment["request"]
        assert (request["shapes"], request["kernels"]) == ([{"m": 64, "n": 32}], ["tuned"])
        worker.heartbeat(progress={"done": 1, "total": 4, "current": "tuned"}, log="<b>a line</b>")
        expect(page.get_by_text("1 of 4")).to_be_visible()
        expect(page.get_by_text("<b>a line</b>")).to_be_visible()
        assert serious_violations(page) == []
        worker.report(run=None, error="the card fell off the bus")
        expect(page.get_by_text("the card fell off the bus")).to_be_visible()

        page.get_by_role("button", name="Retry").click()
        expect(page).to_have_url(re.compile("/jobs/2$"))
        assert worker.work() == 2
        expect(page.get_by_role("row", name="tuned")).to_contain_text("1.00 ms")


def test_the_curl_line_submits_the_pasted_kernel_unchanged(browser, server):
    require_program("curl")
    pasted = '// It\'s $HOME, `id` and "µ"\\\n__global__ void gemv() {}\n'
    StandIn(server).join()
    with visit(browser, server.url, server.token) as page:
        page.goto("/jobs/new?target=own")
        page.get_by_label("Source").fill(pasted)
        expect(page.locator(".command pre")).to_contain_text("$HOME")
        line = page.locator(".command pre").text_content()

    variables = {"KERNELWATCH_TOKEN": server.token, "no_proxy": "*"}
    subprocess.run(["sh", "-c", line], env=os.environ | variables, check=True)

    assert server.api.get("/jobs/1/request").json()["sources"] == {"kernel.cu": pasted}
