"""Scans, and text layers that lie: every value is right, or a doubt, or the import stops."""

import random
import re

import pytest
from support import SEASONS, TABLES, rows, season_pdf
from typesetter import Layout, Typesetter, bundled_font, random_set, scan

import golfcards


def outcome(folder, wanted):
    """The cells compared, those that are wrong and those in doubt. None is wrong in silence."""
    doubted = {(d["table"], int(d["row"]), d["column"]) for d in rows(folder / "doubts.csv")}
    right = {
        (table, number, column): found[column] == value
        for table in TABLES
        for number, (found, row) in enumerate(
            zip(rows(folder / f"{table}.csv"), wanted[table], strict=True), 1
        )
        for column, value in row.items()
    }
    wrong = {cell for cell in right if not right[cell]}
    assert wrong <= doubted
    return right, wrong, doubted


@pytest.fixture
def tables():
    return random_set(random.Random(0), golfers=3, events=1)


@pytest.mark.parametrize("name", ["scan", "unmapped-font", "picture-headers", "garbled-ligatures"])
def test_seasons_that_need_their_pictures_read(name, tmp_path):
    golfcards.extract(season_pdf(name), tmp_path)
    cells, wrong, doubted = outcome(
        tmp_path, {t: rows(SEASONS / name / f"{t}.csv") for t in TABLES}
    )
    assert {column for *_, column in wrong} <= {"name", "course", "location", "winner"}
    assert len(doubted) < 0.05 * len(cells)


@pytest.mark.parametrize(
    ("layout", "how"),
    [
        (Layout(font="Times-Roman"), {"dpi": 300, "turns": 1, "degrees": -2}),
        (Layout(borders=False, legend="swatch", marked_rows=("par",)), {"turns": 2}),
    ],
    ids=["sideways", "upside down"],
)
def test_scans_are_straightened_turned_and_read(tables, tmp_path, layout, how):
    Typesetter(tmp_path / "print.pdf", layout).season(tables)
    scan(tmp_path / "print.pdf", tmp_path / "scan.pdf", **how)
    golfcards.extract(tmp_path / "scan.pdf", tmp_path)
    cells, wrong, doubted = outcome(tmp_path, tables)
    assert len(wrong) <= 0.01 * len(cells)
    assert len(doubted) < 0.05 * len(cells)


def test_a_scan_too_poor_to_read_is_refused(tables, tmp_path):
    Typesetter(tmp_path / "print.pdf").season(tables | {"events": []})
    scan(tmp_path / "print.pdf", tmp_path / "scan.pdf", dpi=60, quality=20)
    with pytest.raises(golfcards.GolfcardsError, match="no golfer cards could be read"):
        golfcards.extract(tmp_path / "scan.pdf", tmp_path)


@pytest.mark.parametrize(
    "lies",
    [{"-": "2"}, {"-": " "}, {"3": "8", "8": "3"}, {"7": "1"}],
    ids=["minus as 2", "minus as space", "two digits swapped", "a digit in no label"],
)
def test_a_font_that_maps_its_glyphs_wrongly_is_repaired(tables, tmp_path, lies):
    pdf = tmp_path / "season.pdf"
    Typesetter(pdf, Layout(font=bundled_font()), pageCompression=0).season(tables)
    claims = {b"%04X" % ord(shown): b"%04X" % ord(said) for shown, said in lies.items()}
    honest = pdf.read_bytes()
    pdf.write_bytes(re.sub(rb"(?<=> <)\w{4}(?=>)", lambda m: claims.get(m[0], m[0]), honest))
    assert pdf.read_bytes() != honest
    golfcards.extract(pdf, tmp_path)
    _, wrong, _ = outcome(tmp_path, tables)
    assert not wrong
