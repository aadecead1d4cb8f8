"""Yards on a map of five-yard squares."""

import math
import re
from typing import NamedTuple

SQUARE = 5


class Point(NamedTuple):
    """GEO-1: the tee is (0, 0), y grows toward the green, and x to the right."""

    x: int
    y: int

    def __str__(self) -> str:
        return f"{sideways(self.x)} {self.y}"


TEE = Point(0, 0)


def sideways(x: int) -> str:
    return f"{abs(x)}{'R' if x > 0 else 'L'}" if x else "0"


def read_sideways(text: str) -> int:
    """The inverse of `sideways`, for a match in small letters: "10l", "5 right" or "0"."""
    return int(re.sub(r"\D", "", text)) * (-1 if "l" in text else 1)


def inc(yards: int) -> int:
    """GEO-4."""
    return SQUARE * (abs(yards) // 15)


def span(one: int, other: int) -> int:
    """GEO-4."""
    smaller, larger = sorted((abs(one), abs(other)))
    return larger + inc(smaller)


def forward(ball: Point, pin: Point) -> int:
    """GEO-2."""
    return -1 if ball.y > pin.y else 1


def short_sided(ball: Point, pin: Point) -> bool:
    """GEO-3."""
    return ball.x * pin.x > 0


def distance(ball: Point, pin: Point) -> int:
    """GEO-4, and APP-2 when short-sided."""
    return span(pin.y - ball.y, ball.x if short_sided(ball, pin) else ball.x - pin.x)


def feet(ball: Point, pin: Point) -> int:
    """PUTT-1."""
    return round(3 * math.dist(ball, pin)) or 3


def line(start: Point, end: Point) -> list[Point]:
    """BLK-1: on each row from one to the other, the square nearest the line; ties toward x = 0."""
    rows = abs(end.y - start.y) // SQUARE
    squares = [start]
    for row in range(1, rows + 1):
        across = (start.x * (rows - row) + end.x * row) / (rows * SQUARE)
        nearest = math.ceil(abs(across) - 0.5) * (1 if across > 0 else -1)
        squares.append(Point(nearest * SQUARE, start.y + (end.y - start.y) * row // rows))
    return squares
