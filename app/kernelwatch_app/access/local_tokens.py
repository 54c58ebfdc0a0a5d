"""The first token, which lives outside the database, and the link that signs a browser in."""

import hashlib
import hmac
import os
import secrets
import tempfile
import time
from contextlib import suppress

from kernelwatch.errors import KernelwatchError
from kernelwatch.local_server import ADMIN_TOKEN_FILE
from kernelwatch_app.foundation.settings import Settings

LINK_LIFE_S = 3600


def new_secret() -> str:
    return f"kw_{secrets.token_urlsafe(32)}"


def hash_secret(secret: str) -> str:
    """A fast hash is enough for 256 random bits."""
    return hashlib.sha256(secret.encode()).hexdigest()


def admin_token(settings: Settings) -> str:
    """The setting, or else the data folder's file, which the first caller creates."""
    if settings.admin_token is not None:
        token, origin = settings.admin_token.get_secret_value(), "KERNELWATCH_ADMIN_TOKEN"
    else:
        path = settings.data / ADMIN_TOKEN_FILE
        if not path.exists():
            settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Linked into place whole, with mode 0600: of two servers that start at once, one wins.
            with tempfile.NamedTemporaryFile("w", dir=settings.data) as draft:
                print(new_secret(), file=draft, flush=True)
                with suppress(FileExistsError):
                    os.link(draft.name, path)
        token, origin = path.read_text(), str(path)
    if not token.strip():
        raise KernelwatchError(f"{origin} is blank; remove it, and a new admin token is made")
    return token.strip()


def local_worker_token(token: str) -> str:
    """For the workers that `serve` starts. It follows from the admin token, and has less power."""
    return f"kw_{hmac.new(token.encode(), b'local worker', 'sha256').hexdigest()}"


def sign_in_link(token: str, address: str) -> str:
    """It holds a code that expires, not the admin token, after a `#` that no browser sends."""
    return f"{address}/#token={_link_code(token, str(int(time.time()) + LINK_LIFE_S))}"


def is_link_code(token: str, code: str) -> bool:
    expiry = code.removeprefix("link.").partition(".")[0]
    genuine = hmac.compare_digest(code.encode(), _link_code(token, expiry).encode())
    return genuine and time.time() < int(expiry)


def _link_code(token: str, expiry: str) -> str:
    return f"link.{expiry}.{hmac.new(token.encode(), expiry.encode(), 'sha256').hexdigest()[:32]}"
