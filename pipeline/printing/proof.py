"""Reads a finished PDF back with PDFium, which had no part in making it."""

import ctypes
import io
import unicodedata
from contextlib import closing
from typing import Any

import numpy as np
import pikepdf
import pypdfium2

from engine.statistics import Floats
from pipeline.base import files
from pipeline.base.cache import Cache
from pipeline.base.errors import GolfcardsError
from pipeline.base.messages import progress
from pipeline.printing.layout import SLACK, Design, Slot
from pipeline.printing.pages import Piece
from pipeline.printing.press import Frame, Printed
from pipeline.printing.publishing import Readings, compare_with_the_set, failed_proof
from pipeline.printing.typesetting import needs_patch

pdfium = pypdfium2.raw

_OVERHANG = 0.2
"""In ems: how far the ink of an accent or a tail may reach past its box."""
_END_OF_LINE_HYPHEN = 2
_APART = {"/Parent", "/Annots", "/XObject"}
"""What leads from a page to others, and to its designs and patches."""


def prove(printed: Printed) -> list[Readings]:
    """Raise unless every field of every piece shows its text, whole and inside its box.

    A page is not read again if the very same bytes have been proven to show the same things.
    """
    patches = files.content_digest(printed.patches)
    designs = {
        art: files.digest(files.content_digest(design.pdf), design.slots)
        for art, design in printed.designs.items()
    }
    read = []
    with closing(pypdfium2.PdfDocument(printed.pdf)) as pdf, Cache() as cache:
        if len(pdf) != len(printed.pages):
            raise GolfcardsError(f"The PDF has {len(pdf)} pages for {len(printed.pages)}.")
        as_made = _page_digests(printed.pdf)
        for index, page in enumerate(progress(printed.pages, "Proving the pages")):
            arts = [placed.piece.art for placed in page.placed]
            key = files.digest(
                "read", as_made[index], page.digest, patches, *map(designs.get, arts)
            )
            if (readings := cache.recall(key)) is None:
                cache.keep(key, readings := _read_page(printed, pdf, index))
            compare_with_the_set(page, index + 1, readings)
            read.append(readings)
    return read


def _page_digests(pdf: bytes) -> list[str]:
    """Give a fingerprint of each page of a PDF, with its fonts, but not the forms that it draws."""
    shared: dict[tuple[int, int], str] = {}

    def digest(item: Any) -> object:
        if not isinstance(item, pikepdf.Object):
            return item
        if not item.is_indirect:
            return contents(item)
        if item.objgen not in shared:
            shared[item.objgen] = "itself"
            shared[item.objgen] = files.digest(contents(item))
        return shared[item.objgen]

    def contents(item: Any) -> object:
        if isinstance(item, pikepdf.Stream):
            return files.content_digest(item.read_raw_bytes()), contents(item.stream_dict)
        if isinstance(item, pikepdf.Dictionary):
            return [(key, digest(item[key])) for key in sorted(item.keys() - _APART)]
        return [*map(digest, item.as_list())] if isinstance(item, pikepdf.Array) else item.unparse()

    with pikepdf.open(io.BytesIO(pdf)) as document:
        return [str(digest(page.obj)) for page in document.pages]


def _read_page(printed: Printed, pdf: Any, index: int) -> Readings:
    page, readings = printed.pages[index], []
    texts = {text for placed in page.placed for text in placed.piece.texts.values()}
    letters = _Letters(pdf, index, any(map(_has_marks, texts)))
    for placed in page.placed:
        piece, frame = placed.piece, Frame.of(placed, page)
        try:
            readings.append(_read_piece(piece, printed.designs[piece.art], frame, letters))
        except ValueError as fault:
            raise failed_proof(piece, index + 1, fault) from None
    return readings


def _has_marks(text: str) -> bool:
    return not text.isascii() and any(unicodedata.category(c).startswith("M") for c in text)


