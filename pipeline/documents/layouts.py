"""The layout of a form that is printed many times, and the search for its copies on a sheet."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from statistics import median

from pipeline.documents.boxes import Box, Point, around, boxlike
from pipeline.documents.labels import Label, every_label
from pipeline.documents.sheet import Sheet

_LEAST_FOUND = 0.7
"""The share of a layout's anchors that a copy must show."""
_REACH = 2.5
"""In ems: how far a label may be from where its nearest neighbour puts it, as when a row wraps."""
_ROW_FIRST = 40
"""How much more a step down counts than a step across, as rows grow more often than columns."""
_SCALES = 0.25, 4


@boxlike
class Anchor(Box):
    """A label in its place on a form."""

    name: str


@dataclass(frozen=True, eq=False)
class Layout:
    """Where a form's cells are among its labels, as measured on any one copy."""

    anchors: Sequence[Anchor]
    cells: Mapping[str, Box]
    frame: Box

    @classmethod
    def of(cls, labels: Sequence[Label], frame: Box | None = None) -> "Layout":
        """Make a layout of one copy's labels, with no cells."""
        anchors = [Anchor(*label.edges, str(label.name)) for label in labels]
        return cls(anchors, {}, frame or around(anchors))

    def moved(self, right: float, down: float) -> "Layout":
        """Return the layout with its anchors, cells and frame moved right and down."""
        return Layout(
            [anchor.moved(right, down) for anchor in self.anchors],
            {name: cell.moved(right, down) for name, cell in self.cells.items()},
            self.frame.moved(right, down),
        )

    @cached_property
    def size(self) -> float:
        """The rough size of its type."""
        return median(anchor.height for anchor in self.anchors)

    def nearest(self, point: Point) -> list[Anchor]:
        """List the anchors by how well they tell where a point is: those of its own row first."""
        if point not in self._nearest:
            x, y = point
            self._nearest[point] = sorted(
                self.anchors, key=lambda a: abs(a.x - x) + _ROW_FIRST * abs(a.y - y)
            )
        return self._nearest[point]

    @cached_property
    def _nearest(self) -> dict[Point, list[Anchor]]:
        return {}

    def copies(self, sheet: Sheet) -> Iterator["Copy"]:
        """Find the copies whose labels nothing has taken, whole ones first."""
        free = {
            name: [label for label in sheet.labels[name] if label.words[0] not in sheet.taken]
            for name in {anchor.name for anchor in self.anchors}
        }
        names = [anchor.name for anchor in self.anchors]
        seeds = sorted(self.anchors, key=lambda anchor: (names.count(anchor.name), -anchor.width))
        for seed in seeds[: int((1 - _LEAST_FOUND) * len(seeds)) + 1]:
            for label in [*free[seed.name]]:
                if label in free[seed.name] and (copy := self._grown(seed, label, free, sheet)):
                    for found in copy.labels.values():
                        free[found.name].remove(found)
                    yield copy

    def _grown(
        self, seed: Anchor, label: Label, free: Mapping[str, Sequence[Label]], sheet: Sheet
    ) -> "Copy | None":
        """Look for each label where the nearest that has been found says it should be."""
        scale = label.width / seed.width
        if not _SCALES[0] < scale < _SCALES[1]:
            return None
        copy, spare = Copy(self, {seed: label}, scale), (1 - _LEAST_FOUND) * len(self.anchors)
        reach = _REACH * scale * self.size
        for anchor in self.nearest((seed.x, seed.y)):
            if anchor is not seed:
                x, y = copy.point(anchor.x, anchor.y)
                near = [
                    o for o in free[anchor.name] if abs(o.y - y) < reach and abs(o.x - x) < reach
                ]
                near = [other for other in near if other not in copy.labels.values()]
                if near:
                    copy.labels[anchor] = min(near, key=lambda o: abs(o.x - x) + abs(o.y - y))
                elif (spare := spare - 1) < 0:
                    return None
        copy = copy.rescaled()
        return copy if copy.is_in_order() and not copy.shows_other_labels(sheet) else None


