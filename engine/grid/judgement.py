"""The automatic player's rule of thumb: the strokes that a tour golfer needs from each square.

It only ranks calls. What a call then does comes from the charts alone.
"""

from functools import lru_cache
from typing import Any

import numpy as np

from engine.grid import lies
from engine.grid.course import HoleMap
from engine.grid.geometry import SQUARE, Point, distance, feet
from engine.grid.situation import Situation
from engine.statistics import Floats, Integers

_BY_YARDS = (0, 20, 100, 200, 300, 600), (2.2, 2.4, 2.8, 3.2, 3.7, 4.8)
_BY_FEET = (0, 1, 3, 8, 15, 30, 90), (0, 1, 1.05, 1.5, 1.8, 2, 2.4)
_FOR_THE_LIE = {
    lies.INTERMEDIATE: 0.08,
    lies.ROUGH: 0.22,
    lies.BUNKER: 0.35,
    lies.TRAP: 0.25,
    lies.DEEP: 0.5,
    lies.UNDER_TREE: 0.65,
    lies.STYMIED: 0.85,
    lies.WATER: 1.3,
}


def putts_from(length: Any) -> Floats:
    return np.asarray(np.interp(length, *_BY_FEET))


class Judgement:
    """Arrays by row and column, with a border that stands for all that is off the map."""

    def __init__(self, hole: HoleMap, pin: Point) -> None:
        self._corner = Point(hole.first_x - SQUARE, min(hole.rows) - SQUARE)
        xs = [self._corner.x + SQUARE * n for n in range(max(map(len, hole.rows.values())) + 2)]
        ys = range(self._corner.y, max(hole.rows) + 2 * SQUARE, SQUARE)
        squares = [Point(x, y) for y in ys for x in xs]
        yards = [distance(at, pin) for at in squares]
        found = [lies.lie_at(hole, at, far) for at, far in zip(squares, yards, strict=True)]
        strokes = np.interp(yards, *_BY_YARDS) + [_FOR_THE_LIE.get(lie, 0) for lie in found]
        green = [n for n, lie in enumerate(found) if lie is lies.GREEN]
        strokes[green] = putts_from([feet(squares[n], pin) for n in green])
        strokes[[lie is lies.OUT for lie in found]] = np.nan
        self._strokes = strokes
        self._factors = np.array([lie.roll_factor for lie in found])
        self._shape = len(ys), len(xs)

    def _index(self, x: Any, y: Any) -> Integers:
        row, column = (y - self._corner.y) // SQUARE, (x - self._corner.x) // SQUARE
        return np.asarray(np.ravel_multi_index((row, column), self._shape, mode="clip"))

    def at(self, now: Situation, x: Any, y: Any) -> Floats:
        """Out of bounds costs a stroke more than starting again."""
        strokes = self._strokes[self._index(x, y)]
        return np.where(np.isnan(strokes), 1 + self._strokes[self._index(*now.at)], strokes)

    def after(self, now: Situation, x: Integers, y: Integers, roll: Integers) -> Floats:
        """For final carry points. The roll is judged only by where the ball lands."""

        def across(along: Integers) -> Integers:
            if not (now.bends and (dogleg := now.hole.dogleg)):
                return x
            return np.asarray(x + dogleg.shift(along) * (x * dogleg.turn >= 0))

        squares = np.ceil(np.maximum(roll, 0) * self._factors[self._index(across(y), y)] / SQUARE)
        end = y + now.forward * SQUARE * squares.astype(np.intp)
        return self.at(now, across(end), end)


judgement = lru_cache(maxsize=256)(Judgement)
