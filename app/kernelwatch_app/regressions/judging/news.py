"""Tell a change that is happening now, and may alert, from history that was loaded afterwards."""

from kernelwatch_app.regressions.judging.windows import Window

# Parallel jobs finish a little out of order. A run that lands further back is a backfill,
# whether or not it says so.
_FRONT_POINTS = 5
# A change that surfaces further back than this, as when a rule is edited, is not news.
_RECENT_POINTS = 40
# Statistics settle within this many points. A change with no live run so near is old history.
_SETTLING_POINTS = 10


def newsworthy(window: Window) -> range:
    """The indices on which this round's live runs have brought new evidence. Often none."""
    points = window.points
    arrived = [index for index, each in enumerate(points) if each.run.arrived and each.run.live]
    if window.policy.muted or not arrived:
        return range(0)
    # Changes wait for a confirmation, and the series may have gone on meanwhile.
    released = any(points[index].result_id in window.confirmations for index in arrived)
    front = len(points) - 1 if released else arrived[-1]
    if front < len(points) - _FRONT_POINTS:
        return range(0)
    return range(max(arrived[0] - _RECENT_POINTS, 0), front + 1)


def is_news(window: Window, recent: range, index: int) -> bool:
    following = window.points[index : index + _SETTLING_POINTS]
    return index in recent and any(point.run.live for point in following)
