from typing import Annotated

from fastapi import Query
from fastapi.responses import PlainTextResponse
from pydantic import Field

from kernelwatch.comparison.markdown import render_markdown
from kernelwatch.wire.comparisons import Comparison, Gate
from kernelwatch.wire.fields import KernelName, Name
from kernelwatch.wire.runs import DEFAULT_PROJECT
from kernelwatch_app.access import Caller
from kernelwatch_app.api.plumbing.parameters import Db
from kernelwatch_app.api.plumbing.roles import Reader
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.compare import KernelComparison, Reference, Resolver, by_kernel, compare_stored
from kernelwatch_app.foundation.database import Database

router = Router("compare")


class CompareQuery(Gate):
    base: Name
    """A commit, branch, run id or testbed. A prefix says which: `commit:`, `branch:`, `run:`,
    `testbed:`, `job:` or `date:`. One job as both sides compares its variants."""
    head: Name
    project: Name | None = None
    testbed: Name | None = None
    """Only the results of this one."""


class KernelsQuery(CompareQuery):
    offset: int = Field(default=0, ge=0, le=10**9)
    """The kernels to pass over."""
    unchanged: bool = False
    """List those that are the same too."""
    kernel: KernelName | None = None
    """Only this one, of `operation`, or else of no operation."""
    operation: Name | None = None


Asked = Annotated[CompareQuery, Query()]


@router.get("/compare")
def get_comparison(caller: Reader, db: Db, asked: Asked) -> Comparison:
    """Judge `head` against `base`, each row against its own noise."""
    return _compare(caller, db, asked, abridged=False)[0]


@router.get("/compare.md", response_class=PlainTextResponse)
def get_comparison_markdown(caller: Reader, db: Db, asked: Asked) -> str:
    """The same, as a comment for a pull request."""
    return render_markdown(_compare(caller, db, asked)[0])


@router.get("/compare/kernels")
def get_comparison_by_kernel(
    caller: Reader, db: Db, asked: Annotated[KernelsQuery, Query()]
) -> KernelComparison:
    """The same, with its rows grouped by kernel, a page at a time."""
    return by_kernel(*_compare(caller, db, asked), asked.offset, unchanged=asked.unchanged)


def _compare(
    caller: Caller, db: Database, asked: CompareQuery, *, abridged: bool = True
) -> tuple[Comparison, Reference, Reference]:
    project = caller.project_filter(asked.project) or DEFAULT_PROJECT
    gate = Gate(threshold=asked.threshold, allow=asked.allow, fail_on=asked.fail_on)
    with db.reading(snapshot=True) as session:
        resolver = Resolver(session, caller, project, asked.testbed)
        base, head = resolver.resolve("base", asked.base), resolver.resolve("head", asked.head)
        if isinstance(asked, KernelsQuery) and asked.kernel:
            base, head = (side.of_kernel(asked.kernel, asked.operation) for side in (base, head))
        return compare_stored(session, base, head, gate, abridged=abridged), base, head
