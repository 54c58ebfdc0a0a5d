from fastapi import Request
from starlette.concurrency import run_in_threadpool

from kernelwatch_app import repositories
from kernelwatch_app.api.plumbing.bodies import body_chunks
from kernelwatch_app.api.plumbing.parameters import AppSettings, Db, Paging
from kernelwatch_app.api.plumbing.roles import Admin, Editor, Reader
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.foundation.errors import ProblemError
from kernelwatch_app.foundation.ids import PathId
from kernelwatch_app.foundation.pages import Page
from kernelwatch_app.repositories import (
    Following,
    HookCheck,
    NewRepository,
    Repository,
    RepositoryRequest,
    RepositoryRow,
    describe_repository,
    lock_repository,
)

router = Router("repositories")


@router.get("/repositories")
def list_repositories(
    caller: Reader, db: Db, paging: Paging, project: str | None = None
) -> Page[Repository]:
    with db.reading() as session:
        return repositories.list_repositories(session, caller.project_filter(project), paging)


@router.post("/repositories", status_code=201)
def create_repository(caller: Admin, db: Db, body: RepositoryRequest) -> NewRepository:
    """Follow it. The first poll comes at once, and `error` then says if it failed."""
    with db.writing() as session:
        row = repositories.create_repository(session, caller, body)
        return NewRepository(**dict(describe_repository(session, row)), hook_secret=row.hook_secret)


@router.get("/repositories/{repository_id}")
def get_repository(caller: Reader, db: Db, repository_id: PathId) -> Repository:
    with db.reading() as session:
        row = repositories.visible_repository(session, caller, repository_id)
        return describe_repository(session, row)


@router.patch("/repositories/{repository_id}")
def edit_repository(caller: Admin, db: Db, repository_id: PathId, body: Following) -> Repository:
    """What is left out stays as it is."""
    with db.writing() as session:
        row = lock_repository(session, caller, repository_id)
        repositories.edit_repository(session, row, body)
        return describe_repository(session, row)


@router.delete("/repositories/{repository_id}", status_code=204)
def delete_repository(caller: Admin, db: Db, repository_id: PathId) -> None:
    """Stop following it. Its results stay."""
    with db.writing() as session:
        repositories.stop_following(session, lock_repository(session, caller, repository_id))


@router.post("/repositories/{repository_id}/poll", status_code=204)
def poll_repository(caller: Editor, db: Db, repository_id: PathId) -> None:
    """Poll now, unless it is paused."""
    with db.writing() as session:
        repositories.poll_soon(session, lock_repository(session, caller, repository_id))


@router.post("/repositories/{repository_id}/hook", status_code=204)
async def take_push_hook(
    request: Request, db: Db, settings: AppSettings, repository_id: PathId
) -> None:
    """For GitHub and GitLab, which sign with the hook's secret. It only asks for a poll."""

    def secret() -> str | None:
        with db.reading() as session:
            row = session.get(RepositoryRow, repository_id)
            return row.hook_secret if row else None

    def poll() -> None:
        with db.writing() as session:
            if row := session.get(RepositoryRow, repository_id, with_for_update=True):
                repositories.poll_soon(session, row)

    refusal = ProblemError(403, "this is not signed with the secret of that repository's hook")
    if not (known := await run_in_threadpool(secret)):
        raise refusal
    check = HookCheck(known, request.headers)
    async for chunk in body_chunks(request, settings.max_body_mb, "KERNELWATCH_MAX_BODY_MB"):
        check.add(chunk)
    if not check.is_genuine():
        raise refusal
    await run_in_threadpool(poll)
