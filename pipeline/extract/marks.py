"""Reads the reachable and three-shot marks, which exist only as colours.

Colours are taken from the rendered page, so it does not matter whether they were drawn in grey,
RGB or CMYK, as boxes, paths or pictures, or in what order.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine.percentile.hole import PAR_OF_KIND, Kind
from pipeline.extract.labels import Label, Labels, Name
from pipeline.extract.readings import Value
from pipeline.extract.sheet import Box, Picture, Pixels, Sheet, around

Colour = NDArray[np.float64]

_LEGEND = {Kind.REACHABLE: Name.REACHABLE, Kind.THREE_SHOT: Name.THREE_SHOT}
_SAME = 7
"""Colours are the same if no channel differs by more."""
_FILLED = 0.2
"""The share of a cell that its fill is sure to show, whatever is written or stamped on it."""


def read_marks(
    sheet: Sheet, labels: Labels, holes: Sequence[Sequence[Box]], pars: Sequence[str]
) -> list[Value]:
    """The mark of each hole, given its cells from the top down."""
    picture = sheet.picture()
    table = around(cell for cells in holes for cell in cells)
    legend = _legend(sheet, labels, table)
    cells = [[picture.crop(cell) for cell in column] for column in holes]

    # A par 3 is rarely marked, and most holes are not: the commonest colour is the ordinary one.
    ordinary = [_commonest([_fill(cell) for cell in row]) for row in zip(*cells, strict=True)]
    for row, colour in enumerate(ordinary):
        plain = [_fill(column[row]) for column, par in zip(cells, pars, strict=True) if par == "3"]
        if plain and any(_same(colour, marked) for marked in legend.values()):
            ordinary[row] = _commonest(plain)
    unclear = {
        kind
        for kind, colour in legend.items()
        if any(_same(colour, other) for other in ordinary)
        or any(_same(colour, other) for rival, other in legend.items() if rival is not kind)
    }

    marks = []
    for column, zones, par in zip(cells, holes, pars, strict=True):
        kinds: set[Kind] = set()
        doubt = ""
        for cell, usual in zip(column, ordinary, strict=True):
            if _same(_fill(cell), usual):
                continue
            shown = [k for k, colour in legend.items() if _share(cell, colour) > _FILLED]
            kinds.update(k for k in shown if k not in unclear or str(PAR_OF_KIND[k]) == par)
            if not shown and _share(cell, usual) < _FILLED:
                doubt = "the hole has a colour that no legend on its page explains"
        if len(kinds) > 1:
            kinds, doubt = set(), "the hole has the colours of both marks"
        if any(str(PAR_OF_KIND[kind]) == par for kind in unclear):
            doubt = "the legend's colours cannot be told from each other or from ordinary cells"
        marks.append(Value("".join(kinds), around(zones), doubt))
    return marks


def _legend(sheet: Sheet, labels: Labels, table: Box) -> dict[Kind, Colour]:
    """The colours of the page's legend, or of the nearest one above if there are several."""
    entries = {
        kind: min(labels[name], key=lambda o: (o.y > table.y, _distance(o, table)))
        for kind, name in _LEGEND.items()
        if labels[name]
    }
    texts = {kind: around(label.run) for kind, label in entries.items()}
    picture = sheet.picture()
    behind = {kind: _fill(picture.crop(text)) for kind, text in texts.items()}
    if len(behind) == 2 and not _same(*behind.values()):
        return behind
    for side in (-1, 1):
        swatches = {kind: _swatch(picture, text, side) for kind, text in texts.items()}
        found = {kind: colour for kind, colour in swatches.items() if colour is not None}
        if found and len(found) == len(texts):
            return found
    return behind


def _distance(label: Label, table: Box) -> float:
    return abs(label.y - table.top) + 5 * max(-table.overlap(label), 0)


def _swatch(picture: Picture, text: Box, side: int) -> Colour | None:
    """The first patch of solid colour to the left (-1) or right (1) of a legend's text."""
    paper = _fill(picture.crop(text))
    size = text.height / 3
    start = text.x0 - size if side < 0 else text.x1
    for step in range(400):
        x = start + side * step * size / 2
        patch = picture.crop(Box(x, text.y - size / 2, x + size, text.y + size / 2))
        if x < 0 or not patch.size:
            break
        colour = _fill(patch)
        if not _same(colour, paper) and _share(patch, colour) > 0.9:
            return colour
    return None


def _fill(pixels: Pixels) -> Colour:
    """The colour behind whatever is written."""
    flat = pixels.reshape(-1, 3)
    if not len(flat):
        return np.full(3, 255.0)
    bins = (flat >> 3).astype(np.intp) @ (1024, 32, 1)
    return np.median(flat[bins == np.bincount(bins).argmax()], axis=0).astype(float)


def _same(one: Colour, other: Colour) -> bool:
    return bool(np.abs(one - other).max() <= _SAME)


def _share(pixels: Pixels, colour: Colour) -> float:
    return float((np.abs(pixels - colour).max(axis=-1) <= _SAME).mean()) if pixels.size else 0.0


def _commonest(colours: Sequence[Colour]) -> Colour:
    return max(colours, key=lambda colour: sum(_same(colour, other) for other in colours))
