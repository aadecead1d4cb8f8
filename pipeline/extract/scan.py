"""A picture of a page as a sheet of words, each with a doubt unless it was read beyond question.

A number passes only if two differently prepared crops read the same, both with confidence, and the
ink itself agrees about its width and its minus sign.
"""

import difflib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median

import cv2
import numpy as np

from pipeline.extract.ink import Ink, Run, find_ink, skew
from pipeline.extract.labels import Name, squash
from pipeline.extract.ocr import Reading, read_lines
from pipeline.extract.sheet import Box, Picture, Pixels, Sheet, Turning, Word, lines

SURE = 0.95
_SMALLEST_LETTER = 10
"""In pixels of the original scan. Below this, digits are misread with confidence."""
_SCANNER_NOISE = 12
_FIRST_RUN = 1_000_000  # clear of the text layer's

_WORD = re.compile(r"(?i)[PS][HP]\?|purse\W|[^\s(•]*[a-z?]{2}(?=\()|•|[^\s•]+")
_VALUE = re.compile(r".*\d.*|[AF]")
_WORDINGS = {squash(w): w for name in Name for w in name.value if len(squash(w)) > 3}


def read_scan(picture: Picture, dpi: float) -> Sheet:
    """A whole page, whichever way up and however crooked. `dpi` is that of the original."""
    height, width = np.array(picture.pixels.shape[:2]) / picture.scale
    pixels, straightening = _straightened(picture)
    ink = find_ink(_grey(pixels), picture.scale)
    turns = _quarter_turns(pixels, ink, picture.scale)
    if turns:
        pixels = np.ascontiguousarray(np.rot90(pixels, turns))
        ink = find_ink(_grey(pixels), picture.scale)
    smooth = Picture(cv2.medianBlur(pixels, 5), picture.scale, noise=_SCANNER_NOISE)
    turning = Turning(straightening @ Turning.quarters(turns, width, height).matrix)
    return Sheet(_words(_grey(pixels), ink, picture.scale, dpi), lambda: smooth, turning)


def read_pasted(
    picture: Picture, areas: Sequence[Box], text: Sequence[Box], dpi: float
) -> list[Word]:
    """The words in some areas of an upright page, apart from those that its text layer has."""
    within = np.zeros(picture.pixels.shape[:2], dtype=bool)
    for boxes, wanted in ((areas, True), (text, False)):
        for box in boxes:
            within[picture.slices(box.padded(0 if wanted else 0.12 * box.height))] = wanted
    grey = _grey(picture.pixels)
    return _words(grey, find_ink(grey, picture.scale, within), picture.scale, dpi)


def _grey(pixels: Pixels) -> Pixels:
    grey: Pixels = cv2.cvtColor(np.ascontiguousarray(pixels), cv2.COLOR_RGB2GRAY)
    return grey


def _straightened(picture: Picture) -> tuple[Pixels, np.ndarray]:
    """Also the matrix that takes a straightened point, in points, back to the page."""
    height, width = picture.pixels.shape[:2]
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), skew(_grey(picture.pixels)), 1)
    pixels = cv2.warpAffine(
        picture.pixels, matrix, (width, height), flags=cv2.INTER_CUBIC, borderValue=(245,) * 3
    )
    back = np.vstack([cv2.invertAffineTransform(matrix), (0, 0, 1)])
    back[:2, 2] /= picture.scale
    return pixels, back


