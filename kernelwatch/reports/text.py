"""A report for a terminal or a mail."""

from kernelwatch.reports.sections import opening, sections
from kernelwatch.wire.summaries import Summary

_MAX_CELL = 100


def _plain(text: str) -> str:
    shown = "".join(mark if mark.isprintable() else " " for mark in text)
    return shown if len(shown) <= _MAX_CELL else f"{shown[: _MAX_CELL - 3]}..."


def title_of(summary: Summary) -> str:
    return f"{_plain(summary.project)}: {summary.headline}"


def body_of(summary: Summary) -> str:
    lines = opening(summary)
    for title, rows, left_out in sections(summary):
        width = max(len(row.figure) for row in rows)
        lines += ["", title]
        lines += [
            f"  {row.figure:>{width}}  {_plain(row.name)}  {_plain(row.about)}".rstrip()
            for row in rows
        ]
        lines += [f"  and {left_out:,} more"] * bool(left_out)
    return "\n".join(lines)


def render_text(summary: Summary, url: str) -> str:
    return f"{title_of(summary)}\n{body_of(summary)}\n"
