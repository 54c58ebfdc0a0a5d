"""Muting, regrouping, series that went quiet, deliveries and the digest."""

import re
from datetime import datetime, timedelta

from playwright.sync_api import expect
from sqlmodel import update

from kernelwatch_app.regressions.tables import BeliefRow
from tests.results.weeks import days_ago, kernels, post_days, summary
from tests.support.browser import panel, visit
from tests.support.programs import wait_until
from tests.support.receivers import HttpReceiver, SmtpReceiver
from tests.support.stand_in import items


def two_slow_down(server):
    def values(age):
        level = (2 if age <= 5 else 1) * (1 + age % 3 / 1000)
        return {"a": level, "b": {"value": level, "operation": "sort"}}

    post_days(server, values, days=18)
    wait_until(lambda: not any(server.api.get("/detection").json().values()), "detection")


def test_a_regression_is_split_merged_again_and_shown_as_muted_by_a_rule(browser, server):
    two_slow_down(server)
    (regression,) = items(server, "/regressions")
    with visit(browser, server.url, server.token) as page:
        page.goto(f"/regressions/{regression['id']}")
        page.get_by_text("Split or merge").click()
        page.get_by_label("sort (1 change)").check()
        page.get_by_role("button", name="Split off").click()
        expect(page.get_by_text(f"Regression {regression['id'] + 1} in")).to_be_visible()
        page.get_by_text("Split or merge").click()
        page.get_by_label("Merge into").select_option(str(regression["id"]))
        page.get_by_role("button", name="Merge", exact=True).click()
        expect(page.get_by_role("heading", name="2 changes")).to_be_visible()

        page.goto("/settings/rules")
        for kernel, matched in (("typo", "no series"), ("?", "2 series")):
            page.get_by_label("Kernel", exact=True).fill(kernel)
            page.get_by_label("Mute until").fill("2999-01-01T00:00")
            page.get_by_role("button", name="Add rule").click()
            expect(page.get_by_role("row", name=f"kernel {kernel}")).to_contain_text(matched)
        wait_until(lambda: items(server, "/regressions")[0]["changes"][0]["muted"], "the mute")
        page.goto("/regressions")
        expect(page.locator(".regression .badge").last).to_have_text("muted")
        expect(page.locator(".top .count")).to_have_count(0)


def test_a_kernel_that_stopped_reporting_is_on_the_first_page_until_it_is_let_go(browser, server):
    post_days(server, lambda age: {"mine": 1} | ({"stopped": 1} if age >= 5 else {}), days=18)
    assert kernels(summary(server)["quiet"]) == ["stopped"]
    wait_until(lambda: not any(server.api.get("/detection").json().values()), "detection")
    # As if the runs had arrived day by day: one that is posted late is never waited for.
    last = datetime.fromisoformat(days_ago(5))
    with server.database.writing() as session:
        stopped = update(BeliefRow).filter_by(series_id=2)
        session.exec(stopped.values(measured_at=last, overdue_at=last + timedelta(days=2.5)))
    with visit(browser, server.url, server.token) as page:
        page.goto("/")
        expect(panel(page, "Needs attention")).to_contain_text(
            re.compile("stopped.*quiet.*5 d ago")
        )
        page.get_by_role("link", name="Triage").click()
        page.get_by_role("button", name="Stop expecting it").click()
        expect(panel(page, "Gone quiet")).to_have_count(0)
        page.get_by_role("link", name="Overview").click()
        expect(page.get_by_text("no kernel fails or is quiet")).to_be_visible()


def test_a_digest_is_asked_for_sent_once_and_tried_again_at_once(browser, server):
    two_slow_down(server)
    with (
        HttpReceiver((503, {"Retry-After": "3000"})) as hook,
        visit(browser, server.url, server.token) as page,
    ):
        page.goto("/settings/channels")
        page.get_by_label("Name").fill("team")
        page.get_by_label("URL").fill(hook.url)
        page.get_by_label("A digest each Monday").check()
        page.get_by_role("button", name="Add channel").click()
        row = page.get_by_role("row", name="slower overall")
        expect(row).to_contain_text("503")
        row.get_by_role("button", name="Try now").click()
        expect(row).to_contain_text("delivered")

        server.api.patch("/channels/1", json={"name": "renamed"}).raise_for_status()
        (digest,) = hook.alerts("project.digest")
        assert digest["summary"]["slower"] == 2
        assert "Got slower" in digest["message"]
    assert [each["event"] for each in items(server, "/deliveries")] == ["project.digest"]


def test_a_mail_that_fails_says_why(browser, server):
    with SmtpReceiver(refusals=1) as mail, visit(browser, server.url, server.token) as page:
        url = f"mailto://127.0.0.1:{mail.port}?from=a@example.com&to=b@example.com"
        server.api.post("/channels", json={"name": "mail", "url": url}).raise_for_status()
        page.goto("/settings/channels")
        page.get_by_role("button", name="Send a test").click()
        expect(page.get_by_role("row", name="A test from")).to_contain_text(
            re.compile(r"\b4[0-9]{2}\b")
        )
