"""A job that went wrong is seen as such, and can be mended."""

import os
import re
import subprocess

from playwright.sync_api import expect

from tests.browser.scenery import MANIFEST
from tests.support.browser import PHONE, visit
from tests.support.commands import Serve
from tests.support.programs import require_program
from tests.support.stand_in import StandIn, items, submit

TRACEBACK = "\n".join([*(f"  line {number}" for number in range(12)), "error: expected a ;"])


def test_a_kernel_that_failed_is_not_green_and_is_edited_and_submitted_again(browser, server):
    worker, where = StandIn(server, "a").join(), ["a", "arch=sm_87,host=lab"]
    sources = {"k.cu": '#include "a.cuh"\nbroken', "a.cuh": "// a header"}
    submit(server, {"manifest": MANIFEST, "sources": sources}, project="solver", testbeds=where)
    failed = {"operation": "gemv", "kernel": "mine", "status": "error", "message": TRACEBACK}
    failed |= {"value": None, "unit": "s"}
    worker.work({"testbed": "a", "method": "stand-in", "results": [failed]})
    with visit(browser, server.url, server.token, viewport=PHONE) as page:
        page.goto("/jobs")
        expect(page.get_by_text("1 result failed")).to_be_visible()
        page.get_by_role("link", name="mine").click()
        message = page.locator("pre.message")
        expect(message).to_have_text(TRACEBACK)
        assert message.evaluate("box => box.scrollHeight <= box.clientHeight")
        expect(page.get_by_text("succeeded")).to_have_count(0)

        page.get_by_role("link", name="Edit and submit again").click()
        expect(page.get_by_label("Source")).to_have_value(sources["k.cu"])
        page.get_by_label("Source").fill("mended")
        page.get_by_role("button", name="Submit job").click()
        expect(page).to_have_url(re.compile("/jobs/2$"))

    again = server.api.get("/jobs/2/request").json()
    assert (again["sources"], again["project"]) == (sources | {"k.cu": "mended"}, "solver")
    assert again["testbeds"] == where


def test_the_schedule_of_a_pasted_kernel_is_not_replaced_by_a_later_paste(browser, server):
    for text in ("first", "second"):
        submit(server, {"manifest": MANIFEST, "sources": {"k.cu": text}})
    with visit(browser, server.url, server.token) as page:
        page.goto("/settings/schedules?job=1")
        expect(page.get_by_label("Follow later submissions")).not_to_be_checked()
        page.get_by_label("Name").fill("nightly")
        page.get_by_role("button", name="Add schedule").click()
        page.get_by_role("button", name="Run now").click()
        expect(page).to_have_url(re.compile("/jobs/3$"))

    assert server.api.get("/jobs/3/request").json()["sources"] == {"k.cu": "first"}


def test_the_second_half_of_a_double_click_presses_nothing(browser, server):
    def second_click(name):
        page.get_by_role("button", name=name).dispatch_event("click", {"detail": 2})

    with visit(browser, server.url, server.token) as page:
        page.goto("/jobs/new?operation=gemv")
        page.get_by_role("button", name="Submit job").dblclick()
        page.get_by_role("button", name="Cancel").click()
        second_click("Retry")
        page.get_by_role("link", name="Jobs").click()
        expect(page.get_by_role("row", name="gemv")).to_contain_text("cancelled")

    assert len(items(server, "/jobs")) == 1


def test_of_two_workers_of_one_gpu_only_the_one_with_the_job_is_busy(browser, server):
    first, _ = StandIn(server).join(), StandIn(server).join()
    submit(server)
    assert first.claim()
    with visit(browser, server.url) as page:
        page.goto("/testbeds")
        expect(page.locator("li .badge")).to_have_text(["busy", "idle"])


def test_with_no_gpu_the_example_runs_and_its_curl_line_needs_no_variable(browser, tmp_path):
    require_program("curl")
    with Serve(tmp_path, "--cpu", "--allow-host-code") as served:
        with visit(browser, served.url) as page:
            page.goto("/testbeds")
            expect(page.get_by_text("worker --cpu --allow-host-code")).to_be_visible()
            page.goto("/jobs/new?target=own")
            expect(page.get_by_text("No GPU has joined")).to_be_visible()
            line = page.locator(".command pre").text_content()

        variables = {"KERNELWATCH_DATA": str(served.data), "no_proxy": "*"}
        subprocess.run(["sh", "-c", line], env=os.environ | variables, check=True)

        served.client.wait(1, timeout_s=180)
        assert {each.kernel: each.status for each in served.client.results(1)}["my-gemv"] == "ok"
