"""Pictures of a source's pages. A build keeps them, so a later review needs no PDF or password."""

import io
from collections.abc import Sequence
from pathlib import Path

from pipeline import files
from pipeline.sets.store import RawSet

DPI = 144


def picture_name(file: str, page: str) -> str:
    return f"{files.digest(file, page)[:16]}.webp"


def pages_used(raw: RawSet) -> dict[tuple[str, str], int]:
    """The quarter turns that make each page upright, by file and page, in printed order."""
    records = raw.rows("unread") + raw.rows("origins")
    turns = {
        (r["file"], r["page"]): {"90": 1, "180": 2, "270": 3}.get(r.get("turn", ""), 0)
        for r in records
    }
    return dict(sorted(turns.items(), key=lambda item: (item[0][0], item[0][1].zfill(6))))


def page_pictures(raw: RawSet, pdfs: Sequence[Path], password: str | None) -> dict[str, bytes]:
    from PIL import Image

    from pipeline.extract.pdf import open_pdf, plain_name, render

    pictures = {}
    for pdf in pdfs:
        with open_pdf(pdf, password) as drawn:
            for (file, page), turns in pages_used(raw).items():
                if file == plain_name(pdf):
                    image = Image.fromarray(render(drawn, int(page) - 1, DPI).pixels)
                    output = io.BytesIO()
                    image.rotate(90 * turns, expand=True).save(output, "webp", quality=60, method=1)
                    pictures[picture_name(file, page)] = output.getvalue()
    return pictures
