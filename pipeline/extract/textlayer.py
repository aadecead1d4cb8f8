"""A page's text layer as sheets of words.

Characters are joined in the order they were drawn, so a long name that runs on, clipped, under
the next cell stays apart from that cell's text.
"""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import numpy as np

from pipeline.extract.sheet import Picture, Sheet, Turning, Word

# Distances, in ems.
_WORD_GAP = 0.16
_RUN_GAP = 0.62
_BACKSTEP = 0.3  # kerning
_RESTRIKE = 0.12

_LIGATURES = {c: unicodedata.normalize("NFKC", chr(c)) for c in range(0xFB00, 0xFB07)}


@dataclass(slots=True)
class _Glyphs:
    """One character, or several in a row. `spaced` says that a space was drawn before them."""

    text: str
    x0: float
    x1: float
    baseline: float
    size: float
    spaced: bool = False


def read_text(page: Any, picture: Callable[[], Picture]) -> list[Sheet]:
    """A sheet for each right angle at which the page has text. Slanting text is a stamp."""
    left, top = page.bbox[:2]
    by_turns = defaultdict(list)
    for char in page.chars:
        a, b, _, _, _, origin_y = char["matrix"]
        quarters = -math.degrees(math.atan2(b, a)) / 90
        if abs(quarters - round(quarters)) < 0.03:
            x0, x1, y0, y1 = char["x0"] - left, char["x1"] - left, char["top"], char["bottom"]
            y0, y1 = y0 - top, y1 - top
            turns = round(quarters) % 4
            x0, y0, x1, y1 = (
                (x0, y0, x1, y1),
                (y0, page.width - x1, y1, page.width - x0),
                (page.width - x1, page.height - y1, page.width - x0, page.height - y0),
                (page.height - y1, x0, page.height - y0, x1),
            )[turns]
            # Fonts disagree about how far a character's box hangs below the baseline.
            hang = origin_y - char["y0"] if turns == 0 else 0.22 * (y1 - y0)
            if not 0 <= hang < 0.6 * (y1 - y0):
                hang = 0.22 * (y1 - y0)
            if y1 > y0:
                by_turns[turns].append(_Glyphs(char["text"], x0, x1, y1 - hang, y1 - y0))

    def turned(turns: int) -> Picture:
        return replace(picture(), pixels=np.rot90(picture().pixels, turns))

    return [
        Sheet(
            _words(_single_strikes(glyphs)),
            cache(partial(turned, turns)),
            Turning.quarters(turns, page.width, page.height),
        )
        for turns, glyphs in sorted(by_turns.items())
    ]


def _single_strikes(glyphs: Iterable[_Glyphs]) -> Iterator[_Glyphs]:
    """Some printer drivers make bold by drawing a character again, a hair to one side."""
    seen: dict[tuple[str, int], list[tuple[float, float]]] = defaultdict(list)
    for glyph in glyphs:
        reach = _RESTRIKE * glyph.size
        column = int(glyph.x0 // 4)
        if not any(
            abs(glyph.x0 - x0) < min(reach, (glyph.x1 - glyph.x0) / 2 or reach)
            and abs(glyph.baseline - baseline) < reach
            for near in (column - 1, column, column + 1)
            for x0, baseline in seen[glyph.text, near]
        ):
            seen[glyph.text, column].append((glyph.x0, glyph.baseline))
            yield glyph


def _follows(before: _Glyphs, after: _Glyphs, widest_gap: float) -> bool:
    return (
        -_BACKSTEP < (after.x0 - before.x1) / before.size < widest_gap
        and abs(after.baseline - before.baseline) < 0.2 * before.size
        and 0.6 < after.size / before.size < 1.6
    )


def _words(glyphs: Iterable[_Glyphs]) -> list[Word]:
    drawn: list[list[_Glyphs]] = []
    spaced = False
    for glyph in glyphs:
        if glyph.text.isspace() or not glyph.text:
            spaced = bool(glyph.text)
            continue
        glyph.spaced, spaced = spaced, False
        if drawn and _follows(drawn[-1][-1], glyph, _RUN_GAP):
            drawn[-1].append(glyph)
        else:
            drawn.append([glyph])

    words = []
    for number, run in enumerate(_rejoined(drawn)):
        pieces: list[_Glyphs] = []
        for glyph in run:
            if pieces and not glyph.spaced and _follows(pieces[-1], glyph, _WORD_GAP):
                pieces[-1].text += glyph.text
                pieces[-1].x1 = max(glyph.x1, pieces[-1].x1)
            else:
                pieces.append(glyph)
        for piece in pieces:
            top, bottom = piece.baseline - 0.8 * piece.size, piece.baseline + 0.2 * piece.size
            text = piece.text.translate(_LIGATURES)
            doubt = "the PDF's text is garbled here" if is_garbled(text) else ""
            words.append(Word(piece.x0, top, piece.x1, bottom, text, number, doubt))
    return words


def _rejoined(drawn: list[list[_Glyphs]]) -> list[list[_Glyphs]]:
    """Runs that carry on from one another, though drawn apart, as when each font has its turn."""
    joined: list[list[_Glyphs]] = []
    by_line: dict[int, list[list[_Glyphs]]] = defaultdict(list)
    for run in sorted(drawn, key=lambda run: run[0].x0):
        line = round(run[0].baseline)
        earlier = [other for near in (line - 1, line, line + 1) for other in by_line[near]]
        if before := next((e for e in earlier if _follows(e[-1], run[0], _RUN_GAP)), None):
            run[0].spaced = False
            before += run
        else:
            joined.append(run)
            by_line[line].append(run)
    return joined


def is_garbled(text: str) -> bool:
    """Whether a word has characters that no name has, as fonts with wrong mappings produce."""
    if text.isascii() and text.isprintable():
        return "(cid:" in text
    scripts = {unicodedata.name(c, "?").split()[0] for c in text if c.isalpha() and c not in "ªºʻʼ"}
    return (
        ("LATIN" in scripts and len(scripts) > 1)
        or any(unicodedata.category(c) in ("Cc", "Co", "Cn", "Cs") or c == "\ufffd" for c in text)
        or re.search(r"[\u0180-\u019f\u01a2-\u01ae]|[a-z]Ō", text)
        is not None  # Calibri's ti, tt, ft
    )