@dataclass(frozen=True, eq=False)
class Copy:
    """One printing of a form, with the label that it shows for each anchor."""

    layout: Layout
    labels: dict[Anchor, Label]
    scale: float = 1

    @property
    def missing(self) -> list[Anchor]:
        """The anchors for which this copy shows no label."""
        return [anchor for anchor in self.layout.anchors if anchor not in self.labels]

    def point(self, x: float, y: float) -> Point:
        """Say where a point of the layout is on the sheet.

        It keeps its distance from the nearest label, so a row may grow and a scan may be warped.
        """
        anchor = next(a for a in self.layout.nearest((x, y)) if a in self.labels)
        label = self.labels[anchor]
        return label.x + self.scale * (x - anchor.x), label.y + self.scale * (y - anchor.y)

    def place(self, box: Box) -> Box:
        """Say where a box of the layout is on the sheet."""
        x0, x1 = (self.point(x, box.y)[0] for x in (box.x0, box.x1))
        top, bottom = (self.point(box.x, y)[1] for y in (box.top, box.bottom))
        return Box(x0, top, x1, bottom)

    def in_layout(self, box: Box) -> Box:
        """Say where a box on the sheet would be in the layout."""
        anchor, label = min(
            self.labels.items(),
            key=lambda p: abs(p[1].x - box.x) + _ROW_FIRST * abs(p[1].y - box.y),
        )
        x0, x1 = (anchor.x + (x - label.x) / self.scale for x in (box.x0, box.x1))
        top, bottom = (anchor.y + (y - label.y) / self.scale for y in (box.top, box.bottom))
        return Box(x0, top, x1, bottom)

    @cached_property
    def placed(self) -> Layout:
        """The layout, as measured on this copy."""
        anchors = [a.at(self.labels.get(a) or self.place(a)) for a in self.layout.anchors]
        boxes = {box.edges: self.place(box) for box in self.layout.cells.values()}
        cells = {name: boxes[box.edges] for name, box in self.layout.cells.items()}
        return Layout(anchors, cells, self.place(self.layout.frame))

    def rescaled(self) -> "Copy":
        """Take its scale from the span of all its labels."""
        theirs, ours = around(self.labels), around(self.labels.values())
        is_a_column = theirs.height > 1.5 * theirs.width and theirs.width < 8 * self.layout.size
        scale = ours.height / theirs.height if is_a_column else ours.width / theirs.width
        return replace(self, scale=scale)

    def misfit(self, spared: int = 2) -> Point:
        """Measure in ems how far its labels stand from the layout's places, across and down.

        The furthest are `spared`: a label may share its cell with a value, or a row may wrap.
        """
        pairs = self.labels.items()
        across = [label.x - self.scale * anchor.x for anchor, label in pairs]
        down = [label.y - self.scale * anchor.y for anchor, label in pairs]
        x, y = (
            _spread(shifts, spared) / (self.scale * self.layout.size) for shifts in (across, down)
        )
        return x, y

    def is_in_order(self) -> bool:
        """Tell whether the labels of each row are in the layout's order."""
        anchors = sorted(self.labels, key=lambda anchor: anchor.x)
        places = [(anchor.y, self.labels[anchor].x) for anchor in anchors]
        level = self.layout.size / 2
        return not any(
            x > later_x and abs(y - later_y) < level
            for (y, x), (later_y, later_x) in combinations(places, 2)
        )

    def shows_other_labels(self, sheet: Sheet) -> bool:
        """Tell whether another of the layout's labels stands where one is missing."""
        names = {anchor.name for anchor in self.layout.anchors}
        places = [self.place(anchor) for anchor in self.missing]
        others = (o for o in every_label(sheet.labels) if o.name in names) if places else ()
        return any(place.holds(other) for other in others for place in places)


def _spread(shifts: Sequence[float], spared: int) -> float:
    usual = median(shifts)
    return max(sorted(abs(shift - usual) for shift in shifts)[: len(shifts) - spared], default=0)
