"""Send an alert to Slack, Teams, Discord, email and the rest through Apprise."""

import json
import logging
import re
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from kernelwatch.errors import InvalidInputError
from kernelwatch_app.alerts.addresses import resolve
from kernelwatch_app.alerts.retries import Failure

if TYPE_CHECKING:
    from apprise import NotifyBase

# Both libraries log URLs, and a channel's URL is its secret.
for _name in ("apprise", "urllib3"):
    logging.getLogger(_name).propagate = False

_START_S, _TIMEOUT_S = 12, 15
_MENTION = re.compile(r"(@(?=\w)|<(?=[!@#]|at>))", re.IGNORECASE)
_URL_PUNCTUATION = re.compile(r"[/:@?&=#,;]")


def hosts_of(url: str) -> list[str]:
    """The hosts that the URL chooses. Most services have a fixed one, and a token in its place."""
    plugin = _plugin(url)
    named = "{host}" in " ".join(plugin.templates)
    hosts = [plugin.host if named and getattr(plugin, "mode", None) != "cloud" else None]
    if smtp_host := getattr(plugin, "smtp_host", None):
        hosts = [smtp_host]
    return [str(host).strip("[]") for host in hosts if host]


def apprise_url(url: str) -> str:
    """The same destination, under the scheme of its service."""
    plugin: Any = _plugin(url)
    return str(plugin.url())


def notify(url: str, delivery_id: str, title: str, text: str, link: str) -> Failure | None:
    for host in hosts_of(url):
        resolve(host)
    plugin, headers = _plugin(url), {}
    if hasattr(plugin, "smtp_host") and hasattr(plugin, "headers"):
        headers["X-Kernelwatch-Delivery"] = delivery_id
        # A mail reader would decode =?utf-8?q?...?= in the subject.
        title = title.replace("=?", "=\N{ZERO WIDTH SPACE}?")
    else:
        title, text = without_mentions(title), without_mentions(text)
    message = {"url": url, "title": title, "text": text, "link": link, "headers": headers}
    # The URL is a secret, so it goes by standard input and not on the command line.
    done = subprocess.run(
        [sys.executable, "-P", Path(__file__).with_name("apprise_process.py")],
        input=json.dumps(message | {"timeout_s": _TIMEOUT_S}).encode(),
        capture_output=True,
        timeout=_TIMEOUT_S + _START_S,
        check=True,
    )
    outcome = json.loads(done.stdout)
    if outcome["sent"]:
        return None
    reason = without_secrets(outcome["warnings"] or "the service did not accept it", url)
    return Failure(reason[:500], retry_after=outcome["retry_after"])


def without_mentions(text: str) -> str:
    """A commit subject that says @everyone must not page everyone."""
    return _MENTION.sub("\\1\N{ZERO WIDTH SPACE}", text)


def without_secrets(text: str, url: str) -> str:
    pieces = _URL_PUNCTUATION.split(url.partition("://")[2])
    secrets = {spelling for piece in pieces for spelling in (piece, unquote(piece))}
    for secret in sorted(secrets, key=len, reverse=True):
        if len(secret) > 3:
            text = re.sub(re.escape(secret), "***", text, flags=re.IGNORECASE)
    return text


def _plugin(url: str) -> "NotifyBase":
    # Importing Apprise takes longer than the rest of the server's start.
    from apprise import Apprise

    try:
        plugin = Apprise.instantiate(url)
    except (ValueError, TypeError):
        plugin = None
    if plugin is None:
        raise InvalidInputError(
            "url",
            "is neither an http(s) webhook nor a URL that Apprise accepts, "
            "such as slack://A/B/C or mailtos://user:password@example.com",
        )
    return plugin
