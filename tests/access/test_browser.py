import pytest

from kernelwatch_app.access import local_tokens
from kernelwatch_app.access.origins import reading_is_open
from kernelwatch_app.foundation.settings import Settings

FROM_THE_PAGE = {"X-Requested-With": "kernelwatch"}


def write(browser, **headers):
    return browser.post("/runs", json={"testbed": "bench"}, headers=headers).status_code


def link_code(server):
    return local_tokens.sign_in_link(server.token, server.url).partition("#token=")[2]


def test_the_link_signs_in_with_a_cookie_that_only_our_own_page_can_write_with(server):
    browser = server.http()
    reply = browser.post("/session", json={"token": link_code(server)})

    cookie = reply.headers["set-cookie"].lower()
    assert "httponly" in cookie
    assert "samesite=strict" in cookie
    assert server.token not in cookie + link_code(server)
    assert write(browser, **FROM_THE_PAGE, Origin=server.url) == 201
    assert write(browser) == 403
    assert write(browser, **FROM_THE_PAGE, Origin="http://127.0.0.1:1") == 403
    assert write(browser, **FROM_THE_PAGE, **{"Sec-Fetch-Site": "same-site"}) == 403


def test_a_link_expires_and_is_no_token(server, monkeypatch):
    assert server.http(link_code(server)).get("/tokens").status_code == 401
    monkeypatch.setattr(local_tokens, "LINK_LIFE_S", -1)
    expired = link_code(server)

    for code in (expired, expired.replace("link.", "link.9"), "link.x.y"):
        assert server.http().post("/session", json={"token": code}).status_code == 401


def test_signing_out_or_revoking_ends_the_cookie_on_the_server(server):
    token = server.api.post("/tokens", json={"name": "laptop", "role": "submit"}).json()
    leaving, staying, thief = server.http(), server.http(), server.http()
    for browser in (leaving, staying):
        browser.post("/session", json={"token": token["token"]}).raise_for_status()
    thief.cookies.update(leaving.cookies)
    assert write(thief, **FROM_THE_PAGE) == 201

    leaving.delete("/session").raise_for_status()
    assert (write(thief, **FROM_THE_PAGE), write(staying, **FROM_THE_PAGE)) == (401, 201)

    server.api.delete(f"/tokens/{token['id']}").raise_for_status()
    assert write(staying, **FROM_THE_PAGE) == 401


@pytest.mark.parametrize(
    ("settings", "headers", "is_open"),
    [
        ({}, {"host": "localhost:8000"}, True),
        ({"host": "::1"}, {"host": "[::1]:8000"}, True),
        ({}, {"host": "rebound.example:8000"}, False),
        ({}, {"host": "127.0.0.1.example"}, False),
        ({}, {"host": "[broken"}, False),
        ({}, {}, False),
        ({}, {"host": "localhost", "x-forwarded-for": "192.0.2.1"}, False),
        ({}, {"host": "localhost", "forwarded": "for=192.0.2.1"}, False),
        ({"host": "0.0.0.0"}, {"host": "localhost"}, False),
        ({"host": "0.0.0.0", "public_read": True}, {"host": "perf.example"}, True),
    ],
)
def test_reading_is_open_only_on_plain_loopback_or_by_choice(settings, headers, is_open):
    assert reading_is_open(Settings(**settings), headers) is is_open


def test_the_host_header_is_checked(start_server):
    server = start_server(allowed_hosts="perf.example", banner="For the team")
    visitor = server.http()

    def status(host, session):
        return session.get("/runs", headers={"Host": host}).status_code

    assert [status("localhost", visitor), status("perf.example", visitor)] == [200, 401]
    assert [status("perf.example", server.api), status("other.example", server.api)] == [200, 400]
    assert visitor.get("/session").json()["banner"] == "For the team"
    outsider = visitor.get("/session", headers={"Host": "perf.example"}).json()
    assert (outsider["role"], outsider["banner"]) == (None, None)
