"""Here and not in `projects`, because a new main branch moves results."""

from kernelwatch.wire.fields import Name
from kernelwatch_app.access.roles import Admin, Reader
from kernelwatch_app.foundation.pages import Page, Paging
from kernelwatch_app.foundation.routing import Db, feature_router
from kernelwatch_app.projects import lookup
from kernelwatch_app.projects.replies import Project
from kernelwatch_app.results.edits import ProjectEdit
from kernelwatch_app.results.lines import set_main_branch

router = feature_router("projects")


@router.get("/projects")
def list_projects(caller: Reader, db: Db, paging: Paging) -> Page[Project]:
    with db.reading() as session:
        return lookup.list_projects(session, caller.project, paging)


@router.patch("/projects/{name:path}")
def edit_project(_: Admin, db: Db, name: Name, edit: ProjectEdit) -> Project:
    """Change a project's settings, also before its first run."""
    with db.writing() as session:
        project = lookup.lock_project_named(session, name)
        if edit.main_branch is not None:
            set_main_branch(session, project, edit.main_branch)
        if "commit_url" in edit.model_fields_set:
            project.commit_url = edit.commit_url
    return Project(**project.model_dump())
