"""Shapes as a manifest writes them, where a list of values multiplies the cases."""

import itertools
import math

DEFAULT_SHAPE_SET = "default"
MAX_SHAPES_IN_A_SET = 10_000


def named_sets(shapes: object) -> object:
    sets = {DEFAULT_SHAPE_SET: shapes} if isinstance(shapes, list) else shapes
    if not isinstance(sets, dict):
        return sets
    return {
        name: _multiplied(each) if isinstance(each, list) else each for name, each in sets.items()
    }


def _multiplied(shapes: list[object]) -> list[object]:
    cases: list[object] = []
    for shape in shapes:
        if not isinstance(shape, dict):
            cases.append(shape)
            continue
        choices = {k: value if isinstance(value, list) else [value] for k, value in shape.items()}
        for name in (name for name, values in choices.items() if not values):
            raise ValueError(f"the list for `{name}` is empty")
        if len(cases) + math.prod(map(len, choices.values())) > MAX_SHAPES_IN_A_SET:
            raise ValueError(f"come to over {MAX_SHAPES_IN_A_SET:,} cases")
        cases += (
            dict(zip(choices, each, strict=True)) for each in itertools.product(*choices.values())
        )
    return cases
