"""Finds the writing in a picture: straightens it, takes out fills and rules, and cuts it into runs.

Every patch of ink becomes a run, so a lone digit is never overlooked as it can be by a detector.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from pipeline.extract.sheet import Box, Picture, Pixels, around

_MOST_SKEW = 12  # degrees


@dataclass(frozen=True)
class Run:
    """Neighbouring marks on one line. Boxes are in pixels; `marks` go from left to right."""

    box: Box
    marks: tuple[Box, ...]
    light: bool


@dataclass(frozen=True)
class Ink:
    """How strongly each pixel stands out from its cell, as dark ink and as light."""

    dark: Pixels
    light: Pixels
    runs: list[Run]
    rules: NDArray[np.bool_]
    letter: float
    """The usual height of a capital or digit."""

    def strength(self, run: Run, box: Box) -> NDArray[np.float64]:
        """The ink in a box, where the run's strongest is 1."""
        picture = Picture(self.light if run.light else self.dark, 1)
        return picture.crop(box) / max(int(picture.crop(run.box).max()), 1)

    def room_left_of(self, box: Box, most: float) -> float:
        """How far one can go left without meeting a rule."""
        row = self.rules[int(box.y), max(int(box.x0 - most), 0) : max(int(box.x0), 0)][::-1]
        return float(row.argmax() if row.any() else len(row))

    def lead_in(self, run: Run) -> tuple[float, bool]:
        """How far a run starts with thin ink at half height, and whether a gap sets that apart."""
        inked = self.strength(run, run.box) > 0.5
        rows = np.arange(len(inked))[:, None] / len(inked)
        outside_band = (inked & ((rows < 0.3) | (rows > 0.85))).any(axis=0)
        thick = inked.sum(axis=0) > 0.33 * len(inked)
        lead = int((outside_band | thick).argmax())
        stroke = np.trim_zeros(np.any(inked[:, :lead], axis=0), "f")
        apart = not stroke.all() and stroke.sum() > 0.12 * run.box.height
        return lead, bool(apart)

    def faint_minus_before(self, run: Run) -> bool:
        box = run.box
        room = self.room_left_of(box, 1.1 * box.height) - 2
        if room < 0.3 * box.height:
            return False
        band = Box(
            box.x0 - room, box.top + 0.35 * box.height, box.x0 - 2, box.bottom - 0.2 * box.height
        )
        ink = self.strength(run, band).astype(np.float32)
        return bool(cv2.erode(ink, _kernel(0.18 * box.height, 1)).max() > 0.25)


def _kernel(width: float, height: float) -> Pixels:
    return np.ones((int(height) | 1, int(width) | 1), np.uint8)


def skew(grey: Pixels) -> float:
    """The angle in degrees at which the ink falls most sharply into rows and columns."""
    small = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    ys, xs = np.nonzero(cv2.morphologyEx(small, cv2.MORPH_BLACKHAT, _kernel(7, 7)) > 50)
    if len(xs) < 100:
        return 0
    jitter = np.random.default_rng(0).random((2, len(xs)))  # or whole pixels would favour 0
    step = max(len(xs) // 60_000, 1)
    x, y = (xs + jitter[0])[::step], (ys + jitter[1])[::step]

    def sharpness(degrees: float) -> float:
        sin, cos = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
        profiles = (
            np.bincount((v - v.min()).astype(int)) for v in (y * cos - x * sin, x * cos + y * sin)
        )
        return sum(float((np.diff(profile) ** 2).sum()) for profile in profiles)

    best = max(np.arange(-_MOST_SKEW, _MOST_SKEW + 0.1, 0.1), key=sharpness)
    return float(max(best + np.arange(-0.1, 0.11, 0.02), key=sharpness))


def find_ink(grey: Pixels, scale: float, within: NDArray[np.bool_] | None = None) -> Ink:
    """`scale` is pixels to the point. Only ink `within` a mask, if one is given, makes runs."""
    grey = cv2.GaussianBlur(grey, (0, 0), 0.15 * scale)
    thickest = _kernel(3.2 * scale, 3.2 * scale)
    closed = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, thickest)
    light = cv2.morphologyEx(grey, cv2.MORPH_TOPHAT, thickest)
    on_dark = _light_on_dark(grey, closed - grey, light, scale)
    dark = cv2.divide(closed - grey, np.maximum(closed, 100), scale=255)  # as strong on any fill
    strength = np.where(on_dark, light, dark)
    threshold = max(cv2.threshold(strength, 0, 255, cv2.THRESH_OTSU)[0], 30)
    mask = (strength > threshold).view(np.uint8)

    letter = _letter_height(mask, scale)
    faint = (dark > 0.45 * threshold).view(np.uint8)
    upright = cv2.morphologyEx(faint & ~on_dark, cv2.MORPH_OPEN, _kernel(1, 2.6 * letter))
    level = cv2.morphologyEx(faint & ~on_dark, cv2.MORPH_OPEN, _kernel(7 * letter, 1))
    rules = cv2.dilate(upright | level, _kernel(3, 3)) > 0
    dark[rules] = 0
    mask[rules] = 0
    if within is not None:
        mask[~within] = 0
    return Ink(dark, light, _runs(mask, upright, on_dark, letter), rules, letter)


