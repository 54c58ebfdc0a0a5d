"""Channels and the outbox, against real HTTP and SMTP servers."""

import io
import logging
from pathlib import Path

import pytest

from tests.alerts.watching import add_channel, events, post_history, regressions, stepped
from tests.support.programs import free_port, wait_until
from tests.support.receivers import HttpReceiver, SmtpReceiver
from tests.support.runs import get

SECRET = "hunter2hunter2"


def log_of(server, channel):
    return get(server, "/deliveries", channel_id=channel["id"])["items"]


def send_test(server, channel):
    return server.api.post(f"/channels/{channel['id']}/test").raise_for_status().json()


def break_a_kernel(server, kernel="mine", **run):
    post_history(server, {kernel: [1.0, None]}, **run)


def mail_url(mail):
    return f"mailto://127.0.0.1:{mail.port}?from=kernelwatch@example.com&to=team@example.com"


def test_the_documented_check_accepts_a_webhook_and_rejects_a_forgery(app, hook):
    page, names = Path(__file__).parents[2] / "docs" / "webhooks.md", {}
    exec(page.read_text().partition("```python")[2].partition("```")[0], names)
    given = add_channel(app, hook.url, secret=SECRET)
    assert given["signing_secret"] is None
    for channel, secret in ((hook.channel, hook.channel["signing_secret"]), (given, SECRET)):
        assert send_test(app, channel)["state"] == "delivered"
        _, headers, body, *_ = hook.requests[-1]
        assert names["is_genuine"](secret, headers, body)
        assert not names["is_genuine"](secret, headers, body + b" ")
        assert not names["is_genuine"]("another secret", headers, body)


def test_http_and_smtp_get_one_alert_through_failures_and_a_restart(database_url, start_server):
    server, mail = start_server(database_url=database_url), SmtpReceiver(refusals=1)
    server.project = "default"
    with HttpReceiver(status=503) as hook, mail:
        channels = [add_channel(server, url) for url in (hook.url, mail_url(mail))]
        post_history(server, stepped())
        wait_until(lambda: all(any(d["error"] for d in log_of(server, each)) for each in channels))
        server.stop()
        hook.status = 204
        server.start()
        for channel in channels:
            wait_until(lambda of=channel: log_of(server, of)[0]["state"] == "delivered")

        assert hook.events() == ["regression.opened"]
        assert len(hook.requests) > 1
        assert len({(each.headers["webhook-id"], each.body) for each in hook.requests}) == 1
        (message,) = mail.messages
        assert message["subject"] == hook.alerts()[0]["title"]
        assert hook.alerts()[0]["url"] in message.get_body(["plain"]).get_content()
        assert message["x-kernelwatch-delivery"] == log_of(server, channels[1])[0]["message_id"]


@pytest.mark.parametrize("scheme", ["http", "json"])
def test_retry_after_holds_back_every_delivery_to_that_channel(app, hook, scheme):
    url = hook.url.replace("http", scheme)
    app.api.patch(f"/channels/{hook.channel['id']}", json={"url": url}).raise_for_status()
    hook.replies = [(429, {"Retry-After": "3"})]
    break_a_kernel(app, "a")
    wait_until(lambda: any(each["error"] for each in log_of(app, hook.channel)))
    break_a_kernel(app, "b", first=5)
    wait_until(lambda: len(hook.alerts()) == 2)
    assert hook.requests[1].at - hook.requests[0].at >= 3


def test_a_regression_is_not_closed_before_it_is_opened(app, hook):
    hook.replies = [(500, {})]
    break_a_kernel(app)
    regressions(app)
    post_history(app, [1.0], first=2)
    assert events(app, hook) == ["regression.opened", "regression.closed"]


def test_a_channel_that_hangs_delays_no_other(app, hook):
    hook.answering.clear()
    with HttpReceiver() as other:
        add_channel(app, other.url)
        break_a_kernel(app)
        wait_until(lambda: other.requests and hook.requests)
        (stuck,) = log_of(app, hook.channel)
        assert (stuck["state"], stuck["last_attempt_at"]) == ("pending", None)


def test_a_failed_delivery_can_be_retried_under_its_id(app, hook):
    hook.replies = [(410, {})]
    break_a_kernel(app)
    assert events(app, hook) == []
    (failed,) = log_of(app, hook.channel)
    assert (failed["state"], failed["error"]) == ("failed", "HTTP 410 Gone")
    app.api.post(f"/deliveries/{failed['id']}/retry").raise_for_status()
    assert events(app, hook) == ["regression.opened"]
    assert hook.alerts()[0]["id"] == failed["message_id"]


