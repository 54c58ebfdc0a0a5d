from urllib.parse import quote

from fastapi import Request, Response

from kernelwatch.wire.fields import Line, RequestModel, WireModel
from kernelwatch.wire.tokens import Role
from kernelwatch_app.access import SESSION_LIFE, VISITOR, Caller
from kernelwatch_app.api.middleware.authentication import client_address, cookie_name
from kernelwatch_app.api.plumbing.parameters import AppSettings
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.foundation.settings import Settings

router = Router("access")


class SignIn(RequestModel):
    token: Line
    """A token, or the code in a sign-in link."""


class Identity(WireModel):
    signed_in: bool
    name: str | None
    role: Role | None
    """`read` for a visitor where reading is open, and null where it is not."""
    project: str | None
    compare_only: bool
    banner: str | None
    """A line that the operator wants shown on every page."""
    ended: bool = False
    """The browser had signed in, but its token has been revoked or its session has expired."""


def _identity(caller: Caller | None, settings: Settings) -> Identity:
    if caller is None:
        return Identity(
            signed_in=False, name=None, role=None, project=None, compare_only=False, banner=None
        )
    return Identity(signed_in=caller is not VISITOR, banner=settings.banner, **vars(caller))


def _cookie_path(request: Request, settings: Settings) -> str:
    """Under a sub-path, the other applications of the host must not be sent the cookie."""
    is_public = request.headers.get("origin") == settings.public_origin
    return quote(settings.public_path if is_public else "") or "/"


@router.get("/session")
async def get_session(request: Request, settings: AppSettings) -> Identity:
    """Who the server takes you for."""
    identity = _identity(request.state.caller, settings)
    identity.ended = not identity.signed_in and cookie_name(request) in request.cookies
    return identity


@router.post("/session")
def sign_in(body: SignIn, request: Request, response: Response, settings: AppSettings) -> Identity:
    """Trade a token for a cookie that scripts cannot read."""
    caller, cookie = request.app.state.authenticator.sign_in(
        body.token.strip(), client_address(request)
    )
    response.set_cookie(
        cookie_name(request),
        cookie,
        max_age=int(SESSION_LIFE.total_seconds()),
        path=_cookie_path(request, settings),
        httponly=True,
        samesite="strict",
        # Behind a proxy that ends TLS, only the browser's Origin still tells of it.
        secure=request.headers.get("origin", request.scope["scheme"]).startswith("https"),
    )
    return _identity(caller, settings)


@router.delete("/session", status_code=204)
def sign_out(request: Request, response: Response, settings: AppSettings) -> None:
    if cookie := request.cookies.get(cookie_name(request)):
        request.app.state.authenticator.sign_out(cookie)
    response.delete_cookie(cookie_name(request), path=_cookie_path(request, settings))
