"""A solution, as SOL-ExecBench and FlashInfer-Bench write it."""

import posixpath
from collections.abc import Callable

from pydantic import BaseModel, field_validator

from kernelwatch.errors import InvalidInputError
from kernelwatch_kernels.manifest.paths import check_path
from kernelwatch_kernels.manifest.problems.definitions import read_json


class CompileOptions(BaseModel):
    cflags: list[str] = []
    cuda_cflags: list[str] = ["-O3", "--use_fast_math"]
    ld_flags: list[str] = []


class Spec(BaseModel):
    language: str | None = None
    """Only FlashInfer-Bench has this. SOL-ExecBench has `languages`."""
    entry_point: str
    binding: str | None = None
    destination_passing_style: bool = True
    compile_options: CompileOptions = CompileOptions()

    @field_validator("compile_options", mode="before")
    @classmethod
    def _null_is_default(cls, options: object) -> object:
        return options or {}


class Source(BaseModel):
    path: str
    content: str | None = None

    _inside = field_validator("path")(check_path)


class Solution(BaseModel):
    spec: Spec
    sources: list[Source]

    @property
    def entry(self) -> tuple[str, str]:
        path, _, name = self.spec.entry_point.partition("::")
        return posixpath.normpath(path), name

    @property
    def texts(self) -> dict[str, str]:
        return {source.path: source.content or "" for source in self.sources}

    @property
    def binding(self) -> str:
        return self.spec.binding or ("tvm-ffi" if self.spec.language else "torch")


def read_solution(path: str, text_of: Callable[[str], str | None]) -> Solution:
    """A source with no content is the file of that name beside the solution."""
    solution = read_json(path, text_of(path) or "", Solution)
    for source in solution.sources:
        beside = posixpath.join(posixpath.dirname(path), source.path)
        source.content = source.content or text_of(beside) or source.content
        if source.content is None:
            raise InvalidInputError(path, f"names {source.path}, which is not in it or beside it")
    if solution.entry[0] not in solution.texts or not solution.entry[1]:
        reason = f"its entry_point must be FILE::FUNCTION, with one of {', '.join(solution.texts)}"
        raise InvalidInputError(path, reason)
    return solution
