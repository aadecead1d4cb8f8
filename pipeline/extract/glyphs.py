"""What a page draws, from pdfplumber's interpreter: each glyph, and where its pictures lie.

`page.chars` would lose two things that matter here: which glyph of its font a character is, and
whether it is invisible, as the text that a scanner lays over its picture is.
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pdfminer.converter import PDFPageAggregator
from pdfminer.pdffont import PDFUnicodeNotDefined
from pdfminer.pdftypes import resolve1
from pdfplumber.utils.exceptions import PdfminerException

from pipeline.extract.content import Fonts, Interpreter
from pipeline.extract.sheet import Box, Turning

_INVISIBLE_MODES = (3, 7)
_MOST_SLANT = 0.3  # degrees

Shape = tuple[object, int]


@dataclass(slots=True, eq=False)
class Glyph:
    """Measured on the sheet on which it is upright, `turns` quarter turns from the page."""

    text: str
    shape: Shape
    """Its font, and its number in that font."""
    turns: int
    x0: float
    x1: float
    baseline: float
    size: float
    spaced: bool = False
    """A space was drawn just before it."""
    doubt: str = ""

    @property
    def box(self) -> Box:
        return Box(
            self.x0, self.baseline - 0.8 * self.size, self.x1, self.baseline + 0.2 * self.size
        )


@dataclass(frozen=True, eq=False)
class Image(Box):
    dpi: float


@lru_cache(maxsize=4096)
def _looked_up(font: Any, number: int) -> tuple[Shape, str, float]:
    try:
        text = font.to_unichr(number)
    except PDFUnicodeNotDefined:
        text = f"(cid:{number})"
    return (font.key, number), text, font.char_width(number)


class Drawing(PDFPageAggregator):
    """Slanting text is a stamp, and is left out, as is text that cannot be seen."""

    def __init__(self, page: Any, fonts: Fonts) -> None:
        super().__init__(fonts)
        self.width, self.height = float(page.width), float(page.height)
        self.glyphs: list[Glyph] = []
        self.images: list[Image] = []
        self.curves = 0
        self.slanting = ""
        self._invisible = False
        try:
            Interpreter(fonts, self).process_page(page.page_obj)
        except Exception as error:  # pdfminer raises all sorts on a damaged page
            raise PdfminerException(error) from error

    def turning(self, turns: int) -> Turning:
        return Turning.quarters(turns, self.width, self.height)

    def render_string(self, textstate: Any, *rest: Any) -> None:
        self._invisible = textstate.render in _INVISIBLE_MODES
        super().render_string(textstate, *rest)

    def render_char(self, matrix: Any, font: Any, *rest: Any) -> float:
        points, scaling, _, number = rest[:4]
        shape, text, width = _looked_up(font, number)
        advance: float = width * points * scaling
        if self._invisible:
            return advance
        a, b, c, d, x, y = matrix
        quarters = -math.degrees(math.atan2(b, a)) / 90
        if abs(quarters - round(quarters)) > _MOST_SLANT / 90:
            self.slanting += text
            return advance
        turns = round(quarters) % 4
        start, baseline = (
            (x, self.height - y),
            (self.height - y, self.width - x),
            (self.width - x, y),
            (y, x),
        )[turns]
        end, size = start + advance * math.hypot(a, b), abs(points * (c if turns % 2 else d))
        if size > 0 and 0 <= x <= self.width and 0 <= y <= self.height:
            x0, x1 = (start, end) if start < end else (end, start)
            self.glyphs.append(Glyph(text, shape, turns, x0, x1, baseline, size))
        return advance

    def render_image(self, name: str, stream: Any) -> None:
        super().render_image(name, stream)
        drawn: Any = self.cur_item._objs.pop()
        if (area := drawn.width * drawn.height) > 0:
            dpi = 72 * math.sqrt(math.prod(map(resolve1, drawn.srcsize)) / area)
            image = Image(drawn.x0, self.height - drawn.y1, drawn.x1, self.height - drawn.y0, dpi)
            self.images.append(image)
            if not (drawn.imagemask or "SMask" in stream or "Mask" in stream):
                turnings = [self.turning(turns) for turns in range(4)]
                self.glyphs = [
                    g for g in self.glyphs if not image.holds(turnings[g.turns].on_page(g.box))
                ]

    def paint_path(self, gstate: Any, stroke: bool, fill: bool, evenodd: bool, path: Any) -> None:
        """Fills are read from the rendered page. Many curves are letters drawn as outlines."""
        self.curves += fill and any(segment[0] in "cvy" for segment in path)
