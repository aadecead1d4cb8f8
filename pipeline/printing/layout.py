"""Lays out a filled template, and finds where its fields lie and how each is to be set.

Lengths are in points, from the bottom left of the piece as it is cut.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.base.errors import GolfcardsError
from pipeline.printing.pages import Art
from pipeline.printing.sizes import POINTS
from pipeline.printing.weasy import lay_out

PIXEL = 0.75
"""WeasyPrint's unit, in points."""
SLACK = 0.3
"""The hair by which a text may pass the edge of its box."""
_ALIGNMENTS = {"center": 0.5, "right": 1, "end": 1}

Colour = tuple[float, float, float]


class Rect(NamedTuple):
    """A rectangle, by its four edges."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        """The distance from its left edge to its right."""
        return self.right - self.left

    @property
    def height(self) -> float:
        """The distance from its bottom edge to its top."""
        return self.top - self.bottom

    def meets(self, other: "Rect") -> bool:
        """Say whether another rectangle overlaps this one, by more than a hair."""
        across = min(self.right, other.right) - max(self.left, other.left)
        return min(across, min(self.top, other.top) - max(self.bottom, other.bottom)) > SLACK

    def encloses(self, other: "Rect") -> bool:
        """Say whether another rectangle lies inside this one, give or take a hair."""
        across = self.left - SLACK <= other.left and other.right <= self.right + SLACK
        return across and self.bottom - SLACK <= other.bottom and other.top <= self.top + SLACK


class Type(NamedTuple):
    """The font and colour in which a field is set."""

    families: tuple[str, ...]
    bold: bool
    italic: bool
    colour: Colour


@dataclass(frozen=True)
class Slot:
    """The place of one field in a design, and how its text is to be set.

    `alignment` is the share of the spare width that goes on the left.
    """

    field: str
    rect: Rect
    type: Type
    points: float
    alignment: float
    badge: str
    """Any text here is ringed, and this one is also reversed out of black."""


class Label(NamedTuple):
    """Black or white text of a design that is left to the press. `alignment` is as for a slot."""

    text: str
    x: float
    baseline: float
    points: float
    alignment: float
    is_bold: bool
    is_white: bool


@dataclass(frozen=True)
class Design:
    """A laid-out template: a one-page PDF with its fields empty, and their slots."""

    pdf: bytes
    slots: tuple[Slot, ...]
    labels: tuple[Label, ...] = ()


def design_of(art: Art, own: Path | None) -> Design:
    """Lay out a filled template, and refuse one whose text or fields do not fit.

    `own` is the user's folder of designs.
    """
    name = f"{art.template}.html"
    (page, *more), pdf = lay_out(art.html, name, own)
    if more:
        raise GolfcardsError(f"{name} does not fit in {art.size}. Make it shorter.")
    whole = Rect(0, 0, art.size.width * POINTS, art.size.height * POINTS)

    def rect(x: float, y: float, width: float, height: float) -> Rect:
        left, top = x * PIXEL - art.bleed * POINTS, whole.top + art.bleed * POINTS - y * PIXEL
        return Rect(left, top - height * PIXEL, left + width * PIXEL, top)

    slots = []
    for box, ancestors in _walk(page, ()):
        if getattr(box, "text", "").strip():
            text, room = (rect(*each) for each in _text_and_room(box, ancestors))
            if not (room.encloses(text) and whole.encloses(text)):
                raise GolfcardsError(
                    f'{name}: "{box.text.strip()}" runs outside its box at {art.size}. '
                    "Give it more room or smaller type."
                )
        elif key := box.element is not None and box.element.get("data-field"):
            room = rect(box.content_box_x(), box.content_box_y(), box.width, box.height)
            if fault := _fault_of_field(box, ancestors, room, whole):
                raise GolfcardsError(f"{name}: the field {key} {fault}.")
            slots.append(_slot(key, room, box))
    return Design(pdf, tuple(slots))


def _text_and_room(box: Any, ancestors: tuple[Any, ...]) -> list[tuple[float, float, float, float]]:
    """Give the corner and size of a run of text, and of the block that holds it, in pixels."""
    at = max(n for n, other in enumerate(ancestors) if type(other).__name__ == "LineBox")
    block, line = ancestors[at - 1], ancestors[at]
    corner = block.padding_box_x(), block.padding_box_y()
    return [
        (box.position_x, line.position_y, box.width, line.height),
        (*corner, block.padding_width(), block.padding_height()),
    ]


def _fault_of_field(box: Any, ancestors: tuple[Any, ...], room: Rect, whole: Rect) -> str:
    """Say why a field's text could not be set and proven where the design has it, if so."""
    recased = box.style["text_transform"] != "none"
    if recased or any(other.style["transform"] for other in (*ancestors, box)):
        return "is transformed, which none can be"
    if not whole.encloses(room) or min(room.width, room.height) <= 0:
        return "lies over the edge, or has no width or height"
    return ""


def _walk(box: Any, ancestors: tuple[Any, ...]) -> Iterator[tuple[Any, tuple[Any, ...]]]:
    box = getattr(box, "_box", box)  # what is placed absolutely has a stand-in
    yield box, ancestors
    for child in getattr(box, "children", ()):
        yield from _walk(child, (*ancestors, box))


def _slot(key: str, room: Rect, box: Any) -> Slot:
    style = box.style
    red, green, blue = style["color"].to("srgb").coordinates
    bold, italic = style["font_weight"] >= 600, style["font_style"] != "normal"
    type_ = Type(tuple(style["font_family"]), bold, italic, (red, green, blue))
    points, alignment = style["font_size"] * PIXEL, _ALIGNMENTS.get(style["text_align_all"], 0)
    return Slot(key, room, type_, points, alignment, box.element.get("data-badge", ""))


def text_width(page: Any) -> float:
    """Measure all the text on a page of one line, in points."""
    return PIXEL * sum(float(box.width) for box, _ in _walk(page, ()) if hasattr(box, "text"))
