"""The `https://` URLs that Slack, Discord and Teams give out, turned into Apprise's own."""

import re

from kernelwatch.errors import InvalidInputError
from kernelwatch_app.alerts import apprise_sender, webhook

_SLACK = re.compile(r"hooks\.slack(-gov)?\.com")
_DISCORD = re.compile(r"((ptb|canary)\.)?discord(app)?\.com")
_POWER_AUTOMATE = re.compile(r".+\.(logic\.azure\.\w+|powerplatform\.(com|microsoft\.us))")
_TEAMS_CONNECTOR = re.compile(r".+\.webhook\.office\.com|outlook\.office(365)?\.com")


def delivery_url(url: str, *, signed: bool) -> str:
    """What to store for a URL that was pasted. `signed` says that a secret came with it."""
    if not webhook.is_webhook(url):
        return url
    host = webhook.host_of(url).lower()
    if _SLACK.fullmatch(host):
        return _translated(url, "Slack", "https://hooks.slack.com/services/T.../B.../...")
    if _DISCORD.fullmatch(host):
        plain = re.sub(r"//[^/]+/api(/v\d+)?/", "//discord.com/api/", url, count=1)
        plain = re.sub(r"(?<=[?&])thread_id=", "thread=", plain)
        return _translated(plain, "Discord", "https://discord.com/api/webhooks/ID/TOKEN")
    # A flow need not post to Teams: one that checks a signature wants our own JSON.
    if _POWER_AUTOMATE.fullmatch(host) and "/triggers/manual/" in url and not signed:
        return _translated(url, "Teams", "https://.../triggers/manual/paths/invoke?...&sig=...")
    if _TEAMS_CONNECTOR.fullmatch(host):
        raise InvalidInputError(
            "url",
            "is that of an Office 365 connector, which Microsoft has retired; in the Teams channel,"
            " add a workflow that takes webhook alerts, and give its URL",
        )
    return url


def _translated(url: str, service: str, example: str) -> str:
    try:
        return apprise_sender.apprise_url(url)
    except InvalidInputError:
        raise InvalidInputError("url", f"is not a whole {service} webhook, as {example}") from None
