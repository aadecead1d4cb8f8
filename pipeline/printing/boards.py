"""Lays out a board: a design with a large picture, whose areas are filled with signs."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from xml.etree import ElementTree

import pikepdf

from pipeline.base.cache import remembered
from pipeline.base.templating import environment
from pipeline.printing.layout import Design, Label, Rect, design_of
from pipeline.printing.pages import Art
from pipeline.printing.publishing import styles_digest
from pipeline.printing.weasy import lay_out

_UNDISTORTED, _GAP = 2, 0.01  # a PDF's kind of tiling, and the points between tiles
_INSET = re.compile(r'<svg class="inset".*?</svg>', re.DOTALL)
_TEXT = re.compile(r"<text .*?</text>", re.DOTALL)
_PLACE = '<svg data-field="inset" viewBox="0 0 1 1"></svg>'
_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}
_SURROUNDS_IN_MIND = 32

Style = dict[str, str]


def board_of(art: Art, own: Path | None) -> Design:
    """Lay out a filled template that has patterns.

    Our boards differ in little but their picture, so that is drawn alone and put in its place.
    """
    if own or not (svg := _INSET.search(art.html)):
        design = design_of(art, own)
        with pikepdf.open(io.BytesIO(design.pdf)) as pdf:
            return replace(design, pdf=_exactly_tiled(pdf))
    surround = _surround(replace(art, html=art.html.replace(svg[0], _PLACE)))
    (place,) = (slot for slot in surround.slots if slot.field == "inset")
    slots = tuple(slot for slot in surround.slots if slot is not place)
    html = environment().get_template("print/inset.html").render(place=place.rect)
    _, picture = lay_out(html, f"{art.template}.html", None, svg=_TEXT.sub("", svg[0]))
    with pikepdf.open(io.BytesIO(surround.pdf)) as pdf, pikepdf.open(io.BytesIO(picture)) as inset:
        page, form = pdf.pages[0], pdf.copy_foreign(inset.pages[0].as_form_xobject())
        page.add_resource(form, pikepdf.Name.XObject, pikepdf.Name.Inset)
        corner = f"{place.rect.left:.4f} {place.rect.bottom:.4f}"
        page.contents_add(f"q 1 0 0 1 {corner} cm /Inset Do Q\n".encode(), prepend=True)
        return Design(_exactly_tiled(pdf), slots, tuple(_labels(svg[0], place.rect)))


def _labels(svg: str, place: Rect) -> Iterator[Label]:
    """Place a picture's texts, which WeasyPrint would draw letter by letter."""
    picture = ElementTree.fromstring(svg)
    left, top, width, _ = map(float, picture.attrib["viewBox"].split())
    scale = place.width / width
    for text, style in _texts(picture, {}):
        x, y, size = (float(style[name]) for name in ("x", "y", "font-size"))
        at = place.left + scale * (x - left), place.top - scale * (y - top)
        alignment = _ANCHORS[style.get("text-anchor", "start")]
        is_bold, is_white = style.get("font-weight") == "bold", style.get("fill") == "#fff"
        yield Label(text, *at, scale * size, alignment, is_bold, is_white)


def _texts(group: ElementTree.Element, outer: Style) -> Iterator[tuple[str, Style]]:
    """Give each text with its attributes, and those that it inherits."""
    for element in group:
        if element.tag.endswith("}text"):
            yield element.text or "", outer | element.attrib
        yield from _texts(element, outer | element.attrib)


@lru_cache(_SURROUNDS_IN_MIND)
def _surround(art: Art) -> Design:
    """Lay out a board without its picture. It is cached on disk, so that workers share it."""
    return remembered(partial(design_of, art, None), "surround", styles_digest(), art)


def _exactly_tiled(pdf: pikepdf.Pdf) -> bytes:
    """Save a PDF so that each sign of a pattern stays in the middle of its square.

    Where tiles touch, PDFium and Poppler round their size to whole pixels, which across a sheet
    adds up to a square or more. Tiles with a gap are each put in their place.
    """
    for each in pdf.objects:
        if isinstance(each, pikepdf.Stream) and "/TilingType" in each:
            left, bottom, right, top = map(float, each.BBox.as_list())
            each.BBox = [left, bottom, right - _GAP, top - _GAP]
            each.TilingType = _UNDISTORTED
    pdf.save(tiled := io.BytesIO(), deterministic_id=True)
    return tiled.getvalue()
