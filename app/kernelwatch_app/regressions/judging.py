"""Judge one series: show `decisions` what detection sees in it, in the order that it happened."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from kernelwatch_app import detection
from kernelwatch_app.detection import (
    ConfirmationRow,
    Factors,
    Failure,
    Level,
    Place,
    Point,
    Suspect,
    Suspects,
    Trend,
    Window,
    index_at,
)
from kernelwatch_app.regressions import decisions
from kernelwatch_app.regressions.decisions import Belief, Part, Terms
from kernelwatch_app.regressions.revising import revise

_START = Place(-(2**63), 0, 0)
_RESTING_POINTS = 10


@dataclass(frozen=True)
class Case:
    """All that is known of one series."""

    window: Window
    terms: Terms
    known: float | None = None
    since: Place | None = None
    parts: tuple[Part, ...] = ()
    judged_run_id: int = 0
    card_factors: Factors = field(default_factory=dict)
    claims: Mapping[int, int] = field(default_factory=dict)
    """By part: the newest run when somebody called it fixed."""
    confirmations: Mapping[int, ConfirmationRow] = field(default_factory=dict)
    edited: bool = False
    """Its past may have changed, as by a merge or an exclusion."""


@dataclass(frozen=True)
class Judgement:
    known: float | None
    since: Place | None
    parts: tuple[Part, ...]
    judged_run_id: int
    card_factors: Factors
    markers: list[Level]
    """Steps that are no worse. They are for charts, and send nothing."""
    suspect: Suspect | None


def judge(case: Case) -> Judgement:
    if case.known is None and case.judged_run_id:
        case = _adopt(case)
    points, terms = case.window.points, case.terms
    suspects = Suspects(points, case.confirmations, terms.sign)
    working = [
        each for each in points if not each.failed and each.result_id not in suspects.dismissed
    ]
    factors = detection.learn_factors(working, case.card_factors, suspects.may_be_code)
    working = detection.without_factors(working, factors)
    proofs = suspects.proofs(pooled=len(set(factors.values())) > 1)
    trend = Trend(working, terms.least_effect, proofs, _edges(case.parts)) if working else None
    failures = detection.find_failures(points)

    belief, suspect = _first_belief(case, trend), None
    if trend:
        belief, suspect = _follow_levels(case, belief, trend, suspects)
    belief = _follow_failures(case, belief, failures, working)
    revised = [revise(part, case.window, working, failures) for part in belief.parts]
    belief = decisions.after_revising(belief, revised)
    parts = [_test_claim(case, part) for part in belief.parts]
    if live := _live_values(case, working):
        parts = [decisions.after_live_runs(part, live, terms) for part in parts]
    if trend and _older_runs_arrived(case):
        missing = _missing_from_history(parts, trend, failures, terms)
        # What began after the known level is for the steps above, and may be awaiting its proof.
        parts += [
            part
            for part in missing
            if part.state != "standing" or part.onset.span.start < belief.since
        ]
    markers = trend.found_since(_START, lambda *move: terms.worsening(*move) <= 0) if trend else []
    is_known = trend is not None or case.known is not None
    return Judgement(
        known=belief.known if is_known else None,
        since=belief.since if is_known else None,
        parts=tuple(part for part in parts if part.id or part.state != "withdrawn"),
        judged_run_id=max([case.judged_run_id, *(point.run.id for point in points)]),
        card_factors=factors or case.card_factors,
        markers=markers,
        suspect=suspect,
    )


def _first_belief(case: Case, trend: Trend | None) -> Belief:
    # With no slowdown on record, nothing is lost by reading an edited history from its start.
    afresh = case.edited and not any(part.kind == "level" for part in case.parts)
    afresh = afresh and trend is not None and not _older_runs_arrived(case)
    if case.known is not None and case.since is not None and not afresh:
        return Belief(case.known, case.since, case.parts)
    if trend is None:
        return Belief(0.0, _START, case.parts)
    return Belief(trend.first_value(), trend.points[0].run.place, case.parts)


def _adopt(case: Case) -> Case:
    """After an upgrade or a merge, take what had been judged before as known, with no alert."""
    judged = [point for point in case.window.points if point.run.id <= case.judged_run_id]
    places = {point.result_id: point.run.place for point in judged}
    anchors = [
        (part.onset.span.end, part.after)
        for part in case.parts
        if part.state == "standing" and part.after is not None
    ] + [
        (places[part.recovery_result_id], part.before)
        for part in case.parts
        if part.kind == "level" and part.recovery_result_id in places
    ]
    since, known = max(anchors, default=(None, None))
    then = replace(
        case,
        window=replace(case.window, points=judged),
        terms=replace(case.terms, silent=True),
        known=known,
        since=since,
        judged_run_id=0,
        edited=False,
    )
    taken = judge(then)
    return replace(case, known=taken.known, since=taken.since, parts=taken.parts)


def _follow_levels(
    case: Case, belief: Belief, trend: Trend, suspects: Suspects
) -> tuple[Belief, Suspect | None]:
    """A step that a worker can measure again is not believed until it has."""
    followed, levels = _through_levels(belief, trend, case.terms)
    if not case.terms.sign or case.terms.silent:
        return followed, None
    for part in followed.standing("level"):
        onset = part.onset
        if part.due and part not in belief.parts and onset in levels and not onset.confirmed:
            suspect = None if suspects.waiting else suspects.at_start_of(trend, levels[onset])
            if suspect or suspects.waiting:
                return _through_levels(belief, trend, case.terms, levels[onset].start)[0], suspect
    if suspects.waiting or not trend.points[-1].run.measured:
        return followed, None
    since = {each.result_id for each in trend.points if each.run.id == followed.since.run_id}
    return followed, suspects.at_end_of(trend, _edges(followed.parts) | since)


def _edges(parts: tuple[Part, ...]) -> set[int]:
    """The results at which the parts' levels began and ended."""
    steps = [part for part in parts if part.kind == "level" and part.state != "withdrawn"]
    ends = {part.recovery_result_id for part in steps if part.recovery_result_id}
    return ends | {part.onset.after_result_id for part in steps if not part.onset.gradual}


