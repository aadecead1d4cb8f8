"""Draws the pages that a set was read from, for its review."""

import io
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from PIL import Image

from pipeline.base.workers import in_parallel, shared_out
from pipeline.documents.files.documents import Document, documents_in, open_pdf
from pipeline.documents.pdf.rendering import render
from pipeline.percentile.set.places import DPI, pages_used, picture_name
from pipeline.percentile.set.raw import RawSet

_WORTH_SHARING = 8  # pages


def start_pictures(
    raw: RawSet, paths: Sequence[Path], password: str | None
) -> Iterator[dict[str, bytes]]:
    """Start drawing the pages that a set uses, and give their JPEGs by name, some at a time."""
    used, started = pages_used(raw), []
    for pdf in documents_in(paths):
        pages = [(*at, turns) for at, turns in used.items() if at[0] == pdf.name]
        draw = partial(_draw, pdf, password)
        started.append(in_parallel(draw, shared_out(pages, 25), len(used) > _WORTH_SHARING))
    return chain(*started)


def _draw(
    pdf: Document, password: str | None, pages: Sequence[tuple[str, str, int]]
) -> dict[str, bytes]:
    pictures = {}
    with open_pdf(pdf, password) as drawn:
        for file, page, turns in pages:
            image, output = Image.fromarray(render(drawn, int(page) - 1, DPI).pixels), io.BytesIO()
            upright = image.rotate(90 * turns, expand=True) if turns else image
            upright.save(output, "jpeg", quality=70)
            pictures[picture_name(file, page)] = output.getvalue()
    return pictures
