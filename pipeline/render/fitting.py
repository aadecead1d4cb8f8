"""Shrinks or wraps text to fit its box, which WeasyPrint cannot do."""

from dataclasses import dataclass
from functools import cache

from fontTools.ttLib import TTFont

from pipeline.errors import GolfcardsError
from pipeline.templating import TEMPLATES

_POINTS_PER_MM = 72 / 25.4
_UNKNOWN_WIDTH = 1.05
"""In ems, for a character that another font must supply: as wide as any is likely to be."""
_SMALLEST = 4.5


@dataclass(frozen=True)
class Fitted:
    lines: tuple[str, ...]
    points: float


@cache
def _advances(bold: bool) -> dict[int, float]:
    with TTFont(TEMPLATES / "fonts" / f"SourceSans3-{'Bold' if bold else 'Regular'}.ttf") as font:
        em = font["head"].unitsPerEm
        return {code: font["hmtx"][glyph][0] / em for code, glyph in font.getBestCmap().items()}


def fit(text: str, width: float, points: float, bold: bool = False, wrapped: float = 0) -> Fitted:
    """`text` in `width` mm: on one line at up to `points`, or two at up to `wrapped` if larger."""
    advances = _advances(bold)

    def largest(lines: tuple[str, ...], limit: float) -> Fitted:
        ems = max(sum(advances.get(ord(c), _UNKNOWN_WIDTH) for c in line) for line in lines)
        return Fitted(lines, min(limit, int(9.9 * width * _POINTS_PER_MM / (ems or 1)) / 10))

    breaks = [at + 1 for at, character in enumerate(text[:-1]) if character in " -"]
    choices = [largest((text,), points)]
    choices += [largest((text[:at].rstrip(), text[at:]), wrapped) for at in breaks]
    best = max(choices, key=lambda choice: (choice.points, -max(map(len, choice.lines))))
    if best.points < _SMALLEST:
        raise GolfcardsError(f'"{text}" is too long to print legibly. Shorten it in the set.')
    return best
