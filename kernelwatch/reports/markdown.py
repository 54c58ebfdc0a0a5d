"""A report for an issue, a wiki or a CI job's summary."""

from kernelwatch.comparison.markdown import code_cell, code_span
from kernelwatch.reports.sections import opening, page_of, sections
from kernelwatch.wire.summaries import Summary


def render_markdown(summary: Summary, url: str) -> str:
    lines = [f"## [{code_span(summary.project)}]({url}{page_of(summary)}): {summary.headline}"]
    lines += [f"\n{line}" for line in opening(summary)]
    for title, rows, left_out in sections(summary):
        lines += ["", f"### {title}", "", "| | | |", "| --- | --- | ---: |"]
        lines += [
            f"| [{code_cell(row.name)}]({url}{row.path}) | {code_cell(row.about)} | {row.figure} |"
            for row in rows
        ]
        lines += ["", f"And {left_out:,} more."] * bool(left_out)
    return "\n".join(lines) + "\n"
