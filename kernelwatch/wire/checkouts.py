"""A commit that a worker fetches for itself."""

from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from kernelwatch.git_names import check_branch, check_inner_path, check_url
from kernelwatch.wire.fields import Line, Name, RequestModel

GitUrl = Annotated[Line, AfterValidator(check_url)]
Branch = Annotated[Name, AfterValidator(check_branch)]
InnerPath = Annotated[Line, AfterValidator(check_inner_path)]


class Checkout(RequestModel):
    url: GitUrl
    sha: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{40}$")]
    folder: InnerPath = "."
    """Where in the repository the manifest belongs, and its programs run."""
