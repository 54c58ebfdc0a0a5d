"""A comparison as a comment for a pull request."""

import re
from collections.abc import Iterable

from kernelwatch.comparison.cells import (
    FIGURE_HEADINGS,
    case_words,
    figures,
    spans_testbeds,
    verdict_words,
)
from kernelwatch.comparison.counting import by_verdict, count_of, grouped_by_kernel, in_words
from kernelwatch.wire.comparisons import Comparison, ComparisonRow

MAX_ROWS_SHOWN = 120
"""No row past these is shown, but the gravest of a kernel."""

# Two tables and the remarks stay well within GitHub's 65,536 characters. GitLab takes a million.
_MAX_TABLE_CHARACTERS, _MAX_KERNELS, _MAX_REMARKS = 5000, 20, 10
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


def _line(row: ComparisonRow, with_testbed: bool, tally: str = "") -> str:
    verdict = f"**{row.verdict}**" if row.fails else verdict_words(row)
    base, head, *relative = figures(row)
    values = [text if row.unit == "s" else code_cell(text) for text in (base, head)]
    case = code_cell(case_words(row, with_testbed)) + (
        f"<br>{code_cell(row.note)}" if row.note else ""
    )
    return f"| {' | '.join([verdict, code_cell(row.kernel), case + tally, *values, *relative])} |"


def render_markdown(comparison: Comparison) -> str:
    lines = [
        f"### Kernelwatch: {comparison.summary}",
        "",
        f"{code_span(comparison.head)} against {code_span(comparison.base)}. A change counts from "
        f"{comparison.gate.threshold * 100:g}%, and only beyond its row's noise.",
        *(
            f"\n> **Could not tell:** {code_span(doubt, _LONGEST_REMARK)}"
            for doubt in comparison.doubts[:_MAX_REMARKS]
        ),
        *(
            f"\n> {code_span(warning, _LONGEST_REMARK)}"
            for warning in comparison.warnings[:_MAX_REMARKS]
        ),
    ]
    rows, with_testbed = comparison.rows, spans_testbeds(comparison)
    kernels = grouped_by_kernel(row for row in rows if row.verdict != "same")
    gravest = _fitting(_line(own[0], with_testbed, _tally(own)) for own in kernels[:_MAX_KERNELS])
    if gravest:
        lines += ["", *_HEAD, *gravest]
    if unlisted := len(kernels) - len(gravest):
        lines += ["", f"And {unlisted} more kernels."]
    if others := count_of(rows) - len(gravest):
        shown = {id(own[0]) for own in kernels[: len(gravest)]}
        folded = _fitting(
            _line(row, with_testbed) for row in rows[:MAX_ROWS_SHOWN] if id(row) not in shown
        )
        lines += ["", f"<details><summary>{others} other rows</summary>", "", *_HEAD, *folded]
        if beyond := others - len(folded):
            lines += ["", f"{beyond} more rows do not fit in a comment; `--json` lists them all."]
        lines += ["", "</details>"]
    return "\n".join(lines) + "\n"


def _tally(rows: list[ComparisonRow]) -> str:
    return f"<br>the worst of {in_words(by_verdict(rows))}" if count_of(rows) > 1 else ""


def _fitting(lines: Iterable[str]) -> list[str]:
    kept, room = [], _MAX_TABLE_CHARACTERS
    for line in lines:
        if (room := room - len(line) - 1) < 0:
            break
        kept.append(line)
    return kept
