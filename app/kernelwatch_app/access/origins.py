"""Where a request came from, judged by its headers alone."""

from collections.abc import Mapping
from ipaddress import ip_address
from urllib.parse import urlsplit

from kernelwatch_app.foundation.settings import Settings

CSRF_HEADER = "X-Requested-With"

_PROXY_HEADERS = ("forwarded", "via", "x-real-ip", "cf-connecting-ip", "true-client-ip")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def host_name(address: str) -> str:
    """Of a Host header or a URL; empty when it has none."""
    try:
        return urlsplit(address if "//" in address else f"//{address}").hostname or ""
    except ValueError:
        return ""


def host_is_allowed(settings: Settings, headers: Mapping[str, str]) -> bool:
    host = host_name(headers.get("host", ""))
    named = [*settings.allowed_hosts, host_name(settings.public_url or "localhost")]
    return not settings.allowed_hosts or is_loopback(host) or host in named


def reading_is_open(settings: Settings, headers: Mapping[str, str]) -> bool:
    """The Host check keeps out a web page whose own name has been pointed at 127.0.0.1."""
    if settings.public_read:
        return True
    proxied = any(name in _PROXY_HEADERS or name.startswith("x-forwarded-") for name in headers)
    addressed_locally = is_loopback(host_name(headers.get("host", "")))
    return is_loopback(settings.host) and addressed_locally and not proxied


def is_same_origin(settings: Settings, headers: Mapping[str, str]) -> bool:
    """SameSite is not enough: to a cookie, every port of localhost is the same site."""
    if "sec-fetch-site" in headers:
        return headers["sec-fetch-site"] in ("same-origin", "none")
    origin = headers.get("origin")
    return origin in (None, settings.public_origin) or (
        str(origin).partition("://")[2] == headers.get("host")
    )
