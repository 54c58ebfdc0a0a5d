"""What decides whether people are told. Hold it against the promises in docs/alerts.md.

Every function is pure, and compares states, not arrivals: what the series is now, with what
people believe of it. So a pass that failed or never ran is made good by the next.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from kernelwatch_app.alerts import ANY_SIZE
from kernelwatch_app.detection import LASTING_POINTS, Failure, Level, Onset, Place
from kernelwatch_app.regressions.replies import ACTIVE, ChangeKind, ChangeState, State
from kernelwatch_app.stats.noise import relative_effect

Event = Literal["opened", "worsened", "escalated", "reopened", "closed", "bisected"]
KernelKey = tuple[str | None, str, str]
"""Operation, kernel and metric: what the series of one kernel share across shapes and testbeds."""

MUCH_WORSE = 2
"""People hear again when a regression is this many times the size that they were told."""
ABOUT_AS_BAD = 1.4
"""Triage covers a kernel's further series while it is under this many times what was accepted."""
CLAIM_RUNS = 5
"""`fixed` by hand gives a series this many runs to come back."""
LIVE_RUNS = 3
"""A slowdown that nobody has heard of is news once this many live runs in a row show it."""
# A creep's first stretch may pass for a step of up to this many least effects or, if the series
# then climbs on with no rest, of this many times its noise.
_SMALL_STEP, _BLURRED_SIGMAS = 2, 6
# From a level near zero, a relative effect has no bound.
_MAX_EFFECT = 1e12


@dataclass(frozen=True)
class Terms:
    """How one series is judged."""

    sign: int
    """1 where a higher value is worse, -1 where a lower one is, and 0 where neither is."""
    least_effect: float
    silent: bool = False

    def worsening(self, before: float, after: float) -> float:
        return self.sign * relative_effect(before, after)


@dataclass(frozen=True)
class Part:
    """One series' share in a regression. It is stored as a change."""

    kind: ChangeKind
    onset: Onset
    before: float
    """The level to return to."""
    after: float | None
    noise: float
    due: bool
    """People may have to hear of it."""
    told: bool = False
    """They have heard of it, or accepted it, or had muted its series when it came."""
    id: int | None = None
    state: ChangeState = "standing"
    recovery_result_id: int | None = None

    @property
    def size(self) -> float:
        if self.after is None:
            return ANY_SIZE
        return min(abs(relative_effect(self.before, self.after)), _MAX_EFFECT)

    def recovered_at(self, result_id: int) -> "Part":
        return replace(self, state="recovered", recovery_result_id=result_id, due=False)


@dataclass(frozen=True)
class Belief:
    known: float
    """The level that people were last told of, or that was better than that."""
    since: Place
    parts: tuple[Part, ...] = ()

    def standing(self, kind: ChangeKind) -> list[Part]:
        """Oldest first."""
        found = [part for part in self.parts if (part.kind, part.state) == (kind, "standing")]
        return sorted(found, key=lambda part: part.onset.span.end)

    def with_part(self, old: Part | None, new: Part) -> "Belief":
        parts = (*(part for part in self.parts if part is not old), new)
        return replace(self, parts=parts)


def after_level(belief: Belief, level: Level, terms: Terms, *, rested: bool) -> Belief:
    """The series has moved to `level`. `rested`: it had stayed at the known one for a while."""
    moved = replace(belief, known=level.value, since=level.start)
    if (recovered := after_reading(belief, level, terms)) is not belief:
        return recovered
    worse = terms.worsening(belief.known, level.value)
    confirmed = level.onset is not None and level.onset.confirmed
    if worse >= terms.least_effect / (2 if confirmed else 1):
        return _worsen(moved, belief.known, level, terms, rested=rested)
    # Following a better level is what lets a return be heard. A few lucky runs are no such level.
    is_other = abs(relative_effect(belief.known, level.value)) >= terms.least_effect
    return moved if is_other and worse <= 0 and level.points >= LASTING_POINTS else belief


def after_reading(belief: Belief, level: Level, terms: Terms) -> Belief:
    """End each part whose old level is back."""
    for part in belief.standing("level"):
        if is_back(part, level.value, terms, level.error):
            ended = part.recovered_at(level.result_id)
            belief = replace(belief.with_part(part, ended), known=level.value, since=level.start)
    return belief


def is_back(part: Part, value: float, terms: Terms, error: float = 0.0) -> bool:
    """At the old level or better. Undoing most of a large slowdown is no fix."""
    slack = min(max(terms.least_effect, 2 * part.noise), part.size / 2)
    return terms.worsening(part.before, value) + error < slack


def after_settling(belief: Belief, level: Level, terms: Terms) -> Belief:
    """More points have made the known level exact. They cannot move it by a step."""
    if abs(relative_effect(belief.known, level.value)) > max(terms.least_effect, 2 * level.noise):
        return belief
    for part in belief.standing("level"):
        exact = not (part.onset.confirmed or part.onset.gradual)
        if part.after == belief.known and exact and not is_back(part, level.value, terms):
            belief = belief.with_part(part, replace(part, after=level.value))
    return replace(belief, known=level.value)


def after_revising(belief: Belief, revised: Sequence[Part]) -> Belief:
    """A step that is withdrawn takes its level with it, so that it is heard if it proves real."""
    for part in reversed(belief.standing("level")):
        if revised[belief.parts.index(part)].state != "withdrawn":
            break
        belief = replace(belief, known=part.before, since=part.onset.span.start)
    return replace(belief, parts=tuple(revised))


