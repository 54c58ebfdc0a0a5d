from typing import Annotated

from fastapi import Query
from fastapi.responses import PlainTextResponse

from kernelwatch.comparison.markdown import render_markdown
from kernelwatch.wire.comparisons import Comparison, Gate
from kernelwatch.wire.fields import Name
from kernelwatch.wire.runs import DEFAULT_PROJECT
from kernelwatch_app.api.plumbing.parameters import Db
from kernelwatch_app.api.plumbing.roles import Reader
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.compare import Resolver, compare_stored

router = Router("compare")


class CompareQuery(Gate):
    base: Name
    """A commit, branch, run id or testbed. A prefix says which: `commit:`, `branch:`, `run:`,
    `testbed:` or `job:`. One job as both sides compares its variants."""
    head: Name
    project: Name | None = None
    testbed: Name | None = None
    """Only the results of this one."""


Asked = Annotated[CompareQuery, Query()]


@router.get("/compare")
def get_comparison(caller: Reader, db: Db, asked: Asked) -> Comparison:
    """Judge `head` against `base`, each row against its own noise."""
    project = caller.project_filter(asked.project) or DEFAULT_PROJECT
    gate = Gate(threshold=asked.threshold, allow=asked.allow, fail_on=asked.fail_on)
    with db.reading() as session:
        resolver = Resolver(session, caller, project, asked.testbed)
        base, head = resolver.resolve("base", asked.base), resolver.resolve("head", asked.head)
        return compare_stored(session, base, head, gate)


@router.get("/compare.md", response_class=PlainTextResponse)
def get_comparison_markdown(caller: Reader, db: Db, asked: Asked) -> str:
    """The same, as a comment for a pull request."""
    return render_markdown(get_comparison(caller, db, asked))
