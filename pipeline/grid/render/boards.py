"""A hole to play on: a millimetre to the yard, on as many joined sheets as that takes."""

import math
from collections.abc import Iterator
from itertools import pairwise

from engine.grid.course import HoleMap, Terrain
from engine.grid.geometry import Point, sideways
from engine.grid.wording import notes_on
from pipeline.grid.render.tables import SAMPLE_MARK, SHEET
from pipeline.grid.set.assemble import Course
from pipeline.grid.set.drawing import Drawing, drawing
from pipeline.printing.designer import Designer
from pipeline.printing.pages import Piece

_COLUMNS, _ROWS = 31, 50
"""The squares that a sheet holds."""


def places(hole: HoleMap) -> dict[str, str]:
    """Give the squares of a hole's pins, front and drop, by field."""
    pins = {f"pin.{number}": str(pin) for number, pin in enumerate(hole.pins, 1)}
    return pins | {"front": str(hole.front), "drop": str(hole.drop or "–")}


def boards(designer: Designer, course: Course, hole: HoleMap, is_sample: bool) -> list[Piece]:
    """Draw one hole as a piece for each of the sheets that it takes."""
    whole = _in_bounds(drawing(hole))
    parts, pieces = [*_sheets(whole)], []
    par, yards, *notes = notes_on(hole).split(", ")
    for number, part in enumerate(parts, 1):
        joins = {side: n for n, other in enumerate(parts, 1) if (side := _side(part, other))}
        texts = places(hole) | {"hole": str(hole.number), "par": par, "yards": yards}
        texts |= {"course": course.name, "credit": course.credit, "note": SAMPLE_MARK * is_sample}
        texts |= {"notes": ", ".join(notes), "sheet": f"Sheet {number} of {len(parts)}"}
        required = [*texts]
        texts |= {f"join.{k}": _join(*join) for k, join in enumerate(joins.items(), 1)}
        texts["drop.ground"] = _drop_area(part)
        beyond = {
            side: sideways(edge)
            for side, shown, edge in (
                ("left", part.xs[0], whole.xs[0]),
                ("right", part.xs[-1], whole.xs[-1]),
            )
            if shown != edge and side not in joins
        }
        art = designer.art("grid-board", SHEET, texts, drawing=part, joins=joins, beyond=beyond)
        who = f"{course.name}, hole {hole.number}"
        pieces.append(Piece(art, who, texts, required=required))
    return pieces


def _join(side: str, sheet: int) -> str:
    return f"Sheet {sheet} joins at the {side}."


def _drop_area(part: Drawing) -> str:
    hole = part.hole
    if hole.drop and part.shows(hole.drop):
        return f"D is the drop area: {hole.terrain(hole.drop).words}."
    return ""


def _in_bounds(whole: Drawing) -> Drawing:
    """Crop a hole to one square of out of bounds on each side, since all off the map is that."""
    inside = [
        (column, row)
        for row, y in enumerate(whole.ys)
        for column, letter in enumerate(whole.hole.rows[y])
        if letter != Terrain.OUT_OF_BOUNDS
    ]
    across, up = (slice(max(min(each) - 1, 0), max(each) + 2) for each in zip(*inside, strict=True))
    return whole.part(whole.xs[across], whole.ys[up])


def _sheets(whole: Drawing) -> Iterator[Drawing]:
    """Cut a hole into sheets from the tee up, and never along the line of play."""
    count = math.ceil(len(whole.ys) / _ROWS)
    centre = whole.xs.index(0) - _COLUMNS // 2
    first = max(min(centre, len(whole.xs) - _COLUMNS), 0)
    middle = whole.xs[first : first + _COLUMNS]
    wings = whole.xs[:first][::-1], whole.xs[first + _COLUMNS :]
    for low, high in pairwise(len(whole.ys) * n // count for n in range(count + 1)):
        ys = whole.ys[low:high]
        yield whole.part(middle, ys)
        for wing in wings:
            for start in range(0, _until_unchanging(whole.hole, wing, ys), _COLUMNS):
                xs = wing[start : start + _COLUMNS]
                yield whole.part(xs if xs.step > 0 else xs[::-1], ys)


def _until_unchanging(hole: HoleMap, outward: range, ys: range) -> int:
    """Count the columns that must be shown, for each row to go on as it then ends."""
    changes = (
        count
        for count, x in enumerate(outward, 1)
        if any(hole.terrain(Point(x, y)) != hole.terrain(Point(x - outward.step, y)) for y in ys)
    )
    return max(changes, default=0)


def _side(part: Drawing, other: Drawing) -> str:
    """Name the side on which the other sheet joins this one, if it does."""
    across = other.left - part.left - part.width, part.left - other.left - other.width
    up = part.top - other.top - other.height, other.top - part.top - part.height
    if part.ys == other.ys and 0 in across:
        return ("right", "left")[across.index(0)]
    if part.xs == other.xs and 0 in up:
        return ("top", "bottom")[up.index(0)]
    return ""
