"""Projects: separate histories, each with its main branch."""

from kernelwatch_app.projects.lookup import (
    PROJECT_LOCK,
    ensure_project,
    find_project,
    get_project,
    list_projects,
    lock_project,
    lock_project_named,
)
from kernelwatch_app.projects.replies import Project
from kernelwatch_app.projects.tables import (
    BRANCH_PREFIXES,
    USUAL_MAIN_BRANCHES,
    ProjectRow,
    plain_branch,
)
