"""Who is asking, and what they may do."""

from kernelwatch_app.access.authenticator import SESSION_LIFE, Authenticator
from kernelwatch_app.access.callers import VISITOR, Caller
from kernelwatch_app.access.local_tokens import admin_token, local_worker_token, sign_in_link
from kernelwatch_app.access.origins import (
    CSRF_HEADER,
    host_is_allowed,
    is_loopback,
    is_same_origin,
    reading_is_open,
)
from kernelwatch_app.access.tokens import create_token, list_tokens, revoke_token
