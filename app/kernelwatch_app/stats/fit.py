"""A series seen as flat segments."""

from itertools import pairwise

import numpy as np

from kernelwatch_app.stats.noise import Floats, Indices, median


class Fit:
    """Points on the relative scale, cut at `changes`. Change k parts segments k and k + 1."""

    def __init__(self, points: Floats, changes: Indices) -> None:
        self.points = points
        self.changes = changes
        self.edges: Indices = np.concatenate(([0], changes, [len(points)]))
        self.lengths: Indices = self.edges[1:] - self.edges[:-1]
        self.levels: Floats = np.array(
            [median(points[start:end]) for start, end in pairwise(self.edges.tolist())]
        )
        self.steps: Floats = self.levels[1:] - self.levels[:-1]
        self.residuals: Floats = points - self.levels.repeat(self.lengths)
