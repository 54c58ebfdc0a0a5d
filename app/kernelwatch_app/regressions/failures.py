"""Find where a kernel that worked turned incorrect, or stopped compiling or running."""

from kernelwatch_app.regressions.points import Cause, Point, Shift, is_news


def find_failures(points: list[Point]) -> list[Shift]:
    return [
        _failure_at(points, index)
        for index in range(1, len(points))
        if points[index].failed and not points[index - 1].failed
    ]


def _failure_at(points: list[Point], index: int) -> Shift:
    previous, first = points[index - 1], points[index]
    return Shift(
        kind="failure",
        previous=previous,
        first=first,
        earliest=previous.run,
        latest=first.run,
        before=previous.value,
        after=None,
        noise=0.0,
        worse=True,
        cause=_cause(previous, first),
        recovery=next((point for point in points[index:] if not point.failed), None),
        news=is_news(points, index),
    )


def _cause(previous: Point, first: Point) -> Cause:
    code_changed = first.run.measured and first.source != previous.source
    environment_changed = first.run.environment_hash != previous.run.environment_hash
    if code_changed == environment_changed:
        return "unknown"
    return "code" if code_changed else "environment"
