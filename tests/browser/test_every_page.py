"""What holds on every page, with markup and a 500-character name among the data."""

import pytest

from tests.browser.scenery import LONG_NAME, TESTBED
from tests.support.browser import (
    DESK,
    PHONE,
    cut_off_tables,
    overflow_px,
    serious_violations,
    settle,
    visit,
)

SETTINGS = ("channels", "rules", "repositories", "schedules", "projects", "tokens", "import")


def paths(scene):
    mine, long = scene.mine, scene.long
    return [
        "/",
        "/?project=other",
        "/matrix?by=share",
        "/matrix?project=other",
        "/series",
        f"/series/{mine.series}",
        f"/series/{long.series}?table=history-{long.series}",
        f"/results/{mine.results[-1]}",
        f"/results/{mine.results[-1]}?beside={mine.results[0]}",
        f"/results/{long.results[-1]}",
        "/runs/1",
        "/operations?name=gemv",
        "/regressions",
        f"/regressions/{mine.regression}",
        f"/regressions/{long.regression}",
        "/compare?base=run:1&head=main&project=default&unchanged=shown",
        "/jobs",
        "/jobs/1",
        "/jobs/new",
        "/testbeds",
        f"/testbeds?name={TESTBED}",
        *(f"/settings/{tab}" for tab in SETTINGS),
        "/sign-in",
        "/no-such-page",
    ]


@pytest.mark.parametrize(
    ("viewport", "theme"), [(DESK, "light"), (PHONE, "dark")], ids=["desk", "phone"]
)
def test_each_page_is_accessible_and_fits_the_screen(browser, scene, viewport, theme):
    assert len(LONG_NAME) >= 500
    faults = {}
    server = scene.server
    with visit(browser, server.url, server.token, viewport=viewport, color_scheme=theme) as page:
        page.goto("/testbeds")
        for path in paths(scene):
            page.evaluate("path => history.pushState(null, '', path)", path)
            settle(page)
            faults[path] = (
                serious_violations(page)
                or (viewport is PHONE and cut_off_tables(page))
                or overflow_px(page)
                or page.locator("main img").count()
            )

    assert [f"{path}: {fault}" for path, fault in faults.items() if fault] == []
