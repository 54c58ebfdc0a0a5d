"""A script that sends one message through Apprise: JSON in, JSON out.

Apprise's plugins call `requests` themselves and report only success or failure. To read a reply's
Retry-After, `requests` has to be wrapped, which must not happen in the server's own process.
"""

import json
import sys
from typing import Any

from apprise import Apprise, NotifyFormat
from requests.adapters import HTTPAdapter


def send(url: str, title: str, text: str, headers: dict[str, str], timeout_s: float) -> Any:
    retry_after, plain_send = None, HTTPAdapter.send

    def send_and_record(*arguments: Any, **options: Any) -> Any:
        nonlocal retry_after
        response = plain_send(*arguments, **options)
        retry_after = response.headers.get("retry-after", retry_after)
        return response

    HTTPAdapter.send = send_and_record  # type: ignore[method-assign]
    plugin: Any = Apprise.instantiate(url)
    plugin.redirects = False
    for name, value in headers.items():
        plugin.headers[name] = value
    outcome = Apprise(plugin).notify(text, title, body_format=NotifyFormat.TEXT, timeout=timeout_s)
    warnings = " ".join(entry.message for entry in outcome.logs())
    return {"sent": bool(outcome), "warnings": warnings, "retry_after": retry_after}


if __name__ == "__main__":
    print(json.dumps(send(**json.load(sys.stdin))))
