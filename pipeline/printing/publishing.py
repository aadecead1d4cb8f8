"""Gives a publication's proven PDF, and makes it only if the same one was not made before."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pipeline.base import files
from pipeline.base.cache import Cache
from pipeline.base.errors import UnprintableError
from pipeline.printing.options import Printing
from pipeline.printing.pages import Page, Piece, Publication

Readings = Sequence[Mapping[str, str]]
"""For each piece on a page, the text that was read back from each of its fields."""


def proven(publication: Publication, printing: Printing) -> bytes:
    """Give a publication's PDF, every page of which has been read back and agrees with the set.

    One that depends on a user's own designs, or on this computer's fonts, is always made afresh.
    """
    pages = publication.pages
    look = styles_digest(), printing.has_tints, replace(publication, pages=())
    key = files.digest("proven", *look, *(page.digest for page in pages))
    with Cache() as cache:
        if not printing.templates and (kept := cache.recall(key)):
            for number, (page, readings) in enumerate(zip(pages, kept[1], strict=True), 1):
                compare_with_the_set(page, number, readings)
            return bytes(kept[0])
        from pipeline.printing.press import press
        from pipeline.printing.proof import prove

        printed = press(publication, printing)
        read = prove(printed)
        if not (printing.templates or printed.patches):
            cache.keep(key, (printed.pdf, read))
    return printed.pdf


def styles_digest() -> str:
    """Give a fingerprint of the files and fonts with which our own designs are laid out."""
    from pipeline.base.templating import TEMPLATES  # which brings Jinja

    return files.digest(*sorted(TEMPLATES.glob("print/*.*")), *sorted(TEMPLATES.glob("fonts/*")))


def compare_with_the_set(page: Page, number: int, readings: Readings) -> None:
    """Raise unless what was read from each piece of a page means what the set says."""
    for placed, read in zip(page.placed, readings, strict=True):
        try:
            if placed.piece.compare:
                placed.piece.compare(read)
        except ValueError as fault:
            raise failed_proof(placed.piece, number, fault) from None


def failed_proof(piece: Piece, number: int, fault: ValueError) -> UnprintableError:
    """Make the error for a piece, on the page with this number, that was not read as it should."""
    return UnprintableError(
        f"The print failed its proof on page {number}, at {piece.who}: {fault}. "
        f"It was not written. If you changed {piece.art.template}.html or its "
        "style, give that field a box of its own."
    )
