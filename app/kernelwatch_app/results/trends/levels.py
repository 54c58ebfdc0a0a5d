"""The levels that a series has had, in a fixed amount of space, kept up a point at a time.

Values are natural logarithms, so a difference is a ratio. Times are Unix seconds.
"""

import struct
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Self

MAX_PAST_LEVELS = 32
PAST_LEVEL = struct.Struct("<df")
"""When a level ended, and what it was."""

_SIGMAS = 3.0
# The median distance between two normal values is 0.954 sigma.
_SIGMA_PER_JUMP = 1.048
_MIN_STEP = 0.005
_MIN_POINTS_FOR_NOISE = 5
_NOISE_POINTS = 16
_LEVEL_POINTS = 7
_HEADER = struct.Struct("<BB")


def _median(values: list[float]) -> float:
    ordered = sorted(values)
    middle = len(ordered) // 2
    return (ordered[middle] + ordered[~middle]) / 2


@dataclass(slots=True)
class Levels:
    first_s: float | None = None
    settled_s: float | None = None
    """The time of the newest point that belongs to a level."""
    level: float | None = None
    margin: float = 0.0
    """How far noise alone takes a point from its level. 0 until there are points enough."""
    odd_s: float | None = None
    odd: float | None = None
    """The newest point, while it is off the level and no other has borne it out."""
    past: bytes = b""
    held: list[float] = field(default_factory=list)
    """The newest points of the current level."""
    recent: list[float] = field(default_factory=list)
    points_since_cut: int = 0
    _jumps: list[float] = field(default_factory=list)
    """The distances between neighbours in `recent`."""

    def add(self, time_s: float, value: float, *, new_code: bool = False) -> None:
        """A lone point off the level may be a spike, unless the code changed with it."""
        if self.settled_s is not None and time_s < (self.odd_s or self.settled_s):
            self._move_back_to(time_s)
        tolerance = max(self.margin, _MIN_STEP)
        if self.level is None:
            self.first_s = time_s
            self._hold(time_s, value)
        elif abs(value - self.level) <= tolerance:
            # Cutting now and then keeps a drift, or a step within the noise, from being lost.
            if self.points_since_cut >= _LEVEL_POINTS:
                self._cut(time_s)
            self._hold(time_s, value)
        elif self.odd is not None and (self.odd > self.level) == (value > self.level):
            assert self.odd_s is not None
            self._step(self.odd_s, self.odd)
            self.add(time_s, value, new_code=new_code)
            return
        elif new_code or len(self.recent) < _MIN_POINTS_FOR_NOISE:
            self._step(time_s, value)
        else:
            self.odd_s, self.odd = time_s, value
        recent, jumps = self.recent, self._jumps
        if recent:
            jumps.append(abs(value - recent[-1]))
        recent.append(value)
        if len(recent) > _NOISE_POINTS:
            del recent[0], jumps[0]
        if len(recent) >= _MIN_POINTS_FOR_NOISE:
            self.margin = _SIGMAS * _SIGMA_PER_JUMP * _median(jumps)

    def _hold(self, time_s: float, value: float) -> None:
        self.held.append(value)
        del self.held[:-_LEVEL_POINTS]
        self.level, self.settled_s, self.odd_s, self.odd = _median(self.held), time_s, None, None
        self.points_since_cut += 1

    def _step(self, time_s: float, value: float) -> None:
        self._cut(time_s)
        self.held = []
        self._hold(time_s, value)

    def _cut(self, time_s: float) -> None:
        self.past += PAST_LEVEL.pack(time_s, self.level)
        self.points_since_cut = 0
        if len(self.past) > MAX_PAST_LEVELS * PAST_LEVEL.size:
            self._forget_one(time_s)

    def _forget_one(self, now_s: float) -> None:
        """The next level takes the place of the one that is briefest, oldest and most like it."""
        past = list(PAST_LEVEL.iter_unpack(self.past))
        costs = [
            (abs(level - following) + _MIN_STEP / 5) * (end_s - start_s) / (now_s - start_s + 1)
            for (start_s, _), (end_s, level), (_, following) in zip(
                past, past[1:], past[2:], strict=False
            )
        ]
        start = (costs.index(min(costs)) + 1) * PAST_LEVEL.size
        self.past = self.past[:start] + self.past[start + PAST_LEVEL.size :]

    def _move_back_to(self, time_s: float) -> None:
        """An old commit was run again lately. Its points still come before the next commit's."""
        self.past = b"".join(
            PAST_LEVEL.pack(min(end_s, time_s), level)
            for end_s, level in PAST_LEVEL.iter_unpack(self.past)
        )
        self.first_s = min(self.first_s or time_s, time_s)
        self.odd_s = self.odd_s and min(self.odd_s, time_s)

    def packed_points(self) -> bytes:
        """What only `add` needs."""
        values = (*self.held, *self.recent)
        header = _HEADER.pack(len(self.held), self.points_since_cut)
        return header + struct.pack(f"<{len(values)}d", *values)

    def with_points(self, packed: bytes) -> Self:
        held, self.points_since_cut = _HEADER.unpack_from(packed)
        values = list(struct.unpack_from(f"<{len(packed) // 8}d", packed, _HEADER.size))
        self.held, self.recent = values[:held], values[held:]
        self._jumps = [abs(after - before) for before, after in pairwise(self.recent)]
        return self
