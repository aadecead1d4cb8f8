"""Opens a PDF, or says in one line why it cannot be opened, and reads its pages."""

import io
import logging
from collections.abc import Iterator
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from typing import Any

import pdfplumber
import pypdfium2
from pdfplumber.utils.exceptions import MalformedPDFException, PdfminerException

from pipeline import files
from pipeline.errors import GolfcardsError
from pipeline.extract.pages import Page, read_sheet
from pipeline.extract.readings import Note
from pipeline.extract.sheet import Picture
from pipeline.extract.textlayer import read_text
from pipeline.messages import progress

_SCALE = 2.5
_MOST_PIXELS = 30e6

logging.getLogger("pdfminer").setLevel(logging.ERROR)  # it remarks on harmless quirks of fonts


def read_pdf(path: Path, password: str | None) -> Iterator[Page]:
    content = files.read(path)
    with closing(_open(path, content, password)) as drawn:
        try:
            with pdfplumber.open(io.BytesIO(content), password=password) as pdf:
                if len(pdf.pages) != len(drawn):
                    raise MalformedPDFException
                for page in progress(pdf.pages, f"Reading {path.name}"):
                    yield _read_page(path, page, drawn)
                    page.close()
        except (PdfminerException, MalformedPDFException, pypdfium2.PdfiumError):
            raise _damaged(path) from None


def _damaged(path: Path) -> GolfcardsError:
    return GolfcardsError(f"{path} is damaged or cut short. Download it again.")


def _open(path: Path, content: bytes, password: str | None) -> Any:
    if not content:
        raise GolfcardsError(f"{path} is empty. Download it again.")
    if b"%PDF-" not in content[:1024]:
        raise GolfcardsError(f"{path} is not a PDF. Use the season's PDF as you bought it.")
    if b"%%EOF" not in content.rstrip(b"\0 \r\n")[-1024:]:
        raise _damaged(path)
    try:
        return pypdfium2.PdfDocument(content, password=password)
    except pypdfium2.PdfiumError as error:
        if error.err_code != pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise _damaged(path) from None
        fault = "the password is wrong" if password else "it needs a password"
        raise GolfcardsError(
            f"{path} is locked, and {fault}. Give it with --password or GOLFCARDS_PASSWORD."
        ) from None


def _render(drawn: Any, index: int) -> Picture:
    with closing(drawn[index]) as page:
        page.set_cropbox(*page.get_mediabox())  # pdfplumber measures from the whole sheet
    with closing(drawn[index]) as page:
        width, height = page.get_size()
        scale = min(_SCALE, (_MOST_PIXELS / (width * height)) ** 0.5)
        return Picture(page.render(scale, rev_byteorder=True).to_numpy()[..., :3].copy(), scale)


def _read_page(path: Path, source: Any, drawn: Any) -> Page:
    page = Page(path.name, source.page_number)
    sheets = read_text(source, cache(partial(_render, drawn, page.number - 1)))
    for sheet in sheets:
        read_sheet(sheet, page)

    words = [word for sheet in sheets for word in sheet.words]
    pictured = sum(image["width"] * image["height"] for image in source.images)
    if sum(bool(word.doubt) for word in words) > max(len(words) / 4, 10):
        page.notes.append(Note("golfers", "error", "the page's text is unreadable"))
    elif pictured > 0.04 * source.width * source.height or len(source.curves) > max(
        len(words), 300
    ):
        reason = "the page has pictures, and cards or scorecards in a picture are not read"
        page.notes.append(Note("golfers", "warning", reason))
    return page