def _through_levels(
    belief: Belief, trend: Trend, terms: Terms, until: Place | None = None
) -> tuple[Belief, dict[detection.Onset, Level]]:
    """Also returns the steps that it went through."""
    if settled := trend.settled_value(belief.since):
        belief = decisions.after_settling(belief, settled, terms)
    levels = trend.found_since(belief.since)
    for level in levels:
        if until is None or level.start < until:
            belief = _move_to(level, belief, trend, terms)
    if until is not None:
        return belief, {}
    newest = next(reversed(belief.standing("level")), None)
    if departure := trend.departure(
        belief.since,
        belief.known,
        back_to=newest.before if newest else None,
        by_code=newest is not None and newest.onset.cause == "code",
    ):
        levels.append(departure)
        belief = _move_to(departure, belief, trend, terms)
    if newest and (present := trend.present(belief.since)).points >= detection.LASTING_POINTS:
        belief = decisions.after_reading(belief, present, terms)
    return belief, {each.onset: each for each in levels if each.onset and not each.onset.gradual}


def _move_to(level: Level, belief: Belief, trend: Trend, terms: Terms) -> Belief:
    left_at = level.onset.span.start if level.onset else level.start
    stay = index_at(trend.points, left_at) - index_at(trend.points, belief.since)
    return decisions.after_level(belief, level, terms, rested=stay >= _RESTING_POINTS)


def _follow_failures(
    case: Case, belief: Belief, failures: list[Failure], working: list[Point]
) -> Belief:
    if not failures:
        return belief
    judged = [point.run.place for point in case.window.points if point.run.id <= case.judged_run_id]
    for failure in failures:
        is_last = failure is failures[-1]
        if failure.end and is_last and _is_in_doubt(belief, failure.end, working, case.terms):
            belief = decisions.after_failure(belief, replace(failure, end=None), case.terms)
        elif failure.end is None or not judged or failure.end.run.place > judged[-1]:
            belief = decisions.after_failure(belief, failure, case.terms)
        elif is_last:
            belief = decisions.after_failure(belief, replace(failure, onset=None), case.terms)
    return belief


def _is_in_doubt(belief: Belief, end: Point, working: list[Point], terms: Terms) -> bool:
    """A failing kernel works again, but reads far slower, and it is too soon to tell a step."""
    since = working[index_at(working, end.run.place) :]
    slower = [terms.worsening(belief.known, point.value) for point in since]
    is_slow = 0 < len(since) < detection.LASTING_POINTS and min(slower) > 4 * terms.least_effect
    return is_slow and bool(belief.standing("failure"))


def _test_claim(case: Case, part: Part) -> Part:
    points = case.window.points
    if part.id is None or part.id not in case.claims or not points:
        return part
    runs = sum(point.run.live and point.run.id > case.claims[part.id] for point in points)
    newest = None if points[-1].failed else points[-1].value
    if newest is not None:
        newest /= case.card_factors.get(points[-1].run.card or "", 1.0)
    return decisions.after_claim(part, runs, newest, case.terms)


def _live_values(case: Case, working: list[Point]) -> list[float | None]:
    """Of the newest few runs, the live ones, if the last has just come. None for a failure."""
    newest = case.window.points[-decisions.LIVE_RUNS :]
    if not newest or not newest[-1].run.live or newest[-1].run.id <= case.judged_run_id:
        return []
    values = {each.result_id: each.value for each in working[-decisions.LIVE_RUNS :]}
    return [
        values.get(each.result_id)
        for each in newest
        if each.run.live and (each.failed or each.result_id in values)
    ]


def _older_runs_arrived(case: Case) -> bool:
    is_new = [point.run.id > case.judged_run_id for point in case.window.points]
    return True in is_new and False in is_new[is_new.index(True) :]


def _missing_from_history(
    parts: list[Part], trend: Trend, failures: list[Failure], terms: Terms
) -> list[Part]:
    """The regressions that older runs bring with them. Only later, live runs make them news."""
    replayed, _ = _through_levels(Belief(trend.first_value(), _START), trend, terms)
    for failure in failures:
        replayed = decisions.after_failure(replayed, failure, terms)
    missing, points = [replace(part, due=False) for part in replayed.parts], trend.points
    for part in parts:
        at = index_at(points, part.onset.span.end)
        alike = [each for each in missing if each.kind == part.kind]
        if alike and part.onset.span.end >= points[0].run.place:
            missing.remove(min(alike, key=lambda e: abs(index_at(points, e.onset.span.end) - at)))
    return missing
