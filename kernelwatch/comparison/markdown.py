"""A comparison as a comment for a pull request."""

import re

from kernelwatch.comparison.cells import (
    FIGURE_HEADINGS,
    case_words,
    figures,
    spans_testbeds,
    verdict_words,
)
from kernelwatch.wire.comparisons import Comparison, ComparisonRow

# GitHub refuses a comment of over 65,536 characters.
_MAX_CHARACTERS = 60_000
_LONGEST_CELL, _LONGEST_REMARK = 200, 1000
_HEAD = [
    f"| verdict | kernel | case | {' | '.join(FIGURE_HEADINGS)} |",
    "| --- | --- | --- | ---: | ---: | ---: | ---: |",
]


def code_span(text: str, longest: int = _LONGEST_CELL) -> str:
    """Inside a code span nothing is a link, a tag or a mention."""
    text = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split()).replace("`", "'")
    if len(text) > longest:
        text = f"{text[:longest]}\u2026"
    return f"`{text}`" if text else ""


def code_cell(text: str) -> str:
    return re.sub(r"\\*\|", r"\\|", code_span(text))


def _line(row: ComparisonRow, with_testbed: bool) -> str:
    verdict = f"**{row.verdict}**" if row.fails else verdict_words(row)
    base, head, *relative = figures(row)
    values = [text if row.unit == "s" else code_cell(text) for text in (base, head)]
    case = code_cell(case_words(row, with_testbed)) + (
        f"<br>{code_cell(row.note)}" if row.note else ""
    )
    return f"| {' | '.join([verdict, code_cell(row.kernel), case, *values, *relative])} |"


def render_markdown(comparison: Comparison) -> str:
    lines = [
        f"### Kernelwatch: {comparison.summary}",
        "",
        f"{code_span(comparison.head)} against {code_span(comparison.base)}. A change counts from "
        f"{comparison.gate.threshold * 100:g}%, and only beyond its row's noise.",
        *(
            f"\n> **Could not tell:** {code_span(doubt, _LONGEST_REMARK)}"
            for doubt in comparison.doubts
        ),
        *(f"\n> {code_span(warning, _LONGEST_REMARK)}" for warning in comparison.warnings),
    ]
    with_testbed, room = spans_testbeds(comparison), _MAX_CHARACTERS - sum(map(len, lines))
    notable: list[str] = []
    same: list[str] = []
    for row in comparison.rows:
        line = _line(row, with_testbed)
        if (room := room - len(line) - 1) < 0:
            break
        (same if row.verdict == "same" else notable).append(line)
    if notable:
        lines += ["", *_HEAD, *notable]
    if same:
        lines += ["", f"<details><summary>{len(same)} the same</summary>", ""]
        lines += [*_HEAD, *same, "", "</details>"]
    if beyond := len(comparison.rows) - len(notable) - len(same):
        lines += ["", f"{beyond} more rows do not fit in a comment; `--json` lists them all."]
    return "\n".join(lines) + "\n"