def after_failure(belief: Belief, failure: Failure, terms: Terms) -> Belief:
    """`known` stays, so a kernel that works again is held against it however long it failed."""
    due = failure.live and not terms.silent
    if not belief.standing("failure") and failure.onset:
        belief = _add(belief, Part("failure", failure.onset, failure.before, None, 0.0, due))
    # Whoever accepted a kernel that does not run has not accepted a wrong answer from it.
    standing, wrong = belief.standing("failure"), failure.turned_incorrect
    if wrong and len(standing) == 1 and standing[0].onset.span.end < wrong.span.end:
        belief = _add(belief, Part("failure", wrong, standing[0].before, None, 0.0, due))
    if failure.end:
        for part in belief.standing("failure"):
            belief = belief.with_part(part, part.recovered_at(failure.end.result_id))
    return belief


def after_live_runs(part: Part, values: Sequence[float | None], terms: Terms) -> Part:
    """What began in old runs is news once live ones show it. `values` has None for a failure."""
    if part.state != "standing" or part.told or terms.silent:
        return part
    if part.kind == "failure":
        is_shown = values[-1] is None
    else:
        slow = [each is not None and not is_back(part, each, terms) for each in values[-LIVE_RUNS:]]
        is_shown = sum(slow) == LIVE_RUNS
    return replace(part, due=True) if is_shown else part


def after_claim(part: Part, runs_since: int, newest: float | None, terms: Terms) -> Part:
    """Somebody called the part fixed, `runs_since` runs ago. `newest` is None for a failure."""
    looks_back = newest is not None and (part.kind == "failure" or is_back(part, newest, terms))
    disproved = part.state == "standing" and runs_since >= CLAIM_RUNS and not looks_back
    return replace(part, due=True) if disproved and not terms.silent else part


def _worsen(belief: Belief, known: float, level: Level, terms: Terms, *, rested: bool) -> Belief:
    if (onset := level.onset) is None:
        return belief
    due, rise = level.live and not terms.silent, terms.worsening(known, level.value)
    newest = next(reversed(belief.standing("level")), None)
    if onset.gradual and newest and _may_be_creep(newest, terms, rested=rested):
        longer = newest.onset.reaching(onset)
        grown = replace(newest, onset=longer, after=level.value, due=newest.due or due)
        return belief.with_part(newest, grown) if grown.size > newest.size else belief
    if newest and newest.onset.after_result_id == onset.after_result_id:
        # The same step, which its first points understated.
        return belief.with_part(newest, replace(newest, after=level.value, due=newest.due or due))
    # A step is measured from just before it, unless those were a few lucky runs.
    is_lucky = terms.worsening(level.before, known) >= terms.least_effect
    is_step = terms.worsening(level.before, level.value) >= rise / 2
    before = level.before if is_step and not (onset.gradual or is_lucky) else known
    return _add(belief, Part("level", onset, before, level.value, level.noise, due, terms.silent))


def _may_be_creep(part: Part, terms: Terms, *, rested: bool) -> bool:
    blur = 0.0 if rested else _BLURRED_SIGMAS * part.noise
    is_small = part.size < max(_SMALL_STEP * terms.least_effect, blur)
    return part.onset.gradual or (is_small and not part.onset.confirmed)


def _add(belief: Belief, new: Part) -> Belief:
    """A part that had ended, and is there again at the same commits, is the same part."""
    for old in belief.parts:
        alike = (old.kind, old.onset.gradual) == (new.kind, new.onset.gradual)
        if alike and old.state != "standing" and old.onset.span.overlaps(new.onset.span):
            return belief.with_part(old, replace(new, id=old.id))
    return belief.with_part(None, new)


@dataclass(frozen=True)
class Member:
    """A part, as its regression sees it."""

    kind: ChangeKind
    state: ChangeState
    size: float
    told_size: float | None
    due: bool
    kernel: KernelKey
    incorrect: bool


def next_state(
    state: State, members: Sequence[Member], *, closed_itself: bool, stood: bool, in_burst: bool
) -> tuple[State, Event | None]:
    """A regression's state once its parts have changed, and what those who know of it hear.

    `stood`: a part was standing at the last look. If none was, a person has reopened it.
    `in_burst`: its new failures have come together with those that people know of.
    """
    standing = [each for each in members if each.state == "standing"]
    if not standing:
        if stood and state in ACTIVE:
            was_real = any(each.state == "recovered" for each in members)
            return "fixed" if was_real else "noise", "closed"
        return state, None
    due = [each for each in standing if each.due]
    if not due:
        return "open" if closed_itself else state, None
    if closed_itself or state == "fixed":
        return "open", "reopened"
    accepted = state not in ACTIVE
    news = [each for each in due if _is_news(each, standing, accepted=accepted, in_burst=in_burst)]
    if not news:
        return state, None
    reopened: State = state if state in ACTIVE else "open"
    if not any(each.told_size for each in members):
        return reopened, "opened"
    if any(each.kind == "failure" for each in news):
        return reopened, "escalated"
    return reopened, "worsened" if state in ACTIVE else "reopened"


def _is_news(part: Member, standing: Sequence[Member], *, accepted: bool, in_burst: bool) -> bool:
    if accepted and part.told_size:
        return part.size >= MUCH_WORSE * part.told_size
    if accepted and part.kind == "failure":
        return True
    # A message about one kernel stands for others that slowed, or that failed in the same burst.
    any_kernel = not accepted and (part.kind == "level" or in_burst)
    limit = ABOUT_AS_BAD if accepted else MUCH_WORSE
    return not any(
        part.size < limit * (each.told_size or 0.0)
        for each in standing
        if _is_like(each, part) and (any_kernel or each.kernel == part.kernel)
    )


def _is_like(told: Member, part: Member) -> bool:
    """A slowdown and a failure say nothing of each other, nor a crash of a wrong answer."""
    return told.kind == part.kind and (told.incorrect or not part.incorrect)
