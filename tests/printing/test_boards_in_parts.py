"""A board that is put together from its panel, picture and numbers is the board as designed."""

import zipfile
from pathlib import Path

import numpy as np
import pypdfium2
import pytest

import golfcards
from pipeline.base.templating import TEMPLATES


def test_it_looks_as_it_does_when_laid_out_whole(tmp_path):
    def drawn(**options):
        golfcards.grid.courses(out=(out := tmp_path / "holes.pdf"), hole=3, **options)
        page = pypdfium2.PdfDocument(out.read_bytes())[1]
        letters = sorted("".join(page.get_textpage().get_text_range().split()))
        return letters, np.array(page.render(4, grayscale=True).to_pil().reduce(8), int)

    (whole := tmp_path / "no designs of my own").mkdir()
    (letters, picture), (wanted_letters, wanted) = drawn(), drawn(templates=whole)
    assert letters == wanted_letters
    assert np.abs(picture - wanted).max() < 30


@pytest.mark.parametrize("name", ["grid-board.css", "grid-board.html", "grid-ground.html"])
def test_one_design_of_the_last_release_prints_beside_the_rest_of_ours(name, tmp_path):
    with zipfile.ZipFile(Path(__file__).parents[1] / "data/release-850a6a2/home.zip") as home:
        (tmp_path / name).write_bytes(home.read(f"raw/designs/{name}"))
    golfcards.grid.courses(out=(out := tmp_path / "holes.pdf"), hole=1, templates=tmp_path)
    text = pypdfium2.PdfDocument(out.read_bytes())[1].get_textpage().get_text_range()
    assert "Sheet 2 joins at the top." in " ".join(text.split())


def test_your_own_stylesheet_can_size_the_remarks(tmp_path):
    def width_of_the_join(rule):
        ours = (TEMPLATES / "print/grid-board.css").read_text(encoding="utf-8")
        (tmp_path / "grid-board.css").write_text(ours + rule, encoding="utf-8")
        golfcards.grid.courses(out=(out := tmp_path / "holes.pdf"), hole=1, templates=tmp_path)
        text = pypdfium2.PdfDocument(out.read_bytes())[1].get_textpage()
        start, length = text.search("joins").get_next()
        return text.get_charbox(start + length - 1)[2] - text.get_charbox(start)[0]

    smaller = width_of_the_join(".remark { font-size: 6pt }")
    assert smaller / width_of_the_join("") == pytest.approx(6 / 8, abs=0.02)
