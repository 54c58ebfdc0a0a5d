from datetime import datetime

from sqlmodel import Field, SQLModel

from kernelwatch_app.foundation.columns import NEVER_REUSE_IDS, id_column, now

USUAL_MAIN_BRANCHES = ("main", "master")


class ProjectRow(SQLModel, table=True):
    __tablename__ = "projects"
    __table_args__ = NEVER_REUSE_IDS

    id: int = id_column()
    name: str = Field(unique=True)
    main_branch: str | None = None
    commit_url: str | None = None
    created_at: datetime = Field(default_factory=now)

    @property
    def main_branches(self) -> tuple[str, ...]:
        """Until a project is told its main branch, both usual names count."""
        return USUAL_MAIN_BRANCHES if self.main_branch is None else (self.main_branch,)
