"""A project's summary, put together."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

import numpy as np
from fastapi import Query
from sqlmodel import Session

from kernelwatch.wire.comparisons import DEFAULT_THRESHOLD
from kernelwatch.wire.summaries import AgainstBaseline, Grouping, Index, OpenRegression, Summary
from kernelwatch_app.access import Caller
from kernelwatch_app.foundation.pages import PageRequest
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.regressions import RegressionFilter, list_regressions
from kernelwatch_app.summaries import wording
from kernelwatch_app.summaries.attention import attention
from kernelwatch_app.summaries.groups import list_groups, mean_speed, members, tally
from kernelwatch_app.summaries.lists import list_kernels
from kernelwatch_app.summaries.movement import Columns, Floats, moment
from kernelwatch_app.summaries.scope import Scope, ScopeQuery
from kernelwatch_app.summaries.weights import Weights

_INDEX_POINTS = 85
_MAX_REGRESSIONS = 20


@dataclass
class SummaryQuery(ScopeQuery):
    group: Grouping = "operation"
    program: Annotated[
        str | None, Query(description="Weigh each kernel by its share of this traced program.")
    ] = None


def read_summary(
    session: Session, caller: Caller, project: ProjectRow, asked: SummaryQuery
) -> Summary:
    scope = Scope(session, project, asked)
    columns, movement, period = scope.columns, scope.movement, scope.movement.period
    weighing = Weights(columns)
    weights = weighing.of_program(session, asked.program) if asked.program else weighing.equal()
    whole = tally(movement, weights, np.arange(columns.size))
    current = scope.current

    listed = partial(list_kernels, session, columns, scope.testbeds)
    failing = listed(scope.failing, columns["time_s"])
    headroom_s = _headroom_s(columns)

    wanted = RegressionFilter(
        state=["open", "acknowledged"], project=project.name, testbed=asked.testbed, max_changes=1
    )
    regressions = list_regressions(session, caller, wanted, PageRequest(limit=_MAX_REGRESSIONS))
    # The gravest change comes first, and a muted one last.
    unmuted = [each for each in regressions.items if not each.changes[0].muted]
    phrases = attention(
        session, scope, [each.id for each in unmuted], more_regressions=regressions.next is not None
    )
    standing = wording.standing_of(
        whole, failing=failing.kernels > 0, needs_attention=bool(phrases)
    )
    stale_s = scope.silence.stale_since_s
    stale_since = None if stale_s is None else moment(stale_s)
    headline = wording.headline(
        whole,
        scope.period_words,
        measured=bool(current.any()),
        stale_since=None if scope.fitted else stale_since,
    )

    times_s = np.linspace(period.since_s, period.until_s, _INDEX_POINTS)
    groups = members(columns, asked.group, scope.testbeds, project.tags or {})
    return Summary(
        **vars(whole),
        project=project.name,
        since=scope.since,
        until=scope.until,
        period=scope.period_words,
        fitted=scope.fitted,
        standing="unknown" if columns.behind else standing,
        headline=headline,
        attention=phrases,
        behind=columns.behind,
        newest_at=moment(columns["time_s"].max()) if columns.size else None,
        stale_since=stale_since,
        times=list(map(moment, times_s)),
        indices=_indices(scope, weights, times_s),
        group=asked.group,
        groups=list_groups(columns, movement, weights, groups),
        regressions=[OpenRegression(**vars(each)) for each in unmuted],
        slowed=listed(movement.slower, movement.worsening, "change"),
        sped_up=listed(movement.faster, movement.worsening, "change"),
        failing=failing,
        unsettled=listed(movement.unsettled, movement.odd_worsening, "change"),
        quiet=listed(scope.silence.quiet, columns["time_s"]),
        against_baseline=_against_baseline(columns, weights * current),
        headroom=listed(current & (headroom_s > 0) & (weights > 0), headroom_s, "largest"),
        program=asked.program,
        programs=weighing.programs,
    )


def _indices(scope: Scope, weights: Floats, times_s: Floats) -> list[Index]:
    indices = []
    for name, places in members(scope.columns, "testbed", scope.testbeds, {}):
        own = np.zeros_like(weights)
        own[places] = weights[places]
        counted = tally(scope.movement, weights, places)
        values = scope.movement.index(own, times_s).tolist() if counted.change is not None else []
        indices.append(Index(**vars(counted), testbed=name, values=values))
    return sorted(indices, key=lambda index: index.testbed)


def _against_baseline(columns: Columns, weights: Floats) -> AgainstBaseline | None:
    speed = mean_speed(columns, weights, np.arange(columns.size))
    if speed is None:
        return None
    speeds = columns["vs_baseline"][columns.has_baseline & (weights > 0)]
    ahead = int((speeds > 1 + DEFAULT_THRESHOLD).sum())
    behind = int((speeds < 1 - DEFAULT_THRESHOLD).sum())
    return AgainstBaseline(
        vs_baseline=speed, ahead=ahead, level=len(speeds) - ahead - behind, behind=behind
    )


def _headroom_s(columns: Columns) -> Floats:
    """Up to the hardware's limit where that is known, and else up to the baseline."""
    can_be_tuned = (np.array(columns.raw["unit"], dtype=object) == "s") & ~columns.is_baseline
    is_unknown = np.isnan(columns["share"]) | columns.has_implausible_share
    reached = np.where(is_unknown, columns["vs_baseline"], columns["share"])
    return np.where(can_be_tuned & columns.works, columns["value"] * (1 - reached), 0.0)
