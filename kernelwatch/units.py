"""Units of time, and how quantities are written for people."""

METERED_UNITS = {"energy": "J", "memory": "bytes"}
"""By metric. These say nothing of speed."""

_SPELLINGS = {
    1e-12: "ps psec psecond picosecond",
    1e-9: "ns nsec nsecond nanosecond",
    1e-6: "us \u00b5s \u03bcs usec usecond microsecond",
    1e-3: "ms msec msecond millisecond",
    1.0: "s sec second",
    60.0: "min minute",
    3600.0: "h hr hour",
}
_SECONDS = {
    spelling: seconds
    for seconds, words in _SPELLINGS.items()
    for word in words.split()
    for spelling in ([word, f"{word}s"] if len(word) > 2 else [word])
}


def seconds_per(unit: str) -> float | None:
    """How many seconds one `unit` is, or None when it is not a unit of time."""
    return _SECONDS.get(unit.strip().lower())


def in_seconds(value: float, seconds_per_unit: float) -> float:
    """Dividing by a whole number is exact where multiplying is not: 5 us is 5e-06, to the digit."""
    return value / round(1 / seconds_per_unit) if seconds_per_unit < 1 else value * seconds_per_unit


def three_figures(value: float) -> str:
    rounded = float(f"{value:.3g}")
    if rounded == 0 or not 1e-3 <= abs(rounded) < 1e9:
        return f"{rounded:.3g}"
    return f"{rounded:,.0f}" if abs(rounded) >= 100 else f"{rounded:#.3g}"


def format_value(value: float, unit: str = "s") -> str:
    """Three significant figures and a unit, as `506 µs`."""
    if unit != "s":
        return f"{three_figures(value)} {unit}"
    rounded = abs(float(f"{value:.3g}"))
    for seconds, name in ((1.0, "s"), (1e-3, "ms"), (1e-6, "\u00b5s")):
        if rounded >= seconds:
            return f"{three_figures(value / seconds)} {name}"
    return f"{three_figures(value / 1e-9)} ns"
