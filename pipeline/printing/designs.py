"""Gives the laid-out designs of a print, and lays out only those that are not remembered."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np
import pypdfium2

from pipeline.base import files
from pipeline.base.cache import Cache
from pipeline.base.errors import GolfcardsError
from pipeline.base.messages import progress
from pipeline.base.workers import in_parallel
from pipeline.printing.boards import board_of
from pipeline.printing.layout import Design, Rect, design_of
from pipeline.printing.pages import Art
from pipeline.printing.publishing import styles_digest
from pipeline.printing.sizes import POINTS

_MUCH_HTML = 200_000
"""Characters. Fewer are laid out before workers could start."""
_LEAST_CONTRAST = 0.3


def designs_of(arts: Sequence[Art], own: Path | None, has_patterns: bool) -> dict[Art, Design]:
    """Lay out filled templates, on every core if there is much to do.

    Ours are remembered, so WeasyPrint is not even loaded until one of them changes.
    """
    styles = styles_digest()
    keys = {} if own else {a: files.digest("design", styles, has_patterns, a.digest) for a in arts}
    with Cache() as cache:
        designs = {art: design for art, key in keys.items() if (design := cache.recall(key))}
        new = [art for art in arts if art not in designs]
        work = partial(board_of if has_patterns else design_of, own=own)
        made = in_parallel(work, new, sum(len(art.html) for art in new) >= _MUCH_HTML)
        for art, design in zip(progress(new, "Laying out the pages"), made, strict=True):
            _prove_contrast(art, design)
            designs[art] = design
            if art in keys:
                cache.keep(keys[art], design)
    return {art: designs[art] for art in arts}


def _prove_contrast(art: Art, design: Design) -> None:
    """Refuse a design in which a field's text would be lost in what is behind it."""
    bleed, height = art.bleed * POINTS, (art.size.height + art.bleed) * POINTS
    with closing(pypdfium2.PdfDocument(design.pdf)) as pdf, closing(pdf[0]) as page:
        for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_FORM], max_depth=1):
            place = Rect(*(edge - bleed for edge in picture.get_bounds()))
            if not any(place.meets(slot.rect) for slot in design.slots):  # a map is slow to draw
                pypdfium2.raw.FPDFPageObj_SetIsActive(picture, False)
        grey = page.render(1, grayscale=True).to_numpy().squeeze() / 255
    for slot in design.slots:
        left, bottom, right, top = slot.rect
        rows = slice(int(height - top), int(height - bottom) + 1)
        behind = np.median(grey[rows, int(bleed + left) : int(bleed + right) + 1])
        if abs(behind - np.dot(slot.type.colour, (0.3, 0.59, 0.11))) < _LEAST_CONTRAST:
            raise GolfcardsError(
                f"{art.template}.html: the field {slot.field} cannot be told from what is behind "
                "it. Make one of the two darker or lighter."
            )
