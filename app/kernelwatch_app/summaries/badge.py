"""A summary's figure as an image for a README."""

from html import escape

from kernelwatch.reports.sections import change_words
from kernelwatch.wire.summaries import Summary

# Each holds 4.5:1 against white text.
_COLOURS = {
    "better": "#17692f",
    "steady": "#17692f",
    "mixed": "#805400",
    "worse": "#b3261e",
    "unknown": "#59626c",
}
_CHARACTER_PX, _PADDING_PX = 6.4, 7


def render_badge(summary: Summary, days: float) -> str:
    """Text is stretched to its box, since the reader's font is not known."""
    label = f"kernels, {days:g} d"
    figure = "no data" if summary.change is None else change_words(summary.change)
    standing = summary.standing
    if summary.stale_since:
        figure = f"no data since {summary.stale_since.day} {summary.stale_since:%b %Y}"
    if summary.failing.kernels:
        figure, standing = f"{figure}, {summary.failing.kernels} failing", "worse"
    left, right = (round(len(text) * _CHARACTER_PX) + 2 * _PADDING_PX for text in (label, figure))
    texts = "".join(
        f'<text x="{start + _PADDING_PX}" y="14" textLength="{width - 2 * _PADDING_PX}">'
        f"{escape(text)}</text>"
        for text, start, width in ((label, 0, left), (figure, left, right))
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{left + right}" height="20" role="img">'
        f"<title>{escape('; '.join([summary.headline, *summary.attention]))}</title>"
        f'<rect width="{left + right}" height="20" rx="3" fill="{_COLOURS[standing]}"/>'
        f'<path d="M3 0H{left}V20H3a3 3 0 0 1-3-3V3a3 3 0 0 1 3-3" fill="#3a4149"/>'
        f'<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">{texts}</g>'
        "</svg>"
    )
