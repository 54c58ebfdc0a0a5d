"""A comparison as a comment for a pull request."""

import re
from collections import Counter
from collections.abc import Iterable

from kernelwatch.comparison.cells import (
    FIGURE_HEADINGS,
    case_words,
    figures,
    spans_testbeds,
    verdict_words,
)
from kernelwatch.wire.comparisons import Comparison, ComparisonRow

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
    with_testbed, kernels = spans_testbeds(comparison), _notable_by_kernel(comparison)
    gravest = _fitting(
        _line(rows[0], with_testbed, _tally(rows)) for rows in kernels[:_MAX_KERNELS]
    )
    if gravest:
        lines += ["", *_HEAD, *gravest]
    if unlisted := len(kernels) - len(gravest):
        lines += ["", f"And {unlisted} more kernels."]
    others = [row for at, rows in enumerate(kernels) for row in rows[at < len(gravest) :]]
    others += [row for row in comparison.rows if row.verdict == "same"]
    if others:
        folded = _fitting(_line(row, with_testbed) for row in others)
        lines += ["", f"<details><summary>{len(others)} other rows</summary>", "", *_HEAD, *folded]
        if beyond := len(others) - len(folded):
            lines += ["", f"{beyond} more rows do not fit in a comment; `--json` lists them all."]
        lines += ["", "</details>"]
    return "\n".join(lines) + "\n"


def _notable_by_kernel(comparison: Comparison) -> list[list[ComparisonRow]]:
    """The gravest comes first, among kernels and within each, as it does among the rows."""
    kernels: dict[tuple[str | None, str], list[ComparisonRow]] = {}
    for row in comparison.rows:
        if row.verdict != "same":
            kernels.setdefault((row.operation, row.kernel), []).append(row)
    return list(kernels.values())


def _tally(rows: list[ComparisonRow]) -> str:
    counts = ", ".join(f"{n} {verdict}" for verdict, n in Counter(r.verdict for r in rows).items())
    return f"<br>the worst of {counts}" if len(rows) > 1 else ""


def _fitting(lines: Iterable[str]) -> list[str]:
    kept, room = [], _MAX_TABLE_CHARACTERS
    for line in lines:
        if (room := room - len(line) - 1) < 0:
            break
        kept.append(line)
    return kept
