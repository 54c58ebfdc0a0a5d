"""A regression in a few short lines, the gravest fact first, to be read on a phone."""

from kernelwatch.comparison.breakdowns import describe_shift
from kernelwatch.units import format_value, three_figures
from kernelwatch.wire.params import ParamValue, describe_params
from kernelwatch.wire.series import Difference
from kernelwatch_app.regressions.replies import (
    Change,
    ChangedSeries,
    Explanation,
    Family,
    Range,
    Regression,
    SilentSeries,
)
from kernelwatch_app.stats.noise import relative_effect

_LISTED_CHANGES = 4
_LISTED_FAMILIES = 6
_LISTED_NAMES = 3
_LISTED_DIFFERENCES = 4
_IN_MACHINE_CODE = ("machine code", "tuning")


def title_of(gravest: Change, count: int, families: list[Family]) -> str:
    names = list(dict.fromkeys(_short(each.name, 30) for each in families))
    of_families = f" in {_some(names)}" if count > _LISTED_CHANGES and len(names) > 1 else ""
    more = f" (+{count - 1} more{of_families})" if count > 1 else ""
    return f"{_name(gravest.series)} {_what(gravest)} on {_short(gravest.series.testbed)}{more}"


def silence(project: str, silent: list[SilentSeries], *, whole: bool) -> tuple[str, str]:
    """A title and a text. `whole`: no other series of the project has been measured since."""
    first, last = silent[0].series, max(each.measured_at for each in silent)
    more = f" (+{len(silent) - 1} more)" if len(silent) > 1 else ""
    what = f"Project {_short(project)}" if whole else f"{_name(first)}{more}"
    names = list(dict.fromkeys(_name(each.series) for each in silent))
    testbeds = sorted({_short(each.series.testbed) for each in silent})
    return f"{what} is no longer measured", (
        f"{len(silent)} series that came regularly last came on {last:%b %d %H:%M} UTC.\n"
        f"{_some(names)}, on {_some(testbeds)}"
    )


def cause_sentence(change: Change, environment: list[Difference]) -> str:
    differs = f"Changed: {_list(environment)}." if environment else "Nothing recorded differs."
    if change.gradual:
        return "It crept in over these runs, and no one of them is to blame."
    if change.confirmed and change.cause == "code":
        return "Measured again side by side, only the new source is slow."
    if change.confirmed:
        return f"Measured again, the last good source is slow too. {differs}"
    if change.cause == "code":
        return "The source changed and the environment did not."
    if change.cause == "environment":
        return f"The environment changed at the same run. {differs}"
    if change.kind == "level":
        return "Found by statistics alone." + (f" {differs}" if environment else "")
    return "The run before worked." + (f" {differs}" if environment else "")


def lost_side_sentence(change: Change) -> str:
    if change.state == "standing":
        return "The last good point is excluded or deleted. It is still held against the old level."
    return "Points that showed it have been excluded or deleted."


def opened_text(regression: Regression, explanation: Explanation) -> str:
    many = regression.change_count > _LISTED_CHANGES
    shown = regression.changes[: 1 if many else None]
    lines = [_change_line(change, regression.changes[0]) for change in shown]
    if many:
        lines += map(_family_line, regression.families[:_LISTED_FAMILIES])
        left = sum(each.change_count for each in regression.families[:_LISTED_FAMILIES])
        if regression.change_count > left:
            lines.append(f"and {regression.change_count - left} more")
    if explanation.failure_message:
        lines.append(_short(explanation.failure_message, 200))
    lines += [_range_line(regression.range), f"Cause: {regression.cause}. {explanation.summary}"]
    if explanation.kernels:
        lines.append("Where the time went:")
        lines += (
            f"  {_short(describe_shift(each), 140)}"
            for each in explanation.kernels[:_LISTED_CHANGES]
        )
    if explanation.machine_code:
        lines.append(f"Machine code: {_short(', '.join(explanation.machine_code), 300)}")
    said = {phrase.partition(" ")[0] for phrase in explanation.machine_code}
    said.update(_IN_MACHINE_CODE if said else ())
    if also := [each for each in explanation.moved if each.name not in said]:
        lines.append(f"Also moved: {_list(also)}")
    return "\n".join(lines)


def _family_line(family: Family) -> str:
    effects = dict.fromkeys(
        _signed(each) for each in (family.least_effect, family.greatest_effect) if each is not None
    )
    testbeds = _some([_short(each) for each in family.testbeds])
    what = " to ".join(effects) or "failing"
    return f"{_short(family.name)}, {family.change_count} series: {what} on {testbeds}"


def _some(names: list[str]) -> str:
    if len(names) > _LISTED_NAMES + 1:
        names = [*names[:_LISTED_NAMES], f"{len(names) - _LISTED_NAMES} others"]
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _signed(effect: float) -> str:
    return f"{'+' if effect > 0 else '-'}{three_figures(100 * abs(effect))}%"


def _range_line(span: Range) -> str:
    good, bad = span.good, span.bad
    if good.sha and bad.sha and good.sha != bad.sha:
        subject = f" ({_short(bad.subject)})" if bad.subject else ""
        link = f"\n{bad.url}" if bad.url and bad.parent == good.sha else ""
        return f"Commits: {good.sha[:10]}..{bad.sha[:10]}{subject}{link}"
    same = f", both at {bad.sha[:10]}" if bad.sha and good.sha else ""
    return f"Runs: {good.started_at:%b %d %H:%M} to {bad.started_at:%b %d %H:%M} UTC{same}"


def _change_line(change: Change, gravest: Change) -> str:
    series = change.series
    case = f"{_name(series)} {_short(describe_params(series.params), 100)}".strip()
    if series.testbed != gravest.series.testbed:
        case += f" on {_short(series.testbed)}"
    if change.after is None or change.effect is None:
        return f"{case}: {change.failure}"
    before, after = (format_value(value, series.unit) for value in (change.before, change.after))
    now = "" if change.present is None else f", now {format_value(change.present, series.unit)}"
    return f"{case}: {before} to {after} ({_signed(change.effect)}){now}"


def _name(series: ChangedSeries) -> str:
    name = _short("/".join(dict.fromkeys(filter(None, (series.operation, series.kernel)))))
    return name if series.metric in ("time", series.unit) else f"{name} {_short(series.metric)}"


def _what(change: Change) -> str:
    if change.present is not None:
        change = change.model_copy(
            update={"effect": relative_effect(change.before, change.present)}
        )
    if change.effect is None:
        return change.failure or "fails"
    if change.series.unit == "s" and change.effect >= 1:
        return f"is {three_figures(1 + change.effect)}x slower"
    direction = "higher" if change.effect > 0 else "lower"
    slower = change.series.unit == "s" and change.effect > 0
    return f"is {_percent(change)} {'slower' if slower else direction}"


def _percent(change: Change) -> str:
    return f"{three_figures(100 * abs(change.effect or 0))}%"


def _list(differences: list[Difference]) -> str:
    shown = [
        f"{_short(each.name)} {_spell(each.before)} to {_spell(each.after)}"
        for each in differences[:_LISTED_DIFFERENCES]
    ]
    more = len(differences) - len(shown)
    return ", ".join(shown) + (f" and {more} more" if more else "")


def _spell(value: ParamValue | None) -> str:
    return "none" if value in (None, "") else _short(str(value), 40)


def _short(text: str, limit: int = 60) -> str:
    """One line, with no control characters: it may become an email's subject."""
    line = " ".join("".join(each if each.isprintable() else " " for each in text).split())
    return line if len(line) <= limit else f"{line[: limit - 1]}\N{HORIZONTAL ELLIPSIS}"
