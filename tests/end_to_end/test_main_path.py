"""A job sent over HTTP is measured on the CPU testbed, and a slowdown alerts."""

import pytest

from tests.end_to_end.slowdown import slow_a_kernel_down
from tests.support.browser import chromium, expect_step_on_chart, visit
from tests.support.commands import Serve
from tests.support.python_kernels import MANIFEST, gemv_sources

FAST = gemv_sources()
SLOW = gemv_sources("for _ in range(100):\n    A @ x")


@pytest.fixture(params=["embedded", "postgres-and-redis"])
def served(request, tmp_path):
    settings = {}
    if request.param != "embedded":
        settings["KERNELWATCH_DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        settings["KERNELWATCH_BROKER_URL"] = request.getfixturevalue("redis_server").url
    with Serve(tmp_path, "--cpu", "--allow-host-code", env=settings) as served:
        served.celery = "Celery, on Redis" if settings else "Celery, in memory"
        yield served


def test_a_slower_kernel_opens_one_regression_and_sends_one_signed_webhook(served):
    # The tests that run beside this one really do slow the CPU, and that is not the subject here.
    served.client.request("POST", "/rules", {"least_effect": 5})

    _, _, regression = slow_a_kernel_down(served.client, MANIFEST, FAST, SLOW)

    jobs = [served.client.job(job["id"]) for job in served.client.items("/jobs")]
    assert any(f"woken by {served.celery}" in job.tasks[0].log for job in jobs)
    assert "Traceback" not in served.log()
    with chromium() as browser, visit(browser, served.url) as page:
        series_id = regression["changes"][0]["series"]["id"]
        expect_step_on_chart(page, series_id, regression["range"]["bad"]["subject"])
