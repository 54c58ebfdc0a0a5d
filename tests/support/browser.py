"""The built dashboard, in the Chromium that is on PATH."""

from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from kernelwatch_app.dashboard.site import BUILT_FOLDER
from tests.support.programs import missing, require_program

AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"
DESK, PHONE = {"width": 1440, "height": 900}, {"width": 390, "height": 844}
PATIENCE_MS = 60_000
# The milder rules would only take time, since what they find is passed over.
_RUN_AXE = """axe.run({
    resultTypes: ["violations"],
    preload: false,
    rules: Object.fromEntries(
        axe._audit.rules
            .filter(({ impact }) => impact === "minor" || impact === "moderate")
            .map(({ id }) => [id, { enabled: false }]),
    ),
})"""

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium():
    program = require_program("chromium", "chromium-browser", "google-chrome")
    if not (BUILT_FOLDER / "index.html").exists():
        missing("the built dashboard (`make ui`)")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--no-proxy-server"])


@contextmanager
def visit(browser, url, token=None, **options):
    """A page that may log no error, and ask nothing of another host."""
    with browser.new_context(base_url=url, **{"viewport": DESK, **options}) as context:
        context.set_default_timeout(PATIENCE_MS)
        if token:
            assert context.request.post("/api/v1/session", data={"token": token}).ok
        page = context.new_page()
        complaints, page.allowed_errors = [], []
        own = (f"{url}/", f"blob:{url}/")
        page.on("console", lambda line: line.type == "error" and complaints.append(line.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on("request", lambda sent: sent.url.startswith(own) or complaints.append(sent.url))
        yield page
        unexpected = [line for line in complaints if not any(map(line.count, page.allowed_errors))]
        assert not unexpected, unexpected


def allow_errors(page, text):
    """Chromium logs each failed request as an error. Those with `text` are this test's doing."""
    page.allowed_errors.append(text)


def panel(page, title):
    return page.locator("section").filter(has=page.get_by_role("heading", name=title, exact=True))


def cut_off_tables(page):
    """Those that would have to be scrolled sideways. A matrix is meant to be."""
    return page.locator(".scroll:not(:has(.matrix))").evaluate_all(
        "all => all.filter(box => box.scrollWidth > box.clientWidth).map(box => box.ariaLabel)"
    )


def settle(page):
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    expect(page.locator(".skeleton")).to_have_count(0)


def serious_violations(page):
    if not AXE.exists():
        missing("axe-core (`make ui`)")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    found = page.evaluate(_RUN_AXE)["violations"]
    return [
        (each["id"], [node["html"][:200] for node in each["nodes"][:3]])
        for each in found
        if each["impact"] in ("serious", "critical")
    ]


def overflow_px(page):
    return page.evaluate(
        "document.documentElement.scrollWidth - document.documentElement.clientWidth"
    )


def expect_step_on_chart(page, series_id, slower_commit):
    """From its tile, the series' chart shows one step, and its regression names the commit."""
    page.goto("/series")
    page.locator(f'a.tile[href="/series/{series_id}"]').click()
    expect(page.get_by_role("img", name="History chart with 1 detected change")).to_be_visible()
    step = page.get_by_role("row").filter(has_text="Slower:")
    expect(step).to_contain_text(slower_commit)
    step.get_by_role("link", name="Regression").click()
    expect(page.get_by_role("link", name=slower_commit)).to_be_visible()
