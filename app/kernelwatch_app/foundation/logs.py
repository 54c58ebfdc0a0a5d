"""The server's log: a line for each event on standard error, with no secret in it."""

import logging
import re
import time

from pydantic import SecretStr

from kernelwatch_app.foundation.settings import Settings

_SECRETS = re.compile(
    r"kw_[\w-]{20,}"  # A token.
    r"|link\.\d+\.[0-9a-f]{32}"  # The code in a sign-in link.
    r"|(?<=://)[^/\s]*(?=@)"  # A URL's user and password.
)
_SHORTEST_HIDDEN = 8
# These print whole URLs, and a webhook's URL is its secret. The delivery log tells what they would.
_SILENCED = ("apprise", "httpcore", "httpx", "requests_oauthlib", "urllib3")
_QUIETENED = ("alembic", "amqp", "asyncio", "celery", "kombu", "psycopg", "uvicorn")


class RedactingFormatter(logging.Formatter):
    """A second defence: nothing logs a secret on purpose, but a traceback might."""

    converter = staticmethod(time.gmtime)

    def __init__(self, settings: Settings) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(message)s", "%Y-%m-%dT%H:%M:%SZ")
        chosen = (value for value in vars(settings).values() if isinstance(value, SecretStr))
        self._chosen = [secret.get_secret_value() for secret in chosen]

    def format(self, record: logging.LogRecord) -> str:
        text = _SECRETS.sub("***", super().format(record))
        for secret in self._chosen:
            if len(secret) >= _SHORTEST_HIDDEN:
                text = text.replace(secret, "***")
        return text


def configure_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(settings))
    logging.basicConfig(level=settings.log_level.upper(), handlers=[handler], force=True)
    for name in _QUIETENED:
        logging.getLogger(name).setLevel(logging.WARNING)
    for name in _SILENCED:
        logging.getLogger(name).setLevel(logging.CRITICAL)
