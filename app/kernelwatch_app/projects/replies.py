from pydantic import AwareDatetime

from kernelwatch.wire.fields import WireModel


class Project(WireModel):
    name: str
    main_branch: str | None
    """Null until it is set or a client tells of it. Meanwhile `main` and `master` both count."""
    commit_url: str | None
    """The address of a commit, with `{sha}` in place of its hash."""
    tags: dict[str, list[str]] | None = None
    """For each tag, the patterns of the kernels that have it."""
    created_at: AwareDatetime
