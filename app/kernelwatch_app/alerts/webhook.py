"""Post an alert as JSON, signed as the Standard Webhooks specification describes."""

import base64
import hmac
import re
import secrets
import time

import httpx

from kernelwatch.errors import InvalidInputError
from kernelwatch_app.alerts.addresses import resolve
from kernelwatch_app.alerts.retries import Failure

_TIMEOUT = httpx.Timeout(10, connect=5)
_SECRET_PREFIX = "whsec_"
# httpx takes any text for a host, and a host is shown: a mistyped URL would give itself away.
_HOST = re.compile(rb"[\w.-]+|[0-9a-f.]*:[\w:.%]*", re.IGNORECASE)


def is_webhook(url: str) -> bool:
    return url.lower().startswith(("http://", "https://"))


def host_of(url: str) -> str:
    try:
        parsed = httpx.URL(url)
        if _HOST.fullmatch(parsed.raw_host) and 0 < (parsed.port or 80) < 2**16:
            return parsed.raw_host.decode()
    except (httpx.InvalidURL, ValueError):
        pass
    raise InvalidInputError("url", "is not a valid URL, such as https://example.com/hook")


def new_signing_secret() -> str:
    return _SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


def signing_key(secret: str) -> bytes:
    if not secret.startswith(_SECRET_PREFIX):
        return secret.encode()
    try:
        return base64.b64decode(secret.removeprefix(_SECRET_PREFIX), validate=True)
    except ValueError:
        raise InvalidInputError("secret", f"must be Base64 after {_SECRET_PREFIX}") from None


def signed_headers(secret: str, delivery_id: str, timestamp: int, body: bytes) -> dict[str, str]:
    signed = f"{delivery_id}.{timestamp}.".encode() + body
    digest = hmac.digest(signing_key(secret), signed, "sha256")
    return {
        "webhook-id": delivery_id,
        "webhook-timestamp": str(timestamp),
        "webhook-signature": f"v1,{base64.b64encode(digest).decode()}",
    }


def post(url: str, secret: str, delivery_id: str, body: bytes) -> Failure | None:
    target = httpx.URL(url)
    headers = signed_headers(secret, delivery_id, int(time.time()), body) | {
        "content-type": "application/json",
        "host": target.netloc.decode(),
        "user-agent": "kernelwatch",
    }
    if target.userinfo:
        credentials = f"{target.username}:{target.password}".encode()
        headers["authorization"] = f"Basic {base64.b64encode(credentials).decode()}"
    for address in resolve(host_of(url)):
        # Connect to the address that was checked: a second look-up might give another.
        request = httpx.Request(
            "POST",
            target.copy_with(host=address),
            headers=headers,
            content=body,
            extensions={"sni_hostname": host_of(url), "timeout": _TIMEOUT.as_dict()},
        )
        try:
            # A bare transport follows no redirect and, unlike a client, logs no URL.
            with httpx.HTTPTransport() as transport:
                return _failure_of(transport.handle_request(request))
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            unreachable = error
        except httpx.TimeoutException:
            return Failure(f"no answer within {_TIMEOUT.read:.0f} s")
        except httpx.TransportError:
            return Failure("the connection ended without an HTTP answer")
    return Failure(f"could not connect: {unreachable}")


def _failure_of(response: httpx.Response) -> Failure | None:
    if response.is_success:
        return None
    status = f"HTTP {response.status_code} {httpx.codes.get_reason_phrase(response.status_code)}"
    if response.is_redirect:
        return Failure(f"{status}: redirects are not followed; give the final URL", lasting=True)
    return Failure(
        status.strip(),
        lasting=response.status_code == httpx.codes.GONE,
        retry_after=response.headers.get("retry-after"),
    )
