"""A hole's map as shapes, for `templates/print/grid-ground.html` to draw.

A picture's unit is a yard and its y runs downward, so the middle of the square (x, y) is at
(x, -y).
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from engine.grid.course import HoleMap, Terrain
from engine.grid.geometry import SQUARE, Point, sideways
from engine.statistics import Floats, Integers

_HALF = SQUARE / 2
_LAYERS = [Terrain(letter) for letter in "XWYDRIFTSG"]
"""From the bottom up. Each runs on under the edges of those above it, so that no gap shows."""
_NAMES: dict[str, str] = {terrain: terrain.words.replace(" ", "-") for terrain in Terrain}
_RANKS: dict[str, int] = {terrain: rank for rank, terrain in enumerate(_LAYERS)}
_LEEWAY = 1.0
"""The yards that an outline may stray from the middle of a square's side."""
_PASSES = 12
_TOO_SMALL_TO_RELAX = 10
_BORDER = 3
"""The squares by which a map is carried past its edge, so that the edge is not rounded."""
_TOLERANCE = 0.08


@dataclass(frozen=True)
class Drawing:
    """A picture of the squares of a hole whose middles are at `xs` and `ys`, both of which rise."""

    hole: HoleMap
    xs: range
    ys: range
    shapes: Mapping[Terrain, shapely.Geometry] = field(repr=False)

    @property
    def left(self) -> float:
        """The x of the picture's left edge."""
        return self.xs[0] - _HALF

    @property
    def top(self) -> float:
        """The y of the picture's top edge, which is farthest from the tee."""
        return -self.ys[-1] - _HALF

    @property
    def width(self) -> int:
        """The picture's width, in yards."""
        return SQUARE * len(self.xs)

    @property
    def height(self) -> int:
        """The picture's height, in yards."""
        return SQUARE * len(self.ys)

    @property
    def areas(self) -> dict[str, str]:
        """An SVG path by each terrain's name, in the order of painting."""
        frame = self.left, self.top, self.left + self.width, self.top + self.height
        paths = {t: _path(shape & shapely.box(*frame)) for t, shape in self.shapes.items()}
        return {_NAMES[terrain]: path for terrain, path in paths.items() if path}

    @property
    def squares(self) -> dict[str, str]:
        """The unsmoothed squares, as an SVG path by each terrain's name.

        They lie half a square right and down, as patterns are tiled.
        """
        first = (self.xs[0] - self.hole.first_x) // SQUARE
        rows = [self.hole.rows[y][first : first + len(self.xs)] for y in reversed(self.ys)]
        letters = np.array([[*row] for row in rows])
        return {
            _NAMES[letter]: "".join(
                f"M{self.xs[0] + left} {top - self.ys[-1]}h{right - left}v{bottom - top}"
                f"h{left - right}z"
                for left, top, right, bottom in (SQUARE * _blocks(letters == letter)).T.tolist()
            )
            for letter in np.unique(letters)
        }

    @property
    def columns(self) -> dict[int, str]:
        """The name that a player gives each column, by its x."""
        return {x: sideways(x) for x in self.xs}

    def shows(self, square: Point | None) -> bool:
        """Tell whether a square is in the picture."""
        return square is not None and square.x in self.xs and square.y in self.ys

    def part(self, xs: range, ys: range) -> "Drawing":
        """Return a picture of only these columns and rows."""
        return replace(self, xs=xs, ys=ys)


def drawing(hole: HoleMap) -> Drawing:
    """Draw the whole of a hole's map."""
    columns = len(next(iter(hole.rows.values())))
    xs = range(hole.first_x, hole.first_x + SQUARE * columns, SQUARE)
    return Drawing(hole, xs, range(min(hole.rows), max(hole.rows) + 1, SQUARE), _outlines(hole))


def _path(shape: shapely.Geometry) -> str:
    rings = (shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(shape)))
    return "".join(
        "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in ring[:-1].tolist()) + "z" for ring in rings
    )


def tracks(balls: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """Add to each ball, from the `shots` of a result, the `moves` that it made on the map."""
    return [{**ball, "moves": [s for s in ball["log"] if s["from"] != s["to"]]} for ball in balls]


def _outlines(hole: HoleMap) -> dict[Terrain, shapely.Geometry]:
    """Find natural outlines for a map's terrains, which leave each square mostly its own.

    They are to be painted in this order, and are in yards, with y downward.
    """
    ys = sorted(hole.rows, reverse=True)
    ranks = np.array([[_RANKS[letter] for letter in hole.rows[y]] for y in ys])
    left, top = hole.first_x - SQUARE / 2, -ys[0] - SQUARE / 2
    frame = shapely.box(left, top, left + SQUARE * ranks.shape[1], top + SQUARE * len(ys))
    ranks = np.pad(ranks, _BORDER, mode="edge")
    around = np.lib.stride_tricks.sliding_window_view(np.pad(ranks, 1, mode="edge"), (3, 3))
    shapes = {}
    for rank in np.unique(ranks):
        covered = (ranks >= rank) & (around == rank).any(axis=(2, 3))
        squares = shapely.union_all(shapely.box(*_blocks(covered)))
        corner = np.array([left, top]) - SQUARE * _BORDER
        natural = shapely.union_all([*_smoothed(squares, corner)]) & frame
        shapes[_LAYERS[rank]] = natural.simplify(_TOLERANCE, preserve_topology=False)
    return shapes


def _blocks(covered: NDArray[np.bool_]) -> Integers:
    """Cut some squares into a few rectangles, and give their lefts, tops, rights and bottoms.

    A run along a row is merged with identical runs directly below it.
    """
    steps = np.diff(covered.astype(int), prepend=0, append=0)
    (rows, lefts), (_, rights) = np.nonzero(steps > 0), np.nonzero(steps < 0)
    rows, lefts, rights = runs = np.array([rows, lefts, rights])[:, np.lexsort([rights, lefts])]
    goes_on = (np.diff(runs).T == (1, 0, 0)).all(axis=1)
    first, last = ~np.append(False, goes_on), ~np.append(goes_on, False)
    return np.array([lefts[first], rows[first], rights[first], rows[last] + 1])


def _smoothed(squares: shapely.Geometry, corner: Floats) -> Iterator[shapely.Geometry]:
    for part in shapely.get_parts(squares.segmentize(1)):
        rings = (corner + SQUARE * np.array(ring.coords) for ring in shapely.get_rings(part))
        shell, *holes = (_curve((ring[1:] + ring[:-1]) / 2) for ring in rings)
        yield shapely.Polygon(shell, holes).buffer(0)


def _curve(middles: Floats) -> Floats:
    """Smooth a ring by Taubin's method, which does not shrink it, and curve through its points."""

    def beside(points: Floats, before: int, after: int) -> Floats:
        round_ = np.concatenate([points[len(points) - before :], points, points[:after]])
        return (round_[: len(points)] + round_[before + after :]) / 2

    points, low, high = middles, middles - _LEEWAY, middles + _LEEWAY
    for pull in (0.6, -0.55) * _PASSES if len(middles) > _TOO_SMALL_TO_RELAX else ():
        points = points + pull * (beside(points, 1, 1) - points)
        points = np.minimum(np.maximum(points, low), high)
    for _ in range(2):
        between = (9 * beside(points, 0, 1) - beside(points, 1, 2)) / 8
        points = np.stack([points, between], axis=1).reshape(-1, 2)
    return points
