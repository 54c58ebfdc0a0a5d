"""Who sent a request, and the limits on their token."""

from dataclasses import dataclass

from kernelwatch.wire.tokens import Role
from kernelwatch_app.foundation.errors import ProblemError


@dataclass(frozen=True)
class Caller:
    name: str
    role: Role
    project: str | None = None
    compare_only: bool = False
    token_hash: str | None = None
    """Tells tokens apart. None for a visitor, who has no token."""

    def require_project(self, project: str) -> None:
        if self.project not in (None, project):
            raise ProblemError(
                403, f"this token is held to the project {self.project!r}", field="project"
            )

    def project_filter(self, asked: str | None) -> str | None:
        """The project to which a list must be narrowed, or None for all."""
        if asked is not None:
            self.require_project(asked)
        return asked or self.project

    def require_tracking(self) -> None:
        """Call it before anything that would change a history or its triage."""
        if self.compare_only:
            raise ProblemError(403, "this token may only compare, and cannot change a history")


VISITOR = Caller(name="visitor", role="read")
