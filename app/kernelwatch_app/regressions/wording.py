"""A regression in a few short lines, the gravest fact first, to be read on a phone."""

from kernelwatch.units import format_value, three_figures
from kernelwatch.wire.params import ParamValue, describe_params
from kernelwatch.wire.series import Difference
from kernelwatch_app.regressions.replies import Change, Explanation, Range, Regression

_LISTED_CHANGES = 4
_LISTED_DIFFERENCES = 4


def title_of(gravest: Change, count: int) -> str:
    more = f" (+{count - 1} more)" if count > 1 else ""
    return f"{_name(gravest)} {_what(gravest)} on {_short(gravest.series.testbed)}{more}"


def cause_sentence(change: Change, environment: list[Difference]) -> str:
    differs = f"Changed: {_list(environment)}." if environment else "Nothing recorded differs."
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
    return (
        f"The source and the environment both changed. {differs}"
        if environment
        else "The run before worked."
    )


def opened_text(regression: Regression, explanation: Explanation) -> str:
    shown = regression.changes[:_LISTED_CHANGES]
    lines = [_change_line(change, regression.changes[0]) for change in shown]
    if regression.change_count > len(shown):
        lines.append(f"and {regression.change_count - len(shown)} more")
    if explanation.failure_message:
        lines.append(_short(explanation.failure_message, 200))
    lines += [_range_line(regression.range), f"Cause: {regression.cause}. {explanation.summary}"]
    if explanation.moved:
        lines.append(f"Also moved: {_list(explanation.moved)}")
    return "\n".join(lines)


def _range_line(span: Range) -> str:
    good, bad = span.good, span.bad
    if good.sha and bad.sha and good.sha != bad.sha:
        subject = f" ({_short(bad.subject)})" if bad.subject else ""
        return f"Commits: {good.sha[:10]}..{bad.sha[:10]}{subject}"
    same = f", both at {bad.sha[:10]}" if bad.sha and good.sha else ""
    return f"Runs: {good.started_at:%b %d %H:%M} to {bad.started_at:%b %d %H:%M} UTC{same}"


def _change_line(change: Change, gravest: Change) -> str:
    series = change.series
    case = f"{_name(change)} {_short(describe_params(series.params), 100)}".strip()
    if series.testbed != gravest.series.testbed:
        case += f" on {_short(series.testbed)}"
    if change.after is None or change.effect is None:
        return f"{case}: {change.failure}"
    before, after = (format_value(value, series.unit) for value in (change.before, change.after))
    return f"{case}: {before} to {after} ({'+' if change.effect > 0 else '-'}{_percent(change)})"


def _name(change: Change) -> str:
    series = change.series
    name = _short("/".join(dict.fromkeys(filter(None, (series.operation, series.kernel)))))
    return name if series.metric in ("time", series.unit) else f"{name} {_short(series.metric)}"


def _what(change: Change) -> str:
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
