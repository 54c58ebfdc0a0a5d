"""Keep a part true to its points, as backfills add to them and exclusions take some away."""

from dataclasses import replace

from kernelwatch_app.detection import Failure, Point, Window, index_at, narrowed_step
from kernelwatch_app.regressions.decisions import Part

_SIDE_POINTS = 10


def revise(part: Part, window: Window, working: list[Point], failures: list[Failure]) -> Part:
    """A part that began before the window stays as it is: nothing here speaks against it."""
    span = part.onset.span
    if part.state == "withdrawn" or (window.cut and span.start < window.points[0].run.place):
        return part
    if part.after is None:
        onsets = [onset for each in failures for onset in (each.onset, each.turned_incorrect)]
        if same := next((each for each in onsets if each and each.span.overlaps(span)), None):
            return replace(part, onset=same)
        if any(each.failed for each in window.points[index_at(window.points, span.start) :]):
            return part
    elif _has_both_sides(part, part.after, working, cut=window.cut):
        onset = narrowed_step(working, part.onset, part.before, part.after, part.noise)
        return replace(part, onset=onset)
    return replace(part, state="withdrawn", due=False, recovery_result_id=None)


def _has_both_sides(part: Part, after: float, points: list[Point], *, cut: bool) -> bool:
    def is_old(point: Point) -> bool:
        return abs(point.value - part.before) < abs(point.value - after)

    start, end = index_at(points, part.onset.span.start), index_at(points, part.onset.span.end)
    old = points[max(start + 1 - _SIDE_POINTS, 0) : end]
    # A part that has grown began below its present level, so all that follows counts.
    new = points[start:]
    # With no earlier point left, nothing speaks against the old level.
    is_first = bool(points) and not start and points[0].run.id != part.onset.span.start.run_id
    has_old = any(map(is_old, old)) or is_first or (cut and start < _SIDE_POINTS)
    return has_old and not all(map(is_old, new))
