"""These measure the PDFs themselves."""

import io
from dataclasses import replace

import pdfplumber
import pytest
from support import DEMO, FULL, GOLFERS, KOEPKA, VARIED

from golfcards import GolfcardsError
from pipeline.check.verdict import admit
from pipeline.render.run import cards_pdf, courses_pdf
from pipeline.render.weasy import to_pdf
from pipeline.sets.season import Season
from pipeline.sets.store import read_set

MM = 72 / 25.4


def printed(golfers, paper="letter"):
    return pdfplumber.open(io.BytesIO(cards_pdf(Season(golfers, []), paper)))


def first_card(page):
    """Less its white border."""
    left, top = (page.width - 540) / 2, (page.height - 756) / 2
    return page.within_bbox((left + 7, top + 7, left + 173, top + 245))


@pytest.mark.parametrize(("paper", "size"), [("letter", (215.9, 279.4)), ("a4", (210, 297))])
def test_nine_poker_cards_to_a_sheet_between_cut_marks(paper, size):
    with printed(VARIED[:10], paper) as pdf:
        first, second = pdf.pages
        assert (first.width / MM, first.height / MM) == pytest.approx(size, abs=0.05)
        assert (len(first.search("RANK")), len(second.search("RANK"))) == (9, 1)
        assert all("+Card" in char["fontname"] for char in first.chars)
        assert pdf.doc.catalog["ViewerPreferences"]["PrintScaling"].name == "None"
        for edge, extent, length, middle in (
            ("x0", "width", 63.5, size[0] / 2),
            ("top", "height", 88.9, size[1] / 2),
        ):
            cuts = sorted(
                {round(line[edge] / MM, 2) for line in first.lines if line[extent] < 0.01}
            )
            wanted = [middle + length * (n - 1.5) for n in range(4)]
            assert cuts == pytest.approx(wanted, abs=0.05)


@pytest.mark.parametrize(
    ("golfer", "lines"),
    [
        (
            KOEPKA,
            [
                "00-74 A (00-31)",
                "Fairway (+5) 01-62 GIR 01-65",
                "First Cut (-5) 63-75 Fringe 66-70",
                "Rough (-10) 76-93 Rough 71-89",
                "Bunker (-15) 94-98 Bunker 90-98",
                "PENALTY? 99 PENALTY? 99",
                "-10/+10/-10 +10/-20/+10 01-28",
                "01-33 01-95 01-33",
                "00-34 00-39 00-97",
            ],
        ),
        (
            GOLFERS["edge", "Never Misses"],
            ["00 00 –", "(-5) 97 Fringe 93-94", "(-15) – Bunker –", "01-98 (01-98) –"],
        ),
    ],
    ids=["koepka", "empty ranges"],
)
def test_a_card_shows_whole_ranges_in_the_order_of_play(golfer, lines):
    with printed([golfer]) as pdf:
        text = first_card(pdf.pages[0]).extract_text(y_tolerance=4)
    places = [text.index(line) for line in lines]
    assert places == sorted(places)


@pytest.mark.parametrize(
    "name",
    [
        "Maximiliano Castellanos-Villareal de la Fuente y Whitlow",
        "Nguyễn Łukasz Šťastný-Matti",
        '<img src="a.png"> {{ 7 * 7 }} &amp;',
    ],
)
def test_a_name_is_printed_whole_inside_its_card(name):
    with printed([replace(KOEPKA, name=name)]) as pdf:
        card = first_card(pdf.pages[0])
        left, top, *_ = card.bbox
        chars = card.within_bbox((left, top, left + 46 * MM, top + 8 * MM)).chars
    assert "".join(char["text"] for char in chars).replace(" ", "") == name.replace(" ", "")


@pytest.mark.parametrize(
    ("name", "message"), [("Kip \U0010fffd", "10FFFD"), ("W" * 99, "too long")]
)
def test_a_name_that_cannot_be_printed_is_an_error(name, message):
    with pytest.raises(GolfcardsError, match=message):
        printed([replace(KOEPKA, name=name)])


def test_rendering_reads_only_our_own_assets(tmp_path):
    (tmp_path / "mine.css").write_text("p { color: red }")
    with pytest.raises(GolfcardsError, match="only files among the templates"):
        to_pdf(f'<link rel="stylesheet" href="{(tmp_path / "mine.css").as_uri()}"><p>Hello')


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_scorecards_show_every_hole_and_marks_as_letters(paper):
    season = admit(read_set(FULL), [])
    with pdfplumber.open(
        io.BytesIO(courses_pdf(replace(season, events=season.events[:3]), paper))
    ) as pdf:
        assert len(pdf.pages) == 2
        page = pdf.pages[0]
        words = page.crop((0, page.height / 2, page.width, page.height)).extract_words()

    def row(label):
        y = next(word["bottom"] for word in words if word["text"] == label)
        return [word for word in words if abs(word["bottom"] - y) < 5 and word["x0"] > 100]

    def under(heading, label):
        beneath = [w for w in row(label) if w["x0"] < heading["x1"] and w["x1"] > heading["x0"]]
        return beneath[0]["text"] if beneath else ""

    headings = [word for word in row("HOLE") if word["text"].isdecimal()]
    for heading, hole in zip(headings, season.events[1].holes, strict=True):
        numbers = [int(under(heading, label)) for label in ("YARDS", "PAR", "R3", "R4")]
        assert numbers == [hole.yards, hole.par, hole.difficulty[3], hole.difficulty[4]]
        assert under(heading, "G4G!") == {"reachable": "G", "three-shot": "3S", "": ""}[hole.kind]


def test_the_commands_write_their_pdfs(command, tmp_path):
    for name, text in (("cards", "Brendon de Jonge"), ("courses", "7128")):
        assert command(name, DEMO, "--out", tmp_path / "new/out.pdf", "--paper", "A4").status == 0
        with pdfplumber.open(tmp_path / "new/out.pdf") as pdf:
            assert text in pdf.pages[0].extract_text()
