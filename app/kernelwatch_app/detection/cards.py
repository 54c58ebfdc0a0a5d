"""The cards of a pool differ in speed. Learn each one's factor, and take it out of the series."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from statistics import median_high, median_low

from kernelwatch_app.detection.points import Point

Factors = Mapping[str, float]
"""By card: what it reads, as a multiple of what the series' levels are stated in."""

# A card that takes every run for this long, after a history this long, has replaced the others.
_REPLACING_POINTS, _SETTLED_POINTS = 6, 8
# The median of fewer would take in a pair that lies across a change in the code.
_OUTVOTING_PAIRS = 3

MayBeCode = Callable[[Point, Point], bool]
"""Whether the move between two points is, or has yet to be cleared of being, the code's doing."""


def learn_factors(points: list[Point], earlier: Factors, may_be_code: MayBeCode) -> Factors:
    """`points` holds no failures. A card of `earlier` keeps its factor, so that levels compare."""
    by_card: dict[str, list[int]] = defaultdict(list)
    for index, point in enumerate(points):
        if point.run.card and point.value > 0:
            by_card[point.run.card].append(index)
    factors: dict[str, float] = {}
    placed: dict[int, float] = {}
    for card, indices in by_card.items():
        factors[card] = _factor_of(points, indices, placed, factors, may_be_code)
        if len(factors) < len(by_card):
            placed |= {index: points[index].value / factors[card] for index in indices}
    for card, indices in list(by_card.items())[1:]:
        factors[card] = _refined(points, indices, factors) or factors[card]
    kept = [card for card in factors if card in earlier]
    if not kept:
        return factors
    anchor = next((card for card in kept if earlier[card] == 1), kept[0])
    return {card: factor / factors[anchor] * earlier[anchor] for card, factor in factors.items()}


def without_factors(points: list[Point], factors: Factors) -> list[Point]:
    if all(factor == 1 for factor in factors.values()):
        return points
    return [
        point._replace(value=point.value / factors.get(point.run.card or "", 1.0))
        for point in points
    ]


def _factor_of(
    points: list[Point],
    indices: list[int],
    placed: dict[int, float],
    factors: Factors,
    may_be_code: MayBeCode,
) -> float:
    """`placed` has the points of the cards that came earlier, with their factors taken out."""
    if not placed:
        return 1.0
    earlier = max(index for index in placed if index < indices[0])
    takes_turns = max(placed) > indices[0]
    is_alone = len(indices) == len(points) - indices[0]
    may_yet = is_alone and (len(indices) < _REPLACING_POINTS or indices[0] < _SETTLED_POINTS)
    # Neighbours in history mostly ran like code, and the median passes over those that did not.
    pairs = [(own, other) for own in indices for other in (own - 1, own + 1) if other in placed]
    pairs = pairs or [(indices[0], earlier)]
    if len(pairs) < _OUTVOTING_PAIRS:
        clear = [pair for pair in pairs if not may_be_code(points[min(pair)], points[max(pair)])]
        # A card's only run may be one slow commit, which the next one reverts.
        pairs = clear if len(indices) > 1 or clear == pairs else []
    if not (pairs and (takes_turns or may_yet)):
        # Nothing tells the new card's speed from a change in the code, so the step has to show.
        return factors[points[earlier].run.card or ""]
    return _middle([points[own].value / placed[other] for own, other in pairs])


def _refined(points: list[Point], indices: list[int], factors: Factors) -> float | None:
    """Against the cards that came later too, which may give it enough pairs."""
    ratios = [
        points[own].value / other.value * factors[other.run.card]
        for own in indices
        for other in points[max(own - 1, 0) : own + 2]
        if other.run.card and other.run.card != points[own].run.card and other.value > 0
    ]
    return _middle(ratios) if len(ratios) >= _OUTVOTING_PAIRS else None


def _middle(ratios: list[float]) -> float:
    """Of two that disagree, one lies across a step. Their mean would be right for neither."""
    return min(median_low(ratios), median_high(ratios), key=lambda ratio: abs(ratio - 1))
