"""A page as a picture."""

import math
from collections.abc import Sequence
from contextlib import closing
from typing import Any

import numpy as np
import pypdfium2

from pipeline.documents.boxes import Box
from pipeline.documents.pixels import Picture, Pixels

pdfium = pypdfium2.raw

_MOST_PIXELS = 40e6


def render(
    drawn: Any, index: int, dpi: float, stamp: float | None = None, erased: Sequence[Box] = ()
) -> Picture:
    """Draw the whole of a page, as pdfplumber measures it.

    If it has stamps, `stamp` is the least height of their lettering, and they are left out. So are
    the paths that lie just in the boxes `erased`.
    """
    with closing(_uncropped(drawn, index)) as page:
        if stamp:
            for thing in filter(lambda thing: _is_stamp(thing, stamp), page.get_objects()):
                pdfium.FPDFPageObj_SetIsActive(thing, False)
        if erased:
            _erase(page, erased)
        scale = min(dpi / 72, math.sqrt(_MOST_PIXELS / math.prod(page.get_size())))
        return Picture(_pixels(page, scale), scale)


def _uncropped(drawn: Any, index: int) -> Any:
    """Open the whole of a page. One that may be cropped must be opened, and so parsed, twice."""
    page = drawn[index]
    if page.get_mediabox(fallback_ok=False) == page.get_bbox():
        return page
    with closing(page):
        page.set_cropbox(-1e6, -1e6, 1e6, 1e6)
    return drawn[index]


def _pixels(page: Any, scale: float) -> Pixels:
    """Draw a page on white. `page.render` takes nearly as long to whiten its paper as to draw."""
    width, height = (math.ceil(side * scale) for side in page.get_size())
    pixels = np.full((height, width, 3), 255, np.uint8)
    paper = np.ctypeslib.as_ctypes(pixels.reshape(-1))
    flags = pdfium.FPDF_ANNOT | pdfium.FPDF_REVERSE_BYTE_ORDER
    bitmap = pypdfium2.PdfBitmap.new_native(width, height, pdfium.FPDFBitmap_BGR, buffer=paper)
    with closing(bitmap):
        pdfium.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, flags)
    return pixels


def _is_stamp(thing: Any, height: float) -> bool:
    """Tell whether something is slanting or tall text, or tall and translucent outlines."""
    if thing.type == pdfium.FPDF_PAGEOBJ_TEXT:
        matrix = thing.get_matrix().multiply(_placing(thing))
        if 3 < math.degrees(math.atan2(matrix.b, matrix.a)) % 90 < 87:
            return True
    elif (
        thing.type != pdfium.FPDF_PAGEOBJ_PATH
        or pdfium.FPDFPath_CountSegments(thing) < 7
        or not _is_translucent(thing)
    ):
        return False
    left, bottom, right, top = _placing(thing).on_rect(*thing.get_bounds())
    return bool(min(right - left, top - bottom) > height)


def _is_translucent(thing: Any) -> bool:
    own = bool(pdfium.FPDFPageObj_HasTransparency(thing))
    return own or (thing.container is not None and _is_translucent(thing.container))


def _placing(thing: Any) -> Any:
    """Return the matrix of the forms that hold something."""
    matrix = pypdfium2.PdfMatrix()
    while thing := thing.container:
        matrix = matrix.multiply(thing.get_matrix())
    return matrix


def _erase(page: Any, boxes: Sequence[Box]) -> None:
    """Take out the topmost path in each box, which leaves a cell's own fill under a highlighter."""
    width, height = page.get_size()
    to_page = pypdfium2.PdfPosConv(page, (0, 0, round(width), round(height), 0))
    topmost = {}
    for path in page.get_objects([pdfium.FPDF_PAGEOBJ_PATH]):
        left, bottom, right, top = _placing(path).on_rect(*path.get_bounds())
        corners = to_page.to_bitmap(left, top), to_page.to_bitmap(right, bottom)
        (x0, x1), (top, bottom) = map(sorted, zip(*corners, strict=True))
        place = Box(x0, top, x1, bottom)
        for box in boxes:
            is_stroke = place.contains(box) and pdfium.FPDFPageObj_HasTransparency(path)
            if is_stroke or (box.padded(1.5).contains(place) and place.padded(1.5).contains(box)):
                topmost[box] = path
    for path in topmost.values():
        pdfium.FPDFPageObj_SetIsActive(path, False)