def _quarter_turns(pixels: Pixels, ink: Ink, scale: float) -> int:
    """The turn after which a sample of the longer runs reads best."""

    def legibility(ink: Ink, upside_down: bool) -> float:
        long = [run for run in ink.runs if 3 < run.box.width / run.box.height < 12]
        crops = [_clean_crop(ink, run) for run in long[:: len(long) // 12 + 1]]
        readings = read_lines([np.rot90(crop, 2) if upside_down else crop for crop in crops])
        sure = sum(r.confidence > 0.8 and len(r.text) > 3 for r in readings)
        return sure / max(len(readings), 6)

    scores = [legibility(ink, False), 0, legibility(ink, True), 0]
    if max(scores) < 0.6:
        sideways = find_ink(_grey(np.rot90(pixels)), scale)
        scores[1], scores[3] = legibility(sideways, False), legibility(sideways, True)
    return int(np.argmax(scores))


def _clean_crop(ink: Ink, run: Run) -> Pixels:
    """The run's own ink, black on white."""
    crop = (255 - 255 * ink.strength(run, run.box.padded(1)).clip(0, 1)).astype(np.uint8)
    return np.pad(crop, int(0.3 * ink.letter), constant_values=255)


def _plain_crop(grey: Pixels, ink: Ink, run: Run) -> Pixels:
    """The scan itself, with room for a minus sign too faint to have been taken for ink."""
    box = run.box.padded(0.08 * ink.letter)
    crop = Picture(grey, 1).crop(box)
    crop = 255 - crop if run.light else crop
    paper, darkest = np.percentile(crop, 85), crop.min()
    room = ink.room_left_of(box, 0.7 * ink.letter)
    left = ink.strength(run, Box(box.x0 - room, box.top, box.x0, box.bottom)).clip(0, 1)
    crop = np.hstack([(paper - left * (paper - darkest)).astype(np.uint8), crop])
    margin = int(0.4 * ink.letter)
    crop = np.pad(crop, ((margin // 2,) * 2, (margin,) * 2), constant_values=paper)
    stretched: Pixels = cv2.resize(crop, None, fx=1.25, fy=1, interpolation=cv2.INTER_CUBIC)
    return stretched


def _words(grey: Pixels, ink: Ink, scale: float, dpi: float) -> list[Word]:
    readings = read_lines([_clean_crop(ink, run) for run in ink.runs])
    pairs = [
        (run, reading) for run, reading in zip(ink.runs, readings, strict=True) if reading.text
    ]
    valued = [run for run, r in pairs if _VALUE.fullmatch(r.text) and not _as_label(r.text)]
    second = dict(zip(valued, read_lines([_plain_crop(grey, ink, r) for r in valued]), strict=True))
    pitch = median(
        [
            run.box.width / run.box.height / len(r.text)
            for run, r in pairs
            if re.fullmatch(r"\d{2,}", r.text)
        ]
        or [0.75]
    )
    coarse = ink.letter / scale * dpi / 72 < _SMALLEST_LETTER

    words = []
    for number, (run, reading) in enumerate(pairs, _FIRST_RUN):
        doubt = "the scan is too coarse to be sure of" if coarse else ""
        if run in second:
            doubt = (
                _disagreement(reading, second[run]) or _belied(ink, run, reading, pitch) or doubt
            )
        for box, text, confidence in _split(run, reading, ink.letter):
            unclear = "the scan is unclear here" if confidence < SURE else ""
            x0, top, x1, bottom = (edge / scale for edge in (box.x0, box.top, box.x1, box.bottom))
            words.append(Word(x0, top, x1, bottom, text, number, doubt or unclear, scanned=True))
    return _with_short_game_headings(words)


def _with_short_game_headings(words: list[Word]) -> list[Word]:
    """An asterisk is too small to read reliably, but R, F and B in a row can be nothing else."""
    mended: dict[Word, Word] = {}
    for line in lines(word for word in words if re.fullmatch(r"[RFEPB8]\D{0,2}", word.text)):
        for three in zip(line, line[1:], line[2:], strict=False):
            if re.fullmatch("R[FEP][B8]", "".join(word.text[0] for word in three)):
                mended |= {w: replace(w, text=f"{c}*") for w, c in zip(three, "RFB", strict=True)}
    return [mended.get(word, word) for word in words]


def _figures(text: str) -> str:
    """What matters of a value. Among words, a hyphen does not."""
    return re.sub(r"\D" if re.search(r"[a-z]{3}", text) else r"[^-\d()/AF]", "", text)


def _disagreement(first: Reading, second: Reading) -> str:
    if _figures(first.text) != _figures(second.text):
        return f'the scan also reads as "{second.text}"'
    weakest = min(
        (p for c, p in zip(second.text, second.confidences, strict=True) if c.isdigit()), default=1
    )
    return "the scan is unclear here" if weakest < 0.8 else ""


def _belied(ink: Ink, run: Run, reading: Reading, pitch: float) -> str:
    """Whether the shape of the ink contradicts a plain number."""
    if not (match := re.fullmatch(r"(-?) ?(\d+)", reading.text)):
        return ""
    lead, apart = ink.lead_in(run)
    if match[1]:
        unsure = lead < 0.15 * run.box.height
    else:  # a 4 starts with its crossbar, much as if it had a minus sign
        longest = 0.45 if match[2][0] == "4" else 0.3
        unsure = apart or lead > longest * run.box.height or ink.faint_minus_before(run)
    if unsure:
        return "it is unclear whether the scan has a minus sign here"
    room = (run.box.width - lead * len(match[1])) / run.box.height / pitch
    if not -0.6 - 0.2 * match[2].count("1") < room - len(match[2]) < 0.6:
        return "the ink is too wide or narrow for this many digits"
    return "a mark touches the number" if not 0.6 < run.box.height / ink.letter < 1.45 else ""


def _as_label(text: str) -> str | None:
    """The label that a whole run is, though a letter of it may have been misread."""
    if re.fullmatch(r"G[4A][G6]\W?.?", text):
        return "G4G!"
    if re.fullmatch(r"G[Il1]R|[S5]G|G[il]m.?|[I1l]N|[O0]UT", text):
        return {"R": "GIR", "G": "SG", "N": "IN", "T": "OUT"}.get(text[-1], "Gim+")
    squashed = squash(text)
    near = difflib.get_close_matches(squashed, _WORDINGS, 2, 0.8)
    if "(" in text or not (squashed in near or len(near) == 1):
        return None
    same_figures = re.sub(r"\D", "", squashed) == re.sub(r"\D", "", near[0])
    return _WORDINGS[near[0]] if same_figures and abs(len(near[0]) - len(squashed)) < 2 else None


def _split(run: Run, reading: Reading, letter: float) -> Iterator[tuple[Box, str, float]]:
    """Words, with boxes as tall as their type so that those of a line are level."""
    tall = [mark for mark in run.marks if mark.height > 0.45 * letter]
    baseline = median(mark.bottom for mark in tall)
    size = max(letter, median(mark.height for mark in tall)) / 0.68
    top, bottom = baseline - 0.8 * size, baseline + 0.2 * size
    if label := _as_label(reading.text):
        yield Box(run.box.x0, top, run.box.x1, bottom), label, reading.confidence
        return

    margin = int(0.3 * letter) + 1
    xs = run.box.x0 - margin + np.array(reading.places) * (run.box.width + 2 * margin)
    edges = [run.box.x0, *np.clip((xs[1:] + xs[:-1]) / 2, run.box.x0, run.box.x1), run.box.x1]
    text = re.sub(r"^([PS][HP])[7P2](?=.*/)", r"\1?", reading.text)
    for match in _WORD.finditer(text):
        start, end = match.span()
        own = zip(match[0], reading.confidences[start:end], strict=True)
        confidence = min((p for c, p in own if c not in "/,"), default=1)
        yield Box(float(edges[start]), top, float(edges[end]), bottom), match[0], confidence
