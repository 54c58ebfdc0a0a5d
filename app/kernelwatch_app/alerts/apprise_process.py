"""A script that sends one message through Apprise: JSON in, JSON out.

Apprise's plugins call `requests` themselves and report only success or failure. To read a reply's
Retry-After, `requests` has to be wrapped, which must not happen in the server's own process.
"""

import json
import logging
import re
import sys
from typing import Any

from apprise import Apprise, NotifyFormat
from requests.adapters import HTTPAdapter

_CAUSE = "Socket Exception: "
_MARKDOWN = re.compile(r"[\\*_~|`<>\[\]]")
# Teams takes 28 kB, far more than Apprise says, and the card and the escapes need some of that.
_MAX_TEAMS_CHARACTERS = 8000
# Apprise gives a text message 160 characters, but gateways join longer ones.
_MIN_LIMIT_CHARACTERS = 1000


def _fitted(plugin: Any, title: str, text: str, link: str) -> tuple[str, str]:
    """The title and body as the service needs them. Text is cut so that the link always fits."""
    if hasattr(plugin, "smtp_host"):
        return title, f"{text}\n{link}"
    limit, line_end = max(plugin.body_maxlen, _MIN_LIMIT_CHARACTERS), "\n"
    if _is_escaped_here(plugin):
        title, text = _escaped(title), _escaped(text)
    if _is_teams(plugin):
        # Teams joins lines that have no blank one between them.
        limit, line_end, link = _MAX_TEAMS_CHARACTERS, "\n\n", f"[{_escaped(link)}]({link})"
        text = re.sub(r"\n+", line_end, text)
    title = _cut(title, limit // 4)
    # Some services count the title, and a line break after it.
    room = limit - _length(f"{title}\r\n{line_end}{link}")
    return title, f"{_cut(text, room)}{line_end}{link}"


def _reason_in(entry: Any) -> str | None:
    """Apprise warns that a connection failed, and says why only in its debugging log."""
    message: str = entry.message
    if message.startswith(_CAUSE):
        return f"({message.removeprefix(_CAUSE)})"
    return message if entry.level in ("WARNING", "ERROR", "CRITICAL") else None


def _is_teams(plugin: Any) -> bool:
    return "workflows" in plugin.schemas()


def _is_escaped_here(plugin: Any) -> bool:
    """Both render Markdown. Apprise would leave the title bare, and break the link."""
    return _is_teams(plugin) or "discord" in plugin.schemas()


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", text)


def _length(text: str) -> int:
    """In UTF-16 units, the strictest way in which services count characters."""
    return len(text.encode("utf-16-le")) // 2


def _cut(text: str, most: int) -> str:
    if _length(text) <= most:
        return text
    kept = text.encode("utf-16-le")[: 2 * max(most - 1, 0)].decode("utf-16-le", "ignore")
    return f"{kept}\N{HORIZONTAL ELLIPSIS}"


def send(
    url: str, title: str, text: str, link: str, headers: dict[str, str], timeout_s: float
) -> Any:
    retry_after, plain_send = None, HTTPAdapter.send

    def send_and_record(*arguments: Any, **options: Any) -> Any:
        nonlocal retry_after
        response = plain_send(*arguments, **options)
        retry_after = response.headers.get("retry-after", retry_after)
        return response

    HTTPAdapter.send = send_and_record  # type: ignore[method-assign]
    logging.getLogger("apprise").setLevel(logging.DEBUG)
    plugin: Any = Apprise.instantiate(url)
    plugin.redirects = False
    for name, value in headers.items():
        plugin.headers[name] = value
    if _is_teams(plugin):  # Apprise's default path is the one of the older hosts.
        plugin.power_automate |= ".powerplatform." in plugin.host
    body_format = NotifyFormat.TEXT
    if _is_escaped_here(plugin):
        body_format = plugin.resolve_format(body_format)  # Its own, so nothing is converted.
    title, body = _fitted(plugin, title, text, link)
    outcome = Apprise(plugin).notify(
        body, title, body_format=body_format, timeout=timeout_s, log_level=logging.DEBUG
    )
    warnings = " ".join(filter(None, map(_reason_in, outcome.logs())))
    return {"sent": bool(outcome), "warnings": warnings, "retry_after": retry_after}


if __name__ == "__main__":
    print(json.dumps(send(**json.load(sys.stdin))))
