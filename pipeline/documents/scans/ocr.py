"""Reads single lines of text from pixels, with the model that RapidOCR ships. It runs offline."""

import re
import threading
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from string import ascii_letters
from typing import Any

import numpy as np

from pipeline.base.errors import GolfcardsError
from pipeline.base.workers import spare_cores
from pipeline.documents.pixels import Pixels
from pipeline.tables.cells import plain_dashes

_MODEL = "rapidocr/models/PP-OCRv6_rec_small.onnx"
_HEIGHT = 48
_WIDTH_STEP = 24
_WIDEST = 3000
_BATCH_PIXELS = 480
_FIGURES = re.compile(r"-? ?[0-9OolI]{1,4}")
_AS_FIGURES = {"O": "0", "o": "0", "l": "1", "I": "1"}
_AS_TALL_AS_CAPITALS = "bdfhkt"
_LOOKALIKES = {"一": "-", "·": "•", "’": "'", "‘": "'"}


@dataclass(frozen=True)
class Reading:
    """The text that the model read in a picture of one line.

    For each character it has how sure the model is, and how far across it stands, from 0 to 1.
    """

    text: str
    confidences: tuple[float, ...]
    places: tuple[float, ...]

    @property
    def confidence(self) -> float:
        """How sure the model is of the weakest character.

        Spaces are too loosely judged to count.
        """
        both = zip(self.text, self.confidences, strict=True)
        return min((confidence for character, confidence in both if character != " "), default=0)


@cache
def _model() -> tuple[Any, list[str]]:
    """Load the network, held to the characters that a card can show, and list those characters."""
    import cv2

    # Not RapidOCR's own loader, which needs onnxruntime: that library reports to its maker.
    path = Path(str(distribution("rapidocr").locate_file(_MODEL)))
    if not path.exists():
        raise GolfcardsError(f"The OCR model {path} is missing. Install golfcards again.")
    model = path.read_bytes()  # on Windows, OpenCV cannot open a path with an accent
    net, turn = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8)), threading.Lock()
    characters = [*_characters(model), " "]

    meanings = {0: ""}
    for output, character in enumerate(characters, 1):
        plain = plain_dashes(_LOOKALIKES.get(character) or unicodedata.normalize("NFKC", character))
        if plain == "|":  # what is left of a rule
            meanings[output] = ""
        elif len(plain) == 1 and (plain < "\u0180" or plain in "•€"):
            meanings[output] = plain
    alphabet = sorted(set(meanings.values()))
    outputs = sorted(meanings, key=meanings.__getitem__)
    starts = np.searchsorted([meanings[output] for output in outputs], alphabet)

    def network(batch: np.ndarray) -> np.ndarray:
        with turn:  # a net reads one batch at a time
            cv2.setNumThreads(spare_cores())
            net.setInput(batch)
            return np.add.reduceat(net.forward()[:, :, outputs], starts, axis=2)

    return network, alphabet


def _characters(model: bytes) -> list[str]:
    """Read the model's characters from its metadata, which OpenCV does not.

    After their key comes their length in bytes, seven bits at a time.
    """
    entry = re.compile(rb"\n\tcharacter\x12([\x80-\xff]*[\0-\x7f])")
    (found,) = entry.finditer(model)
    length = sum((byte & 0x7F) << 7 * place for place, byte in enumerate(found[1]))
    return model[found.end() : found.end() + length].decode().splitlines()


def let_go() -> None:
    """Free the model's memory. It is loaded again if it is needed."""
    _model.cache_clear()


def read_lines(pictures: Sequence[Pixels], letters: str = "") -> list[Reading]:
    """Read grey pictures, each of a line of dark text. `letters` are capitals that are figures."""
    if not pictures:
        return []
    import cv2  # large, and most workers read only text

    network, alphabet = _model()
    scaled, by_width = [], defaultdict(list)
    for index, picture in enumerate(pictures):
        width = min(max(round(picture.shape[1] * _HEIGHT / picture.shape[0]), 8), _WIDEST)
        shrinking = picture.shape[0] > _HEIGHT
        method = cv2.INTER_AREA if shrinking else cv2.INTER_CUBIC
        scaled.append(cv2.resize(picture, (width, _HEIGHT), interpolation=method))
        by_width[max(-(-width // _WIDTH_STEP), 2) * _WIDTH_STEP].append(index)

    readings = {}
    for width, indexes in by_width.items():
        size = max(_BATCH_PIXELS // width, 1)
        for start in range(0, len(indexes), size):
            batch = {index: scaled[index] for index in indexes[start : start + size]}
            padded = [np.pad(p, ((0, 0), (0, width - p.shape[1])), "edge") for p in batch.values()]
            inputs = np.repeat(np.array(padded, np.float32)[:, None] / 127.5 - 1, 3, axis=1)
            for index, steps in zip(batch, network(inputs), strict=True):
                readings[index] = _reading(steps, alphabet, width / scaled[index].shape[1], letters)
    return [readings[index] for index in range(len(pictures))]


def _reading(steps: np.ndarray, alphabet: Sequence[str], stretch: float, letters: str) -> Reading:
    """Decode the odds. Alone in a cell, a ring is a nought and a stroke is a one, whatever else
    they might be. Likewise, a letter that is a figure has no rival but a digit."""
    reading = _decode(steps, alphabet, stretch)
    capital = reading.text.upper() if reading.text in _AS_TALL_AS_CAPITALS else reading.text
    if _FIGURES.fullmatch(reading.text):
        meanings = _AS_FIGURES
    elif capital in {*letters} and reading.confidence > 0.7:
        meanings = {other: capital for other in ascii_letters if other != capital}
    else:
        return reading
    steps = steps.copy()
    for letter, figure in meanings.items():
        steps[:, alphabet.index(figure)] += steps[:, alphabet.index(letter)]
        steps[:, alphabet.index(letter)] = 0
    return _decode(steps, alphabet, stretch)


def _decode(steps: np.ndarray, alphabet: Sequence[str], stretch: float) -> Reading:
    """Turn the model's odds at each step across into text.

    Repeats are one character until a blank.
    """
    found: list[tuple[str, float, float]] = []
    before = ""
    for step, (best, odds) in enumerate(zip(steps.argmax(axis=1), steps.max(axis=1), strict=True)):
        character = alphabet[best]
        if found and character and character == before:
            found[-1] = (character, max(found[-1][1], float(odds)), found[-1][2])
        elif character and (found or character != " "):
            found.append((character, float(odds), (step + 0.5) / len(steps) * stretch))
        before = character
    while found and found[-1][0] == " ":
        found.pop()
    characters, confidences, places = zip(*found, strict=True) if found else ((), (), ())
    return Reading("".join(characters), confidences, places)