class _Letters:
    """A page's characters, without the spaces, and the box of the ink of each."""

    def __init__(self, pdf: Any, index: int, has_marks: bool) -> None:
        self.characters: list[str] = []
        self.nameless: set[int] = set()
        """Glyphs that stand for no character, as the further parts of an accented letter do."""
        boxes: list[tuple[float, float, float, float]] = []
        left, right, bottom, top = (ctypes.c_double() for _ in range(4))
        with closing(pdf[index]) as page, closing(page.get_textpage()) as text:
            handle = text.raw
            for at in range(text.count_chars()):
                code = pdfium.FPDFText_GetUnicode(handle, at)
                character = "-" if code == _END_OF_LINE_HYPHEN else chr(code)
                if not character.isspace():
                    pdfium.FPDFText_GetCharBox(handle, at, left, right, bottom, top)
                    if has_marks and pdfium.FPDFText_HasUnicodeMapError(handle, at):
                        self.nameless.add(len(boxes))
                    self.characters.append(character)
                    boxes.append((left.value, bottom.value, right.value, top.value))
        self.boxes: Floats = np.array(boxes).reshape(-1, 4)
        self._xs, self._ys = (self.boxes[:, :2] + self.boxes[:, 2:]).T / 2

    def within(self, rooms: Floats, reach: Floats) -> tuple[list[list[int]], set[tuple[int, int]]]:
        """List the characters whose middles are in each of some rectangles.

        Also pair each rectangle with any of those that pass its edge by more than its `reach`.
        """
        low, high = rooms[:, :2], rooms[:, 2:]
        near = np.flatnonzero(_inside(self._xs, self._ys, *low.min(axis=0), *high.max(axis=0)))
        room, at = np.nonzero(_inside(self._xs[near], self._ys[near], *rooms.T[:, :, None]))
        found: list[list[int]] = [[] for _ in rooms]
        for number, character in zip(room.tolist(), near[at].tolist(), strict=True):
            found[number].append(character)
        ink = self.boxes[near[at]]
        beyond = np.maximum(low[room] - ink[:, :2], ink[:, 2:] - high[room]).max(axis=1)
        astray = beyond > reach[room]
        return found, {*zip(room[astray].tolist(), near[at][astray].tolist(), strict=True)}


def _inside(xs: Floats, ys: Floats, left: Any, bottom: Any, right: Any, top: Any) -> Any:
    return (left <= xs) & (xs < right) & (bottom <= ys) & (ys < top)


def _read_piece(piece: Piece, design: Design, frame: Frame, letters: _Letters) -> dict[str, str]:
    if not design.slots:
        return {}
    corners = np.array([(*slot.rect,) for slot in design.slots]).reshape(-1, 2, 2)
    rooms = np.sort(frame.scale * corners + (frame.x, frame.y), axis=1).reshape(-1, 4)
    reach = _OVERHANG * np.array([slot.points for slot in design.slots]) + SLACK
    read, (within, astray) = {}, letters.within(rooms, reach)
    for number, slot in enumerate(design.slots):
        found, wanted = within[number], piece.text(slot.field)
        if _has_marks(wanted):
            found = [at for at in found if at not in letters.nameless]
        if (text := "".join([letters.characters[at] for at in found])) != wanted:
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            if _comparable(text, wanted, slot) != _comparable(wanted, wanted, slot):
                raise ValueError(f'{slot.field} reads "{text}" and should read "{wanted}"')
        if astray and any((number, at) in astray for at in found):
            raise ValueError(f'"{wanted}" runs outside the box of {slot.field}')
        read[slot.field] = text
    return read


def _comparable(text: str, wanted: str, slot: Slot) -> str:
    """Reduce a text to what can be compared with its print.

    Some scripts are drawn in another order than they are typed, and in joined forms.
    """
    if not needs_patch(wanted, slot.type) or wanted.isascii():
        return "".join(text.split())
    parts = unicodedata.normalize("NFKD", text)
    return "".join(sorted(c for c in parts if unicodedata.category(c) not in ("Zs", "Cf")))