@pytest.mark.parametrize("url", ["http://{}", "json://{}?redirect=yes"])
def test_redirects_are_not_followed(app, url):
    with HttpReceiver() as elsewhere, HttpReceiver((307, {"Location": elsewhere.url})) as first:
        channel = add_channel(app, url.format(first.url.removeprefix("http://")))
        assert send_test(app, channel)["state"] == "failed"
        assert (len(first.requests), elsewhere.requests) == (1, [])


def test_filters_choose_by_project_testbed_and_size(app, hook):
    filters = {
        "small": {"least_effect": 0.1, "testbeds": ["h100-*"]},
        "large": {"least_effect": 0.5},
        "orin": {"testbeds": ["orin"]},
        "theirs": {"projects": ["theirs"]},
        "off": {"enabled": False},
    }
    for name, chosen in filters.items():
        add_channel(app, f"{hook.url}/{name}", **chosen)

    def paths_are(*names):
        regressions(app)
        wait_until(lambda: len(hook.requests) >= len(names))
        return sorted(each.path.rpartition("/")[2] for each in hook.requests) == sorted(names)

    post_history(app, stepped(), testbed="h100-a")
    assert paths_are("hook", "small")
    post_history(app, stepped(), testbed="orin")
    assert paths_are("hook", "small", "orin")


@pytest.fixture
def server_log(caplog):
    """What reaches the root logger. pytest's own capture also listens below it."""
    caplog.set_level(logging.DEBUG)
    handler = logging.StreamHandler(io.StringIO())
    logging.root.addHandler(handler)
    yield handler.stream
    logging.root.removeHandler(handler)


def test_secrets_appear_in_no_reply_and_no_log(app, server_log):
    with HttpReceiver(status=500) as hook:
        place = hook.url.removeprefix("http://")
        urls = [
            f"http://me:{SECRET}@{place}/{SECRET}?key={SECRET}",
            f"json://me:{SECRET}@{place}/{SECRET}",
            f"json://127.0.0.1:{free_port()}/{SECRET}",
            f"https://{place}/{SECRET}",
            f"jsons://{place}/{SECRET}?+Key={SECRET}",
            f"mailto://me:{SECRET}@127.0.0.1:{free_port()}?from=a@example.com&to=b@example.com",
        ]
        shown = [add_channel(app, url, secret=SECRET) for url in urls]
        shown += [send_test(app, channel) for channel in shown]
        assert [bool(each["error"]) for each in shown[len(urls) :]] == [True] * len(urls)
        assert hook.requests[0].headers["authorization"].startswith("Basic ")
    for url in (f"nonsense://{SECRET}", f"http://{SECRET}:port", SECRET, f"{SECRET}\x00"):
        refusal = app.api.post("/channels", json={"name": "bad", "url": url})
        assert (refusal.status_code, refusal.json()["field"]) == (422, "url")
        shown.append(refusal.text)
    shown += [get(app, "/channels"), get(app, "/deliveries"), server_log.getvalue()]
    assert "failed: HTTP 500" in server_log.getvalue()
    assert [line for each in shown for line in str(each).splitlines() if SECRET in line] == []


def test_a_failure_in_apprise_says_why_though_its_logger_is_silenced(app):
    logging.getLogger("apprise").setLevel(logging.CRITICAL)
    with HttpReceiver(status=401) as hook:
        channel = add_channel(app, hook.url.replace("http", "json"))
        assert "401" in send_test(app, channel)["error"]


def test_only_an_admin_manages_channels(app, hook):
    submitter = app.http(app.new_token("submit"))
    assert submitter.post("/channels", json={"name": "a", "url": hook.url}).status_code == 403
    assert submitter.get("/channels").status_code == 403


def test_with_deliveries_off_nothing_leaves_the_server(start_server):
    server = start_server(deliveries=False)
    server.project = "default"
    with HttpReceiver() as hook:
        channel = add_channel(server, hook.url)
        break_a_kernel(server)
        regressions(server)
        assert "KERNELWATCH_DELIVERIES" in send_test(server, channel)["error"]
        assert [each["attempts"] for each in log_of(server, channel)] == [1, 0]
        assert hook.requests == []
