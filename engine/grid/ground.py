"""From the final carry point to where the ball stops."""

from engine.grid import lies
from engine.grid.course import UNPLAYABLE, HoleMap
from engine.grid.geometry import SQUARE, Point, line
from engine.grid.situation import Situation


def run_out(now: Situation, carried: Point, roll: int) -> Point:
    """Where the ball stops (DOG-2 to DOG-4, ROLL-1 to ROLL-3)."""
    dogleg = now.hole.dogleg if now.bends else None

    def on_the_map(y: int) -> Point:
        shifts = dogleg and carried.x * dogleg.turn >= 0
        return Point(carried.x + (dogleg.shift(y) if dogleg and shifts else 0), y)

    at = on_the_map(carried.y)
    halved = False
    while factor := lies.lie_at(now.hole, at).roll_factor:
        if factor < 1 and not halved:
            roll, halved = -(-roll // (2 * SQUARE)) * SQUARE, True
        if roll <= 0:
            break
        at, roll = on_the_map(at.y + now.forward * SQUARE), roll - SQUARE
    return at


def entry_point(hole: HoleMap, start: Point, splash: Point) -> Point:
    """PEN-1."""
    squares = line(start, splash)
    if start.y == splash.y:
        squares = [Point(x, y) for y, x in line(Point(start.y, start.x), Point(splash.y, splash.x))]
    return next(at for at in reversed(squares) if hole.terrain(at) not in UNPLAYABLE)
