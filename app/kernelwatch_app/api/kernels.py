from kernelwatch.wire.runs import DEFAULT_PROJECT
from kernelwatch_app import results
from kernelwatch_app.api.plumbing.parameters import Db
from kernelwatch_app.api.plumbing.roles import Admin
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.projects import get_project, lock_project
from kernelwatch_app.results import KernelRename, Renamed

router = Router("series")


@router.post("/kernels/rename")
def rename_kernel(caller: Admin, db: Db, body: KernelRename) -> Renamed:
    """Rename every series of a kernel, and merge each with any that has the new name."""
    name = caller.project_filter(body.project) or DEFAULT_PROJECT
    with db.writing() as session:
        project = lock_project(session, get_project(session, name).id)
        ids = results.rename_kernel(session, project.id, body)
    return Renamed(series_ids=ids)
