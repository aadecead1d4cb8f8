"""Makes the PDF: ReportLab sets the texts and marks, and pikepdf puts the designs under them."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import pikepdf
from reportlab.pdfgen.canvas import Canvas

from pipeline.base.errors import GolfcardsError, UnprintableError
from pipeline.base.messages import listed
from pipeline.base.version import __version__
from pipeline.printing.designs import designs_of
from pipeline.printing.layout import Colour, Design, Slot
from pipeline.printing.options import Printing
from pipeline.printing.pages import Art, Page, Piece, Placed, Publication
from pipeline.printing.sizes import POINTS
from pipeline.printing.typesetting import PATCH_ORIGIN, PATCH_POINTS, SetLine, Typesetter, font

_BLACK, _WHITE, _TINT = (0, 0, 0), (1, 1, 1), (1, 0.91, 0.66)
_HAIRLINE = 0.35


@dataclass(frozen=True)
class Frame:
    """The way from a piece's own points to its page's: a scale of 1 or -1, and then a shift."""

    scale: float
    x: float
    y: float

    @classmethod
    def of(cls, placed: Placed, page: Page) -> "Frame":
        """Make the frame of a piece that is placed on a page."""
        size = placed.piece.art.size
        left, top = placed.x * POINTS, (page.size.height - placed.y) * POINTS
        if placed.upside_down:
            return cls(-1, left + size.width * POINTS, top)
        return cls(1, left, top - size.height * POINTS)

    def form(self, name: str, x: float, y: float, zoom: float = 1) -> str:
        """Give the PDF operators that draw a form with its corner at a point of the piece."""
        scale, left, bottom = self.scale * zoom, self.x + self.scale * x, self.y + self.scale * y
        return f"q {scale:.5f} 0 0 {scale:.5f} {left:.3f} {bottom:.3f} cm /{name} Do Q\n"


@dataclass(frozen=True)
class Printed:
    """A PDF, and what the proof should find in it."""

    pdf: bytes
    pages: Sequence[Page]
    designs: Mapping[Art, Design]
    patches: bytes
    """The PDF of any texts that were set in other fonts than ours."""


def press(publication: Publication, printing: Printing) -> Printed:
    """Make an unproven PDF."""
    own, pages = printing.templates, publication.pages
    pieces = [placed.piece for page in pages for placed in page.placed]
    arts = [*dict.fromkeys(piece.art for piece in pieces)]
    designs = designs_of(arts, own, publication.has_patterns)
    for piece in pieces:
        shown = {slot.field for slot in designs[piece.art].slots}
        if missing := [name for name in piece.required if name not in shown]:
            raise GolfcardsError(
                f"{piece.art.template}.html does not show {', '.join(missing)}. "
                f'Put back {{{{ field("{missing[0]}") }}}}, and do not hide it.'
            )
    texts = dict.fromkeys((p.text(s.field), s.type) for p in pieces for s in designs[p.art].slots)
    run = _Run(designs, typesetter := Typesetter(texts, own), printing.has_tints)
    for page in pages:
        run.add(page)
    if typesetter.faults:
        raise _unprintable(typesetter.faults, pieces)
    return Printed(run.finish(publication.title), pages, designs, typesetter.patches_pdf)


def _unprintable(faults: Mapping[str, str], pieces: Sequence[Piece]) -> UnprintableError:
    """Make the error that says where the first such text is, and how many more there are."""
    text, fault = next(iter(faults.items()))
    who = next(piece.who for piece in pieces if text in map(piece.text, piece.texts))
    place = who if who == text else f'{who}: "{text}"'
    more = f" Nor can these be printed: {listed([*faults][1:])}." * (len(faults) > 1)
    return UnprintableError(f"{place}: {fault}.{more}", [*faults])


class _Run:
    def __init__(self, designs: Mapping[Art, Design], typesetter: Typesetter, tints: bool) -> None:
        self._designs, self._typesetter, self._tints = designs, typesetter, tints
        self._numbers = {art: number for number, art in enumerate(designs)}
        self._output = io.BytesIO()
        self._canvas = Canvas(
            self._output, invariant=True, pageCompression=0, initialFontName=font(False).fontName
        )
        self._forms: list[dict[str, str]] = []
        """For each page, the operators that draw each of its forms."""
        self._lines: dict[tuple[int, str], list[SetLine]] = {}
        self._operators: dict[tuple[int, str, Colour], str] = {}
        """By a slot's identity and its text, since most numbers are in that place on many cards."""

    def add(self, page: Page) -> None:
        canvas, index = self._canvas, len(self._forms)
        width, height, trim = (mm * POINTS for mm in (page.size.width, page.size.height, page.trim))
        canvas.setPageSize((width, height))
        if trim:
            canvas.setTrimBox((trim, trim, width - trim, height - trim))
            canvas.setBleedBox((0, 0, width, height))
        canvas.bookmarkPage(f"page{index}")
        for number, name in enumerate(page.bookmarks):
            canvas.bookmarkPage(f"page{index}.{number}")
            canvas.addOutlineEntry(name, f"page{index}.{number}")
        self._forms.append({})
        for placed in page.placed:
            self._piece(placed.piece, Frame.of(placed, page))
        self._furniture(page)
        canvas.showPage()

    def _place(self, frame: Frame, name: str, x: float, y: float, zoom: float = 1) -> None:
        self._forms[-1][name] = self._forms[-1].get(name, "") + frame.form(name, x, y, zoom)

    def _piece(self, piece: Piece, frame: Frame) -> None:
        canvas, bleed = self._canvas, piece.art.bleed * POINTS
        self._place(frame, f"Design{self._numbers[piece.art]}", -bleed, -bleed)
        canvas.saveState()
        canvas.transform(frame.scale, 0, 0, frame.scale, frame.x, frame.y)
        for label in self._designs[piece.art].labels:
            canvas.setFont(font(label.is_bold).fontName, label.points)
            canvas.setFillColorRGB(*(_WHITE if label.is_white else _BLACK))
            x = label.x - label.alignment * canvas.stringWidth(label.text)
            canvas.drawString(x, label.baseline, label.text)
        texts = []
        for slot in self._designs[piece.art].slots:
            if slot.field in piece.links:
                canvas.linkRect("", f"page{piece.links[slot.field]}", slot.rect, relative=1)
            if not (words := piece.text(slot.field)):
                continue
            if (key := (id(slot), words)) not in self._lines:
                self._lines[key] = self._typesetter.set(words, slot)
            if not (lines := self._lines[key]):
                continue
            colour = self._decorate(slot, lines, slot.field in piece.doubted)
            if (inked := (*key, colour)) not in self._operators:
                self._operators[inked] = self._text(slot, lines, colour)
            texts.append(self._operators[inked])
            for line in lines:
                if line.patch is not None:
                    zoom = line.points / PATCH_POINTS
                    x, y = line.x - PATCH_ORIGIN * zoom, line.baseline - PATCH_ORIGIN * zoom
                    self._place(frame, f"Patch{line.patch}", x, y, zoom)
        canvas.addLiteral("\n".join(texts))
        canvas.restoreState()

    def _text(self, slot: Slot, lines: list[SetLine], colour: Colour) -> str:
        """Give the PDF operators that draw the lines which are not patches."""
        text = self._canvas.beginText(lines[0].x, lines[0].baseline)
        text.setFillColorRGB(*colour)
        for number, line in enumerate(lines):
            if line.patch is None:
                text.setFont(font(slot.type.bold).fontName, line.points)
                if number:
                    text.setTextOrigin(line.x, line.baseline)
                text.textLine(line.text)
        return str(text.getCode())

    def _decorate(self, slot: Slot, lines: list[SetLine], doubted: bool) -> Colour:
        """Draw what goes behind a text, and return the colour for the text."""
        if not (doubted or slot.badge):
            return slot.type.colour
        canvas, room, line = self._canvas, slot.rect, max(lines, key=lambda line: line.width)
        if doubted and self._tints and line.patch is None:
            canvas.setFillColorRGB(*_TINT)
            canvas.rect(line.x - 1, room.bottom, line.width + 2, room.height, stroke=0, fill=1)
            return _BLACK
        if slot.badge:
            solid, size = line.text == slot.badge, line.points
            x, y = line.x + line.width / 2 - size, line.baseline - 0.32 * size
            canvas.setFillColorRGB(*(_BLACK if solid else _WHITE))
            canvas.roundRect(x, y, 2 * size, 1.3 * size, 0.65 * size if solid else 1, fill=1)
            return _WHITE if solid else _BLACK
        return slot.type.colour

    def _furniture(self, page: Page) -> None:
        canvas, height = self._canvas, page.size.height
        canvas.setLineWidth(_HAIRLINE)
        for lines, dashes in ((page.lines, ()), (page.folds, (2, 3))):
            canvas.setDash(dashes)
            for x0, y0, x1, y1 in lines:
                canvas.line(*(mm * POINTS for mm in (x0, height - y0, x1, height - y1)))
        for caption in page.captions:
            canvas.saveState()
            canvas.translate(caption.x * POINTS, (height - caption.y) * POINTS)
            canvas.rotate(90 * caption.upward)
            canvas.setFont(font(False).fontName, caption.points)
            (canvas.drawCentredString if caption.centred else canvas.drawString)(0, 0, caption.text)
            canvas.restoreState()

    def finish(self, title: str) -> bytes:
        self._canvas.setTitle(title)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator(f"golfcards {__version__}")
        self._canvas.setViewerPreference("PrintScaling", "None")
        self._canvas.save()
        finished = io.BytesIO()
        with ExitStack() as stack:
            pdf = stack.enter_context(pikepdf.open(self._output))
            forms = {name: pdf.copy_foreign(form) for name, form in self._sources(stack)}
            for page, operators in zip(pdf.pages, self._forms, strict=True):
                page.Resources.XObject = pikepdf.Dictionary({f"/{n}": forms[n] for n in operators})
                designs_first = "".join(operators[name] for name in sorted(operators))
                page.contents_add(designs_first.encode(), prepend=True)
            pdf.save(finished, deterministic_id=True, min_version="1.7")
        return finished.getvalue()

    def _sources(self, stack: ExitStack) -> Iterator[tuple[str, Any]]:
        for number, design in enumerate(self._designs.values()):
            source = stack.enter_context(pikepdf.open(io.BytesIO(design.pdf)))
            yield f"Design{number}", source.pages[0].as_form_xobject()
        if patches := self._typesetter.patches_pdf:
            source = stack.enter_context(pikepdf.open(io.BytesIO(patches)))
            for number, page in enumerate(source.pages):
                yield f"Patch{number}", page.as_form_xobject()
