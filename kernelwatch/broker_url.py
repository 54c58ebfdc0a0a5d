"""The broker's URL, as the server, the workers and `doctor` all read it."""

from urllib.parse import parse_qsl, urlencode, urlsplit

from kernelwatch.errors import InvalidInputError

_VARIABLE = "KERNELWATCH_BROKER_URL"
# Left to itself, Celery accepts any certificate.
_TLS_DEFAULTS = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"}
_CERTIFICATE_RULES = ("required", "optional", "none")


def checked_broker_url(url: str | None) -> str | None:
    """None if there is no broker. With TLS the certificate is checked, unless the URL opts out."""
    if not url or url.startswith("memory:"):
        return None
    try:
        parts = urlsplit(url.strip())
        is_redis = parts.scheme in ("redis", "rediss") and parts.port != 0
    except ValueError:
        is_redis = False
    if not is_redis:
        reason = "must be like redis://host:6379/0, or rediss:// for TLS"
        if url.startswith("sentinel"):
            reason += "; Sentinel is not supported, and jobs finish while Redis is down"
        raise InvalidInputError(_VARIABLE, reason)
    if parts.scheme == "redis":
        return parts.geturl()
    options = _TLS_DEFAULTS | dict(parse_qsl(parts.query))
    options["ssl_cert_reqs"] = options["ssl_cert_reqs"].lower().removeprefix("cert_")
    if options["ssl_cert_reqs"] not in _CERTIFICATE_RULES:
        raise InvalidInputError(_VARIABLE, "ssl_cert_reqs must be required, optional or none")
    if options["ssl_cert_reqs"] == "none":
        options["ssl_check_hostname"] = "false"
    return parts._replace(query=urlencode(options)).geturl()
