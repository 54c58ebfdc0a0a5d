"""A project as it was at a past commit."""

from collections.abc import Sequence
from pathlib import Path

from kernelwatch.errors import InvalidInputError, KernelwatchError
from kernelwatch.git_history import files_at, folders_at
from kernelwatch.wire.requests import Selection, Variant
from kernelwatch.wire.runs import Commit
from kernelwatch_cli.harness import harness_at
from kernelwatch_cli.problem_target import manifest_path, problem_file
from kernelwatch_cli.program_files import tree_at
from kernelwatch_cli.targets import Choice, manifest_file, variant_of
from kernelwatch_kernels.manifest.project import read_project
from kernelwatch_kernels.manifest.reading import read_manifest


class PastVariants:
    """A commit's code under today's choice of cases.

    The manifest is the harness's, or else the commit's, or else today's.
    """

    def __init__(self, target: str, choice: Choice, harness_from: str | None = None) -> None:
        self._manifest = _find_manifest(target, choice.solutions or ())
        self.folder = self._manifest.parent
        self.current = variant_of(target, choice)
        self._harness = harness_at(self._manifest, harness_from)

    def at(self, commit: Commit) -> Variant:
        try:
            code = self._harness.code_at(commit.sha) if self._harness else self._code_at(commit.sha)
        except InvalidInputError as error:
            raise InvalidInputError(f"at {commit.sha[:10]}", str(error)) from None
        return self.current.model_copy(update={**code, "commit": commit})

    def narrow_to(self, selection: Selection) -> None:
        """The shape is given too, as a past manifest may not list it."""
        case = {"shapes": [selection.params], "only": [selection], "shape_set": None, "kernels": []}
        self.current = self.current.model_copy(update=case)

    def _code_at(self, sha: str) -> dict[str, object]:
        name, past = self._manifest.name, files_at(self.folder, sha)

        def read(path: str) -> bytes | None:
            content = past(path)
            is_new = content is None and path == name
            return (self.current.manifest or "").encode() if is_new else content

        text, sources = read_project(name, read, folders_at(self.folder, sha))
        tree = tree_at(self.folder, sha, read_manifest(text))
        return {"manifest": text, "sources": sources, "tree": tree}


def _find_manifest(target: str, solutions: Sequence[Path]) -> Path:
    if problem := problem_file(target):
        return manifest_path(problem, solutions)
    if path := manifest_file(target):
        return path.absolute()
    raise KernelwatchError(
        f"{target} is built in, and so is the same at every commit: name a manifest of your own"
    )
