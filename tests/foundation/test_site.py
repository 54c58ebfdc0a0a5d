import re

import pytest

from kernelwatch_app import factory


@pytest.fixture
def built(tmp_path, monkeypatch):
    monkeypatch.setattr(factory, "BUILT_FOLDER", tmp_path / "static")
    return tmp_path / "static"


def test_the_dashboard_says_when_it_is_not_built_and_is_served_once_it_is(built, server):
    def fetch(path):
        return server.http().get(server.url + path)

    assert "is not built" in fetch("/").text
    (built / "assets").mkdir(parents=True)
    (built / "index.html").write_text("the dashboard")
    (built / "assets" / "app-1a2b.js").write_text("run();" * 1000)
    (built.parent / "private.txt").write_text("private")

    for path in ("/", "/series/7", "/assets/%2e%2e/%2e%2e/private.txt", f"/{'x' * 5000}"):
        assert fetch(path).text == "the dashboard", path[:50]
    assert "default-src 'self'" in fetch("/").headers["Content-Security-Policy"]
    assert fetch("/").headers["Cache-Control"] == "no-cache"
    script = fetch("/assets/app-1a2b.js")
    assert script.headers["Content-Encoding"] == "gzip"
    assert "immutable" in script.headers["Cache-Control"]
    for path in ("/assets/gone.js", "/api/v1/nothing", "/%00"):
        assert fetch(path).json()["status"] == 404, path


def test_the_api_reference_needs_no_other_host(server):
    page = server.http().get(f"{server.url}/docs").text
    needed = [path for path in re.findall(r'(?:src|href)="([^"]+)"', page) if path != "data:,"]

    assert len(needed) == 3
    for path in needed:
        assert (
            "html"
            not in server.api.get(f"{server.url}/{path}").raise_for_status().headers["content-type"]
        )
    assert "/api/v1/runs" in server.http().get(f"{server.url}/openapi.json").json()["paths"]