def _light_on_dark(grey: Pixels, dark: Pixels, light: Pixels, scale: float) -> NDArray[np.bool_]:
    """The gaps between dark letters look like light ink. The fill behind tells which is which."""
    squeezed = cv2.resize(grey, None, fx=0.125, fy=0.5, interpolation=cv2.INTER_AREA)
    fill = cv2.resize(cv2.medianBlur(squeezed, int(3.2 * scale) | 1), grey.shape[::-1])
    paper = float(np.percentile(squeezed, 90))
    shaded = (grey < 0.65 * paper).view(np.uint8)
    solid = cv2.morphologyEx(shaded, cv2.MORPH_OPEN, _kernel(14 * scale, 0.9 * scale))
    band = cv2.morphologyEx(solid, cv2.MORPH_CLOSE, _kernel(1, 16 * scale)) > 0
    window = int(16 * scale), int(6 * scale)
    lighter = cv2.blur(np.minimum(light, cv2.subtract(grey, fill)), window)
    darker = cv2.blur(np.minimum(dark, cv2.subtract(fill, grey)), window)
    mostly_light = (lighter > darker) | (fill < 0.35 * paper)
    on_fill = grey - light < fill.astype(int) + 25
    return np.asarray(band & (fill < 0.62 * paper) & on_fill & mostly_light)


def _letter_height(mask: Pixels, scale: float) -> float:
    _, _, stats, _ = cv2.connectedComponentsWithStats(mask)
    _, _, width, height, _ = stats[1:].T
    likely = height[(height > 2 * scale) & (height < 20 * scale) & (width < 3 * height)]
    return float(np.percentile(likely, 70)) if len(likely) else 6 * scale


def _word_space(stats: NDArray[np.int32], letter: float) -> float:
    """The widest gap inside a run. Typewriter faces set their words further apart."""
    x, y, width, height, _ = stats[
        np.lexsort((stats[:, 0], (stats[:, 1] + stats[:, 3]) // letter))
    ].T
    gaps = (x[1:] - x[:-1] - width[:-1])[np.abs(np.diff(y + height)) < 0.2 * letter]
    gaps = gaps[(gaps > 0) & (gaps < 0.7 * letter)]
    return float(np.clip(7 * np.median(gaps) if len(gaps) else 0, 0.9 * letter, 1.9 * letter))


def _runs(mask: Pixels, upright: Pixels, on_dark: NDArray[np.bool_], letter: float) -> list[Run]:
    _, marks, stats, _ = cv2.connectedComponentsWithStats(mask)
    _, _, width, height, area = stats.T
    writing = (area > 0.008 * letter**2) & (height < 2.4 * letter)
    writing &= (width < 2.5 * letter) | (height > 0.45 * letter)
    writing &= (height < 1.55 * letter) | (width > 0.25 * letter)  # the rule of a single row
    writing[0] = False

    # Marks join across a word space, but never across a rule.
    joined = cv2.morphologyEx(
        writing[marks].view(np.uint8),
        cv2.MORPH_DILATE,
        _kernel(_word_space(stats[writing], letter), 0.2 * letter),
    )
    joined[upright > 0] = 0
    _, groups = cv2.connectedComponents(joined)
    group_of = np.zeros(len(stats), int)
    group_of[marks[mask > 0]] = groups[mask > 0]

    members: dict[int, list[Box]] = {}
    for mark in np.nonzero(writing)[0]:
        x, y, w, h, _ = stats[mark].tolist()
        members.setdefault(group_of[mark], []).append(Box(x, y, x + w, y + h))
    runs = []
    for boxes in members.values():
        if max(box.height for box in boxes) > 0.45 * letter:
            box = around(boxes)
            light = Picture(on_dark.view(np.uint8), 1).crop(box).mean() > 0.5
            runs.append(Run(box, tuple(sorted(boxes, key=lambda b: b.x0)), bool(light)))
    return runs
