"""Whether a push hook comes from who holds the secret. Its body is hashed, and never parsed."""

import base64
import hmac
import time
from collections.abc import Mapping

from kernelwatch_app.alerts import signing_key

_MAX_AGE_S = 300


class HookCheck:
    def __init__(self, secret: str, headers: Mapping[str, str]) -> None:
        self._secret, self._headers = secret, headers
        self._github = hmac.new(secret.encode(), digestmod="sha256")
        # GitLab's signing token follows Standard Webhooks.
        signed = f"{headers.get('webhook-id')}.{headers.get('webhook-timestamp')}.".encode()
        self._gitlab = hmac.new(signing_key(secret), signed, "sha256")

    def add(self, chunk: bytes) -> None:
        self._github.update(chunk)
        self._gitlab.update(chunk)

    def is_genuine(self) -> bool:
        header = self._headers.get
        pairs = [
            (header("x-hub-signature-256", ""), f"sha256={self._github.hexdigest()}"),
            (header("x-gitlab-token", ""), self._secret),
        ]
        sent_at = header("webhook-timestamp", "")
        if sent_at.isdecimal() and abs(time.time() - float(sent_at)) < _MAX_AGE_S:
            expected = f"v1,{base64.b64encode(self._gitlab.digest()).decode()}"
            pairs += [(each, expected) for each in header("webhook-signature", "").split()]
        return any(hmac.compare_digest(given.encode(), right.encode()) for given, right in pairs)
