"""Git repositories that are followed: each poll queues the commits that are new."""

from kernelwatch_app.repositories.commit_jobs import (
    job_of_tip,
    mirror_of,
    paths_that_matter,
    queue_for,
    repository_of_job,
    request_at,
)
from kernelwatch_app.repositories.editing import (
    create_repository,
    edit_repository,
    lock_repository,
    poll_soon,
    stop_following,
)
from kernelwatch_app.repositories.hooks import HookCheck
from kernelwatch_app.repositories.polling import POLLING
from kernelwatch_app.repositories.replies import (
    NewRepository,
    Repository,
    describe_repository,
    list_repositories,
    visible_repository,
)
from kernelwatch_app.repositories.requests import Following, RepositoryRequest
from kernelwatch_app.repositories.tables import RepositoryRow
