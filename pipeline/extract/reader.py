"""Reads a page from its text layer where that can be trusted, and from its picture where not."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from pipeline.extract.glyphs import Drawing, Image
from pipeline.extract.labels import find_labels, squash
from pipeline.extract.pages import Page, read_sheet
from pipeline.extract.proof import Proof
from pipeline.extract.readings import Note
from pipeline.extract.sheet import Box, Picture, Pixels, Sheet, Word
from pipeline.extract.textlayer import glyph_runs, words_of

_OCR_DPI = 300
_TEXT_DPI = 216
_FEWEST_LABELS = 4
_OUTLINED_LETTERS = 30


def read_page(
    page: Page,
    drawing: Drawing,
    render: Callable[[float], Picture],
    proof: Proof,
    notes: Sequence[Box],
    on_trust: Page | None = None,
) -> Page:
    """`page` is still empty. `render` takes dots to the inch; `notes` are annotations.

    `on_trust` is an earlier reading, which stands if the proof finds nothing to change.
    """

    @cache
    def turned(dpi: float, turns: int) -> Picture:
        picture = render(dpi)
        return replace(picture, pixels=np.rot90(picture.pixels, turns))

    claimed = [(glyph.text, glyph.doubt) for glyph in drawing.glyphs]
    proven, sheets, legible = [], [], True
    for turns in sorted({glyph.turns for glyph in drawing.glyphs}):
        picture = partial(turned, _TEXT_DPI, turns)
        glyphs = [glyph for glyph in drawing.glyphs if glyph.turns == turns]
        proof.reveal_spaces(glyphs, picture)
        runs = glyph_runs(glyphs)
        legible &= proof.mend(runs, picture)
        proven.append((drawing.turning(turns), runs, picture))
    if on_trust and legible and claimed == [(g.text, g.doubt) for g in drawing.glyphs]:
        return on_trust
    for turning, runs, picture in proven:
        words = _as_seen(words_of(runs), picture(), [turning.on_sheet(note) for note in notes])
        sheets.append(Sheet(words, picture, turning))
    sheets.sort(key=lambda sheet: len(sheet.words), reverse=True)

    images = [image for image in drawing.images if min(image.width, image.height) > 4]
    if drawing.curves > _OUTLINED_LETTERS:
        images.append(Image(0, 0, drawing.width, drawing.height, _OCR_DPI))
    dpi = max(images, key=lambda image: image.width * image.height).dpi if images else _OCR_DPI
    labels = find_labels(sheets[0].words) if sheets and images else {}
    labelled = sum(map(len, labels.values())) >= _FEWEST_LABELS
    if re.search("g4g|firstcut|yards", squash(drawing.slanting)):
        reason = "a card or scorecard is printed at a slant, and cannot be read"
        page.notes.append(Note("golfers", "error", reason))
    if images or not legible:
        from pipeline.extract.scan import read_pasted, read_scan  # large, and seldom needed
    if not legible or (images and not labelled):
        return _read(
            page, [read_scan(render(_OCR_DPI), dpi if legible else _OCR_DPI)], scanned=True
        )

    from_text = _read(page, sheets)
    # A picture inside a card that reads whole is a flag or a portrait.
    whole = [card.box for card in from_text.cards if all(v.text for v in card.values.values())]
    areas = [sheets[0].turning.on_sheet(image) for image in images]
    if areas := [area for area in areas if not any(box.encloses(area) for box in whole)]:
        main = sheets[0]
        pasted = read_pasted(turned(_OCR_DPI, main.turning.turns), areas, main.words, dpi)
        return _read(page, [replace(main, words=[*main.words, *pasted]), *sheets[1:]])
    return from_text


def _read(empty: Page, sheets: Sequence[Sheet], scanned: bool = False) -> Page:
    page = Page(empty.file, empty.number, notes=list(empty.notes))
    page.turns = sheets[0].turning.turns if sheets else 0
    for sheet in sheets:
        read_sheet(replace(sheet, taken=set()), page)
    if scanned and not (page.cards or page.courses or page.notes or page.has_prose):
        words = sheets[0].words
        if sum(bool(word.doubt) for word in words) > 40:
            page.notes.append(Note("golfers", "error", "the page is too unclear to read"))
        elif words or np.ptp(sheets[0].picture().pixels[::8, ::8]) > 60:
            page.notes.append(Note("golfers", "warning", "no card was found in the page's picture"))
    return page


def _as_seen(words: Sequence[Word], picture: Picture, notes: Sequence[Box]) -> list[Word]:
    """Without the numbers that are hidden, and with doubt on whatever has a note stuck over it."""
    seen = []
    for word in words:
        if any(map(str.isdigit, word.text)) and _is_blank(
            picture.crop(word.padded(-0.08 * word.height))
        ):
            continue
        covered = any(note.holds(word) for note in notes)
        seen.append(replace(word, doubt="a note in the PDF lies over it") if covered else word)
    return seen


def _is_blank(pixels: Pixels) -> bool:
    channels = (pixels[..., channel] for channel in range(3))
    return bool(pixels.size) and all(c.max() - c.min() < 12 for c in channels)
