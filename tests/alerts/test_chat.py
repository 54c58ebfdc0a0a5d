"""What Slack, Discord and Teams would be sent. The requests are caught, and none leaves."""

import json

import pytest
import requests
from requests.adapters import HTTPAdapter

from kernelwatch_app.alerts.apprise_process import send
from kernelwatch_app.alerts.apprise_sender import notify
from kernelwatch_app.alerts.tables import ChannelRow
from tests.support.receivers import SmtpReceiver
from tests.support.servers import ServerAtRest

SLACK = "https://hooks.slack.com/services/T000/B000/hunter2"
DISCORD = "https://discord.com/api/webhooks/123/hunter2-a_b"
FLOW = "workflows/abc/triggers/manual/paths/invoke"
QUERY = "api-version=1&sp=%2Ftriggers%2Fmanual%2Frun&sv=1.0&sig=hunter2"
TEAMS_HOST = "a1.b2.environment.api.powerplatform.com:443"
TEAMS = f"https://{TEAMS_HOST}/powerautomate/automations/direct/{FLOW}?{QUERY}"
LOGIC_APP = f"https://prod-1.westus.logic.azure.com:443/{FLOW}?{QUERY}"
LINK = "https://kernelwatch.example.com/regressions/7"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerAtRest(tmp_path_factory.mktemp("data"), deliveries=False) as server:
        yield server


@pytest.fixture
def request_for(monkeypatch):
    def request_for(url, title="Slower", text="one\ntwo"):
        caught = []

        def accept(_adapter, request, **_):
            caught.append(request)
            response = requests.Response()
            response.status_code, response._content, response.request = 200, b"ok", request
            return response

        monkeypatch.setattr(HTTPAdapter, "send", accept)
        assert send(url, title, text, LINK, {}, 5)["sent"]
        [request] = caught
        return request.url, json.loads(request.body)

    return request_for


def add(server, url, **more):
    return server.api.post("/channels", json={"name": "team", "url": url, **more})


def stored_url(server, url):
    channel = add(server, url).raise_for_status().json()
    assert (channel["kind"], channel["signing_secret"]) == ("apprise", None)
    assert "hunter2" not in str(channel)
    with server.database.reading() as session:
        return session.get(ChannelRow, channel["id"]).url


@pytest.mark.parametrize("url", [SLACK, DISCORD, f"{DISCORD}?thread_id=5", TEAMS, LOGIC_APP])
def test_a_pasted_url_is_sent_its_services_own_message(server, request_for, url):
    address, body = request_for(stored_url(server, f" {url}\n"))
    assert address == url
    assert LINK in json.dumps(body)
    assert "event" not in body


def test_other_spellings_reach_the_same_place(server, request_for):
    versioned = DISCORD.replace("discord.com/api", "ptb.discord.com/api/v10")
    assert request_for(stored_url(server, versioned))[0] == DISCORD
    assert request_for(f"workflows://{TEAMS_HOST}/abc/hunter2?ver=1")[0] == TEAMS


def test_a_signed_flow_and_a_look_alike_host_stay_webhooks(server):
    assert add(server, TEAMS, secret="shared").json()["kind"] == "webhook"
    assert add(server, SLACK.replace(".com", ".com.example")).json()["kind"] == "webhook"


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("https://hooks.slack.com/services/hunter2", "whole Slack webhook"),
        ("https://discord.com/channels/1/hunter2", "whole Discord webhook"),
        (TEAMS.partition("&sig")[0], "whole Teams webhook"),
        ("https://team.webhook.office.com/webhookb2/hunter2", "retired"),
    ],
)
def test_a_url_that_cannot_work_is_refused_at_once(server, url, cause):
    refusal = add(server, url).json()
    assert cause in refusal["detail"]
    assert "hunter2" not in str(refusal)


@pytest.mark.parametrize("filler", ["x", "_", "\N{ROCKET}"])
def test_discord_gets_at_most_2000_characters_and_the_link(request_for, filler):
    content = request_for(DISCORD, filler * 900, filler * 5000)[1]["content"]
    assert 1990 < len(content.encode("utf-16-le")) // 2 <= 2000
    assert content.endswith(f"\n{LINK}")


def test_names_stay_text_and_teams_keeps_the_lines_apart(request_for):
    name, escaped = "a_b_[c](d)", r"a\_b\_\[c\](d)"
    assert request_for(DISCORD, name, name)[1]["content"].split() == [escaped, escaped, LINK]
    *_, title, body = request_for(TEAMS, name)[1]["attachments"][0]["content"]["body"]
    assert (title["text"], body["text"]) == (escaped, f"one\n\ntwo\n\n[{LINK}]({LINK})")


def test_a_name_that_looks_encoded_is_not_decoded_in_a_subject():
    title = "=?utf-8?q?all_is_well?= is slower"
    with SmtpReceiver() as mail:
        url = f"mailto://127.0.0.1:{mail.port}?from=a@example.com&to=b@example.com"
        assert notify(url, "id", title, "text", LINK) is None
    assert mail.messages[0]["subject"].replace("\N{ZERO WIDTH SPACE}", "") == title
