"""What the readers return: values with their boxes, and notes of what could not be read."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from pipeline.check.findings import Severity
from pipeline.extract.sheet import Box, Word, around, runs, text_of
from pipeline.sets.cells import canonical, plain_dashes, tidy
from pipeline.sets.columns import Form

_STRAIGHT_QUOTES = str.maketrans("‘’", "''")
_MARKED = "it is printed with a question mark"


@dataclass(frozen=True)
class Value:
    text: str
    box: Box
    doubt: str = ""
    scanned: bool = False

    @classmethod
    def of(cls, words: Sequence[Word], zone: Box, form: Form, text: str | None = None) -> Self:
        """The value of `words`, or of part of their `text`. A blank one has the box `zone`."""
        if text is None and form is Form.TEXT:
            text = text_of(words)
        elif text is None:  # letter-spaced digits are one number; two runs in a cell are not
            text = " ".join("".join(word.text for word in run) for run in runs(words))
        doubt = next((word.doubt for word in words if word.doubt), "")
        if form is not Form.TEXT and text.endswith("?"):
            text, doubt = text[:-1], _MARKED
        if any(unicodedata.bidirectional(c) in ("R", "AL", "NSM") for c in tidy(text)):
            doubt = doubt or "its letters or accents may have been read out of order"
        text = canonical(text.translate(_STRAIGHT_QUOTES), form)
        return cls(text, around(words) if words else zone, doubt, any(w.scanned for w in words))

    def doubted(self, reason: str) -> Self:
        return replace(self, doubt=self.doubt or reason)

    def unmarked(self) -> Self:
        """Our own print puts a question mark after a value that is in doubt."""
        return replace(self, text=self.text[:-1], doubt=_MARKED) if self.text[-1:] == "?" else self

    def cleared(self) -> Self:
        return replace(self, doubt="")

    def respaced(self, text: str) -> Self:
        return replace(self, text=text)


Values = dict[str, Value]


def texts(values: Values) -> dict[str, str]:
    return {column: value.text for column, value in values.items()}


def doubt_nearest(stray: Word, rows: Iterable[Values], size: float) -> None:
    """A figure, sign or bracket that no cell claimed may be part of a cell that wrapped."""
    if stray.height > 2 * size or not re.fullmatch(r"[-\d()AF]+", plain_dashes(stray.text)):
        return
    gaps = [
        (abs(value.box.y - stray.y) + 3 * max(-value.box.overlap(stray), 0), row, column)
        for row in rows
        for column, value in row.items()
    ]
    least = min(gap for gap, _, _ in gaps)
    for gap, row, column in gaps:
        if gap < least + size:
            row[column] = row[column].doubted(
                f'"{stray.text}" is printed close by, and may be part of it'
            )


@dataclass(frozen=True)
class Note:
    """Something that went unread. It is an error if it is surely a card or a scorecard."""

    table: str
    severity: Severity
    reason: str


class UnreadableError(Exception):
    """A card or scorecard was found, but its values cannot be told for sure."""


@dataclass
class Card:
    box: Box
    values: Values


@dataclass
class Header:
    """What is printed above a scorecard."""

    box: Box
    values: Values


@dataclass
class Scorecard:
    box: Box
    totals: Values
    holes: list[Values] = field(default_factory=list)
    header: Header | None = None
