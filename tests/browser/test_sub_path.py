"""The dashboard behind nginx, under a sub-path."""

from playwright.sync_api import expect

from tests.support.browser import settle, visit
from tests.support.nginx import Nginx
from tests.support.runs import all_series, post


def test_pages_links_and_requests_stay_under_the_sub_path(browser, start_server, tmp_path):
    with Nginx(tmp_path, "/perf") as proxy:
        server = start_server(public_url=proxy.url)
        proxy.start(server)
        post(server, 1.0)
        series_url = f"{proxy.url}/series/{all_series(server)[0]['id']}"
        with visit(browser, proxy.url, ignore_https_errors=True) as page:
            page.goto(series_url)
            page.get_by_label("Token").fill(server.token)
            page.get_by_role("button", name="Sign in").click()
            expect(page.get_by_role("heading", level=1)).to_contain_text("mine")

            links = []
            for path in ("/", "/series"):
                page.goto(proxy.url + path)
                settle(page)
                links += page.eval_on_selector_all("a[href]", "all => all.map(each => each.href)")
            assert series_url in links
            assert [link for link in links if not link.startswith(proxy.url)] == []

            page.goto(f"{proxy.url}/docs")
            expect(page.get_by_text("/api/v1/runs").first).to_be_visible()
