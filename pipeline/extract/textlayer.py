"""A page's glyphs as runs and words.

Glyphs are joined in the order they were drawn, so a long name that runs on, clipped, under the
next cell stays apart from that cell's text.
"""

import unicodedata
from bisect import bisect, insort
from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import inf

from pipeline.extract.glyphs import Glyph
from pipeline.extract.sheet import Word

# Distances, in ems.
_WORD_GAP = 0.16
_RUN_GAP = 0.62
_BACKSTEP = 0.3  # kerning
_RESTRIKE = 0.12

LIGATURES = {c: unicodedata.normalize("NFKC", chr(c)) for c in range(0xFB00, 0xFB07)}


def glyph_runs(glyphs: Iterable[Glyph]) -> list[list[Glyph]]:
    """Glyphs that follow each other closely on a line, without the spaces."""
    drawn: list[list[Glyph]] = []
    spaced = False
    for glyph in _single_strikes(glyphs):
        if glyph.text.isspace():
            spaced = True
            continue
        glyph.spaced, spaced = spaced, False
        if drawn and _follows(drawn[-1][-1], glyph, _RUN_GAP):
            drawn[-1].append(glyph)
        else:
            drawn.append([glyph])
    return _rejoined(drawn)


def words_of(runs: Iterable[list[Glyph]]) -> list[Word]:
    words = []
    for number, run in enumerate(runs):
        pieces: list[list[Glyph]] = []
        for glyph in run:
            if pieces and not glyph.spaced and _follows(pieces[-1][-1], glyph, _WORD_GAP):
                pieces[-1].append(glyph)
            else:
                pieces.append([glyph])
        for piece in pieces:
            box, x1 = piece[0].box, max(glyph.x1 for glyph in piece)
            text = "".join(glyph.text for glyph in piece).translate(LIGATURES)
            doubt = next((glyph.doubt for glyph in piece if glyph.doubt), "")
            words.append(Word(box.x0, box.top, x1, box.bottom, text, number, doubt))
    return words


def _single_strikes(glyphs: Iterable[Glyph]) -> Iterator[Glyph]:
    """Some printer drivers make bold by drawing a character again, a hair to one side."""
    seen: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for glyph in glyphs:
        reach = _RESTRIKE * glyph.size
        across = min(reach, (glyph.x1 - glyph.x0) / 2 or reach)
        same, place = seen[glyph.text], (glyph.baseline, glyph.x0)
        level = same[bisect(same, (place[0] - reach, inf)) : bisect(same, (place[0] + reach, -inf))]
        if not any(abs(glyph.x0 - x0) < across for _, x0 in level):
            insort(same, place)
            yield glyph


def _follows(before: Glyph, after: Glyph, widest_gap: float) -> bool:
    return (
        -_BACKSTEP < (after.x0 - before.x1) / before.size < widest_gap
        and abs(after.baseline - before.baseline) < 0.2 * before.size
        and 0.6 < after.size / before.size < 1.6
    )


def _rejoined(drawn: list[list[Glyph]]) -> list[list[Glyph]]:
    """Runs that carry on from one another, though drawn apart, as when each font has its turn."""
    joined: list[list[Glyph]] = []
    by_line: dict[int, list[list[Glyph]]] = defaultdict(list)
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
