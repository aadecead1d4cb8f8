"""Pages as pixels, and seasons of pictures that are shared among workers."""

from contextlib import closing

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from support import DEMO_PDF

from pipeline.base.errors import UnreadableError
from pipeline.base.messages import progress_listener
from pipeline.documents import pages
from pipeline.documents.files.documents import documents_in
from pipeline.documents.pdf.rendering import render
from pipeline.documents.pixels import PackedPicture, Picture
from pipeline.percentile.extract.shown.layout_file import ShownLayout
from pipeline.percentile.extract.subject import subject_with


@pytest.fixture(scope="module")
def cards():
    with closing(pypdfium2.PdfDocument(DEMO_PDF)) as drawn:
        return render(drawn, 1, 250).pixels


def test_a_page_is_drawn_just_as_pypdfium_draws_it(cards):
    with closing(pypdfium2.PdfDocument(DEMO_PDF)) as drawn:
        assert np.array_equal(cards, drawn[1].render(250 / 72, rev_byteorder=True).to_numpy())


@pytest.mark.parametrize("size", [(1, 1), (2, 7), (601, 800), (800, 603)])
@pytest.mark.parametrize("turns", [0, 1])
def test_a_drawn_picture_is_packed_with_its_exact_colours(cards, size, turns):
    picture = Picture(cards[: size[0], : size[1]], 3).turned(turns)
    whole = Image.fromarray(picture.pixels)
    half = whole.resize([-(-side // 2) for side in whole.size], Image.Resampling.NEAREST)
    assert np.array_equal(PackedPicture.of(picture)().pixels, half)


def test_workers_read_a_folder_of_pictures_as_one_process_does(
    leave_it_to_a_worker, cards, tmp_path, monkeypatch
):
    part = Image.fromarray(cards[:330, :900])
    part.save(tmp_path / "1.png", dpi=(250, 250))
    (tmp_path / "2.jpg").write_bytes(b"")
    part.transpose(Image.Transpose.ROTATE_180).save(tmp_path / "3.png", dpi=(250, 250))
    documents, subject = documents_in([tmp_path]), subject_with(ShownLayout().vocabulary)

    def words():
        first, empty, last = (own for _, own in pages.sheets_of_each(documents, None, subject))
        with pytest.raises(UnreadableError, match=r"2\.jpg is empty"):
            list(empty)
        return [[(w.text, w.doubt, w.edges) for w in sheet.words] for sheet in (*first, *last)]

    alone, heard = words(), []
    leave_it_to_a_worker()
    monkeypatch.setattr(pages, "describe", None)  # which only this process sees
    token = progress_listener.set(heard.append)
    try:
        assert words() == alone
    finally:
        progress_listener.reset(token)
    assert all(alone)
    assert [(step.done, step.total) for step in heard] == [(done, 3) for done in range(4)]
