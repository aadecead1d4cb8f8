"""Finds scorecards on a sheet: a row of hole numbers, and the labelled rows under it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile
from math import inf
from statistics import median

from pipeline.extract.labels import SCORECARD_ROWS, Label, Labels, Name, squash
from pipeline.extract.marks import read_marks
from pipeline.extract.readings import Note, Scorecard, Value, Values, doubt_nearest
from pipeline.extract.sheet import Box, Sheet, Word, around, lines, runs
from pipeline.render.face import MARKS
from pipeline.sets.columns import Form

_SUMS = {"out": "out", "in": "in", "total": "total", "tot": "total"}
_FEWEST_HOLES = 5
_KINDS = {letters: kind.value for kind, letters in MARKS.items()}


@dataclass(frozen=True)
class _Grid:
    """The zones of a scorecard's columns by their headings, and of its rows by their labels."""

    corner: Label
    columns: dict[Word, tuple[float, float]]
    rows: dict[Label, tuple[float, float]]

    def cell(self, heading: Word, label: Label) -> Box:
        (x0, x1), (top, bottom) = self.columns[heading], self.rows[label]
        return Box(x0, top, x1, bottom)

    @property
    def box(self) -> Box:
        return around([*self.rows, *(self.cell(h, o) for h in self.columns for o in self.rows)])


def read_scorecards(sheet: Sheet, labels: Labels) -> Iterator[Scorecard | Note]:
    """Each scorecard in printed order. One printed as two nines comes as two."""
    for corner in sorted(labels[Name.HOLE], key=lambda o: (round(o.y / o.height / 2), o.x)):
        if not (grid := _find_grid(sheet, labels, corner)):
            continue
        names = [label.name for label in grid.rows]
        missing = [f'"{name}"' for name in (Name.PAR, Name.YARDS) if name not in names]
        if missing or len(names) < 4:
            sheet.taken.update(word for label in grid.rows for word in label.words)
            sheet.take(grid.box, sheet.words)
            row = missing[0] if missing else "for any round"
            yield Note("holes", "error", f"a scorecard cannot be read: it has no row {row}")
        else:
            yield _read(sheet, labels, grid)


def _find_grid(sheet: Sheet, labels: Labels, corner: Label) -> _Grid | None:
    beside = sorted(
        (
            w
            for w in sheet.words
            if w.level_with(corner) and w.x > corner.x1 and _in_scale(w, corner)
        ),
        key=lambda word: word.x,
    )
    headings = list(takewhile(lambda w: len(w.text) <= 3 or squash(w.text) in _SUMS, beside))
    if sum(word.text.isdecimal() for word in headings) < _FEWEST_HOLES:
        return None

    # The rows follow one another closely, each named once, under the corner.
    pitch = median(b.x - a.x for a, b in pairwise(headings))
    left = corner.x0 - 2 * pitch
    rows = [corner]
    under = [o for name in SCORECARD_ROWS for o in labels[name] if o.y > corner.bottom]
    for label in sorted(under, key=lambda label: label.y):
        if left < label.x < headings[0].x0 and label.words[0] is label.run[0]:
            if label.name in [row.name for row in rows] or label.y - rows[-1].y > 7 * corner.height:
                break
            rows.append(label)

    height = min((b.y - a.y for a, b in pairwise(rows)), default=corner.height)
    edges = [(a.x + b.x) / 2 for a, b in pairwise(headings)]
    first = max(headings[0].x - pitch / 2, min(label.x1 for label in rows))
    edges = [first, *edges, 2 * headings[-1].x - edges[-1]]
    return _Grid(
        corner,
        dict(zip(headings, pairwise(edges), strict=True)),
        {label: (label.y - height / 2, label.y + height / 2) for label in rows},
    )


def _in_scale(word: Word, label: Label) -> bool:
    """A stamp across the page is larger than anything in a table."""
    return word.height < 2 * label.height


def _read(sheet: Sheet, labels: Labels, grid: _Grid) -> Scorecard:
    box = grid.box
    size = grid.corner.size
    band = Box(-inf, box.top, inf, [*grid.rows][-1].y + 1.5 * size)
    words = [word for word in sheet.words if band.holds(word) or box.holds(word)]
    sheet.taken.update(word for label in grid.rows for word in label.words)

    def values(heading: Word) -> Values:
        cells = {label.name.name.lower(): grid.cell(heading, label) for label in grid.rows}
        x0, x1 = grid.columns[heading]
        under = [word for word in words if word.x0 < x1 and x0 <= word.x1]
        return {
            column: Value.of(sheet.take(zone, under, size), zone, Form.NUMBER)
            for column, zone in cells.items()
        }

    scorecard = Scorecard(box, {})
    zones, letters = [], []
    lettered = [o for o in labels[Name.G4G] if box.holds(o) and o.overlap(grid.corner) > 0]
    sheet.taken.update(word for label in lettered for word in label.words)
    for heading in grid.columns:
        read = values(heading)
        if part := _SUMS.get(squash(heading.text)):
            scorecard.totals |= {f"{row}_{part}": read[row] for row in ("par", "yards")}
        else:
            scorecard.holes.append(read)
            zones.append([_behind(value, heading) for value in read.values()])
            x0, x1 = grid.columns[heading]
            letters += [_lettered(sheet, words, Box(x0, o.top, x1, o.bottom)) for o in lettered[:1]]

    # A line that starts among the labels is a row of some other kind, such as handicaps.
    left = [word for word in words if box.overlap(word) > 0 and word not in sheet.taken]
    for line in lines(left):
        if line[0].x > grid.corner.x1 and not any(len(run) > 2 for run in runs(line)):
            for stray in line:
                doubt_nearest(stray, scorecard.holes, size)
        elif re.fullmatch(r"(?i)h(andi)?ca?p|index|s\.?i\.?", line[0].text):
            sheet.taken.update(line)

    pars = [hole["par"].text for hole in scorecard.holes]
    marks = letters or read_marks(sheet, labels, zones, pars)
    for hole, mark in zip(scorecard.holes, marks, strict=True):
        hole["kind"] = mark
    return scorecard


def _lettered(sheet: Sheet, words: list[Word], zone: Box) -> Value:
    """A mark as we print it. Any other letter is kept, for the check to refuse."""
    value = Value.of(sheet.take(zone, words), zone, Form.TEXT).unmarked()
    return value.respaced(_KINDS.get(value.text, value.text))


def _behind(value: Value, heading: Word) -> Box:
    """A part of a cell that is surely inside it, however its text is aligned."""
    across = value.box if value.text else heading
    margin, half = 0.25 * heading.height, 0.5 * heading.height
    return Box(across.x0 - margin, value.box.y - half, across.x1 + margin, value.box.y + half)
