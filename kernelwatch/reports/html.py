"""A report as one file, with no script and nothing to fetch."""

from html import escape

from kernelwatch.reports.sections import Section, opening, page_of, sections
from kernelwatch.wire.summaries import Summary

_STYLE = """
body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem; color: #181c20; background: #fff;
  font: 15px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums; }
h1 { margin: 0; font-size: 1.6rem; } h2 { margin: 1.6rem 0 0.4rem; font-size: 1rem; }
p { margin: 0.4rem 0; } a { color: #0d6b64; text-decoration: none; }
table { width: 100%; border-collapse: collapse; }
td { padding: 0.3rem 0.5rem 0.3rem 0; border-top: 1px solid #e1e4e8; overflow-wrap: anywhere; }
small { display: block; color: #59626c; }
td:last-child { padding-right: 0; text-align: right; white-space: nowrap; }
svg { width: 100%; font-size: 12px; } .worse { color: #b3261e; } .better { color: #17692f; }
.mixed, .unknown { color: #805400; }
@media (max-width: 40rem) { svg { font-size: 20px; } }
"""
_COLOURS = ("#1f6fd6", "#d2610c", "#8a4fd3", "#0b8f82", "#c93d8e", "#a07d00")
_LEFT, _RIGHT, _TOP, _BOTTOM, _HEIGHT = 76, 800, 12, 170, 206
_MIN_SPAN = 0.02


def render_html(summary: Summary, url: str) -> str:
    project = escape(summary.project)
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{project}: {summary.headline}</title><style>{_STYLE}</style><main>",
        f'<p><a href="{escape(url + page_of(summary))}">{project}</a>,',
        f"{summary.since:%Y-%m-%d} to {summary.until:%Y-%m-%d}</p>",
        f'<h1 class="{summary.standing}">{summary.headline}</h1>',
        *(f"<p>{line}</p>" for line in opening(summary)),
        _chart(summary),
        *(_table(section, url) for section in sections(summary)),
        "</main></html>\n",
    ]
    return "\n".join(parts)


def _table(section: Section, url: str) -> str:
    rows = "".join(
        f'<tr><td><a href="{escape(url + row.path)}">{escape(row.name)}</a>'
        f"<small>{escape(row.about)}</small></td><td>{escape(row.figure)}</td></tr>\n"
        for row in section.rows
    )
    more = f"<p><small>And {section.left_out:,} more.</small></p>" if section.left_out else ""
    return f"<h2>{section.title}</h2><table>\n{rows}</table>{more}"


def _chart(summary: Summary) -> str:
    indices = [index for index in summary.indices if index.values]
    indices = sorted(indices, key=lambda index: -abs(index.change or 0))[: len(_COLOURS)]
    if not indices:
        return ""
    values = [value for index in indices for value in index.values]
    room = max(0.0, _MIN_SPAN - (max(values) - min(values))) / 2
    low, high = min(values) - room, max(values) + room

    def y(value: float) -> str:
        return f"{_BOTTOM - (value - low) / (high - low) * (_BOTTOM - _TOP):.1f}"

    marks = [f'<path d="M{_LEFT} {y(1)}H{_RIGHT}" stroke="#c3c9d0"/>']
    marks += [f'<text y="{y(each)}" dy="4">{each - 1:+.1%}</text>' for each in (low, high)]
    marks += [
        f'<text x="{x}" y="{_HEIGHT - _TOP}" text-anchor="{side}">{when:%d %b %H:%M}</text>'
        for x, side, when in ((_LEFT, "start", summary.since), (_RIGHT, "end", summary.until))
    ]
    legend = []
    for index, colour in zip(indices, _COLOURS, strict=False):
        step = (_RIGHT - _LEFT) / (len(index.values) - 1)
        points = " ".join(f"{_LEFT + at * step:.1f},{y(v)}" for at, v in enumerate(index.values))
        name = escape(index.testbed)
        marks.append(
            f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2">'
            f"<title>{name}</title></polyline>"
        )
        legend.append(f'<span style="color: {colour}">&#9632;</span> {name}')
    return (
        "<h2>Time against the start of the period: lower is better</h2>"
        f'<svg viewBox="0 0 {_RIGHT} {_HEIGHT}" role="img" aria-label="Index by testbed">'
        f"{''.join(marks)}</svg><p><small>{' &nbsp; '.join(legend)}</small></p>"
    )
