"""A summary's verdict in words. The page, the report, the digest and the badge all use these."""

from datetime import datetime

from kernelwatch.reports.sections import change_words
from kernelwatch.wire.summaries import Standing, Tally

MIN_CHANGE = 0.005


def standing_of(tally: Tally, *, failing: bool, needs_attention: bool) -> Standing:
    """A mean can hide a few kernels in trouble, so it is not calm while any is."""
    if tally.change is None:
        return "worse" if failing else "mixed" if needs_attention else "unknown"
    if tally.change >= MIN_CHANGE:
        return "worse"
    if tally.slower or failing:
        return "mixed" if tally.faster else "worse"
    if needs_attention:
        return "mixed"
    return "better" if tally.faster or tally.change <= -MIN_CHANGE else "steady"


def period_words(days: float, since: datetime, until: datetime, *, fitted: bool) -> str:
    if not fitted:
        return "in the last day" if days == 1 else f"in the last {round(days, 1) or days:g} days"
    end = f"{until.day} {until:%b %Y}"
    if since.date() == until.date():
        return f"on {end}"
    year = f" {since.year}" * (since.year != until.year)
    return f"from {since.day} {since:%b}{year} to {end}"


def headline(tally: Tally, period: str, *, measured: bool, stale_since: datetime | None) -> str:
    if tally.change is None:
        if not measured:
            return f"Nothing was measured on the main branch {period}"
        return f"Nothing that was measured {period} has an earlier level to compare with"
    change = change_words(tally.change)
    if abs(tally.change) < MIN_CHANGE and change != change_words(0):
        change = "little change"
    if stale_since:
        period = f"until {stale_since.day} {stale_since:%b}, and nothing is known since"
    return f"{change.capitalize()} overall {period}"
