from kernelwatch.wire.fields import Name
from kernelwatch_app import projects
from kernelwatch_app.api.plumbing.parameters import Db, Paging
from kernelwatch_app.api.plumbing.roles import Admin, Reader
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.foundation.pages import Page
from kernelwatch_app.projects import Project
from kernelwatch_app.results import ProjectEdit, set_main_branch

router = Router("projects")


@router.get("/projects")
def list_projects(caller: Reader, db: Db, paging: Paging) -> Page[Project]:
    with db.reading() as session:
        return projects.list_projects(session, caller.project, paging)


@router.patch("/projects/{name:path}")
def edit_project(_: Admin, db: Db, name: Name, edit: ProjectEdit) -> Project:
    """Change a project's settings, also before its first run."""
    with db.writing() as session:
        project = projects.lock_project_named(session, name)
        if "main_branch" in edit.model_fields_set:
            set_main_branch(session, project, edit.main_branch)
        if "commit_url" in edit.model_fields_set:
            project.commit_url = edit.commit_url
        if "tags" in edit.model_fields_set:
            project.tags = edit.tags or None
    return Project(**project.model_dump())
