"""What stored results say to a bisection."""

from sqlmodel import Session

from kernelwatch.comparison.bisecting import classify
from kernelwatch.wire.comparisons import ComparisonRow, Gate
from kernelwatch.wire.params import params_key
from kernelwatch_app.access import VISITOR
from kernelwatch_app.bisections.moves import Quest
from kernelwatch_app.bisections.replies import BisectionStep
from kernelwatch_app.compare import Resolver, compare_stored
from kernelwatch_app.foundation.errors import ProblemError
from kernelwatch_app.regressions import Lead
from kernelwatch_app.testbeds import TestbedRow


def quest_of(session: Session, lead: Lead) -> Quest | None:
    rows = _compare(session, f"run:{lead.good.id}", f"run:{lead.bad.id}")
    symptom = next((r for r in rows if r.head and r.head.series_id == lead.change.series_id), None)
    if symptom is None or not (symptom.operation and lead.good.sha and lead.bad.sha):
        return None
    if (after := lead.change.after) is not None and lead.change.before:
        # The two levels are surer than the two points.
        symptom.change = after / lead.change.before - 1
    testbed = session.get_one(TestbedRow, lead.bad.testbed_id).name
    return Quest(good=lead.good.sha, bad=lead.bad.sha, testbed=testbed, symptom=symptom)


def with_verdict(session: Session, step: BisectionStep, quest: Quest) -> BisectionStep:
    """Of a step whose job has ended."""
    if step.verdict:
        return step
    rows = _compare(session, f"job:{step.job_id}", f"job:{step.job_id}")
    row = next((row for row in rows if _series(row) == _series(quest.symptom)), None)
    found = {"verdict": classify(row, quest.symptom), "change": row.change if row else None}
    return step.model_copy(update=found)


def _series(row: ComparisonRow) -> tuple[object, ...]:
    return row.operation, row.kernel, params_key(row.params), row.metric


def _compare(session: Session, base: str, head: str) -> list[ComparisonRow]:
    resolver = Resolver(session, VISITOR, "", None)
    try:
        sides = resolver.resolve("base", base), resolver.resolve("head", head)
    except ProblemError:  # The job left no run.
        return []
    return compare_stored(session, *sides, Gate()).rows
