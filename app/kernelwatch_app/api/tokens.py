from kernelwatch.wire.tokens import NewToken, Token, TokenRequest
from kernelwatch_app import access
from kernelwatch_app.api.plumbing.parameters import Db, Paging
from kernelwatch_app.api.plumbing.roles import Admin
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.foundation.ids import PathId
from kernelwatch_app.foundation.pages import Page

router = Router("access")


@router.get("/tokens")
def list_tokens(_: Admin, db: Db, paging: Paging) -> Page[Token]:
    with db.reading() as session:
        return access.list_tokens(session, paging)


@router.post("/tokens", status_code=201)
def create_token(_: Admin, db: Db, body: TokenRequest) -> NewToken:
    with db.writing() as session:
        return access.create_token(session, body)


@router.delete("/tokens/{token_id}", status_code=204)
def revoke_token(_: Admin, db: Db, token_id: PathId) -> None:
    """The token stops working at once, and so does each browser that signed in with it."""
    with db.writing() as session:
        access.revoke_token(session, token_id)
