"""Sharing the last wave's tiles with the workers that would idle; see `last_wave.cuh`."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from kernelwatch_kernels.gemm.plans.steps import cdiv

# An owner adds its pieces one after another, so many are better left to a second launch.
_MAX_PIECES = 6
# The epilogue that stores through TMA counts on this many steps in every job.
_MIN_STEPS = 2
# `pieces_arrived` has 16384 counters, and an SM holds at most 64 warps.
_MAX_SMS = 256


class LastWave(NamedTuple):
    """Counted in workers, which are blocks or clusters, and in the tiles that those take."""

    workers: int
    first_tile: int
    tiles: int
    pieces: int
    """That each tile gives away."""
    piece_steps: int

    @property
    def helpers(self) -> int:
        return self.workers - self.tiles

    @property
    def turns(self) -> int:
        """How many pieces the busiest helper takes."""
        return cdiv(self.tiles * self.pieces, self.helpers)


def last_waves(
    tiles: int, workers: int, steps: int, handover_steps: float, sm_count: int
) -> Iterator[LastWave]:
    """Those worth trying. Handing a piece over takes as long as `handover_steps` do."""
    left = tiles % workers
    if not left or sm_count > _MAX_SMS:
        return
    helpers = workers - left
    filling = (helpers // left, 2 * helpers // left, min(helpers // left, _MAX_PIECES // 2))
    for pieces in sorted({max(1, min(count, _MAX_PIECES)) for count in filling}):
        # So that the helpers finish together with the owners.
        turns = cdiv(left * pieces, helpers)
        even = (steps - turns * handover_steps) / (turns + pieces)
        # A step too few in each piece delays the owner, and a step too many the helpers.
        piece_steps = math.floor(even + pieces / (turns + pieces))
        if min(piece_steps, steps - pieces * piece_steps) >= _MIN_STEPS:
            yield LastWave(workers, tiles - left, left, pieces, piece_steps)
