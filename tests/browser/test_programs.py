"""A traced program's pages, from runs that were recorded on an H100."""

from playwright.sync_api import expect

from tests.alerts.watching import regressions
from tests.programs.recordings import RUNS, Replay
from tests.support.browser import overflow_px, serious_violations, visit


def test_a_slower_step_leads_from_its_regression_to_its_kernels(browser, start_server):
    server = start_server(lease_seconds=3600)
    server.project, replay = "default", Replay(server)
    for run in RUNS["unchanged"][1:7]:
        replay.measure(run, again=run)
    replay.measure(*RUNS["retuned"])
    (regression,) = regressions(server)

    with visit(browser, server.url, server.token) as page:
        page.goto(f"/regressions/{regression['id']}")
        expect(page.get_by_text("BLOCK 1024 to 256")).to_be_visible()
        expect(page.get_by_role("region", name="Kernels that changed")).to_contain_text(
            "sgd_update"
        )

        page.get_by_role("link", name="Side by side").click()
        expect(page.get_by_text("BLOCK 1024 to 256")).to_be_visible()
        page.goto(page.url.partition("?")[0])
        expect(page.get_by_role("region", name="Functions")).to_contain_text("sgd_update")

        page.get_by_role("link", name="All kernels").click()
        expect(page.get_by_role("region", name="Kernels").get_by_role("link")).to_have_count(28)
        assert (serious_violations(page), overflow_px(page)) == ([], 0)

        page.get_by_role("link", name="History", exact=True).click()
        expect(page.get_by_label("GPU time by kernel").locator("rect")).to_have_count(7 * 9)
        assert (serious_violations(page), overflow_px(page)) == ([], 0)
