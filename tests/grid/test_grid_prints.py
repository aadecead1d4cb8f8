"""What an owner reads on the grid game's paper is what the set's tables say."""

import io
import re
import shutil
from dataclasses import replace
from itertools import groupby, pairwise, product
from pathlib import Path

import numpy as np
import pdfplumber
import pypdfium2
import pytest
from grid_support import GRID, hole
from PIL import Image
from support import edit, rows, write_rows

import golfcards
from engine.grid.course import Terrain
from engine.grid.dice import ROLLS
from engine.grid.geometry import Point
from pipeline import games
from pipeline.grid.render.boards import boards
from pipeline.grid.render.printer import GridPrinter
from pipeline.grid.render.tables import Table, flow
from pipeline.grid.set.store import SAMPLE, read_grid
from pipeline.printing.designer import Designer
from pipeline.printing.options import Printing

MM = 72 / 25.4
NAME = "Гольф-клуб <b>Сколково</b> & the Very Long Championship Links by the Sea"
CREDIT = "© OpenStreetMap contributors, ODbL"


def printed(stage, grid, **choices):
    return games.GRID.prints[stage](grid, Printing(**choices))


def pages_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def said(table, *columns):
    """As it is printed: row by row, with a dash for a blank."""

    def cell(row, column):
        if column == "rolls":
            return "–".join(dict.fromkeys([row["from"], row["to"]]))
        return row[column] or "–"

    return " ".join(cell(row, column) for row in table for column in columns)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The sample with a card, a club's chart, a wind and a second course of the owner's."""
    folder = shutil.copytree(SAMPLE, tmp_path_factory.mktemp("grid") / "set")
    edit(folder, "cards", 1, w="13")
    edit(folder, "club_charts", 1, fw="285 15L 35")
    edit(folder, "wind_effects", 2, effect="15 long")
    for table in ("holes", "maps"):
        ours = [row | {"course": ""} for row in rows(folder / f"{table}.csv")]
        theirs = [row | {"course": NAME} for row in ours if row["hole"] == "3"]
        if table == "maps":
            theirs[0]["squares"] = "W" * len(theirs[0]["squares"])
        write_rows(folder / f"{table}.csv", ours + theirs)
    write_rows(folder / "courses.csv", [{"course": NAME, "credit": CREDIT}])
    return folder


@pytest.fixture(scope="module")
def grid(folder):
    return games.GRID.admit(read_grid(folder), [], False)


@pytest.fixture(scope="module")
def charts(grid):
    return pages_of(printed("charts", grid)["charts.pdf"])


@pytest.fixture
def table(folder):
    def table(name, **cells):
        return [row for row in rows(folder / f"{name}.csv") if cells.items() <= row.items()]

    return table


def under(title, pages):
    """The text from a table's title on, on the last page that has it."""
    return next(page for page in reversed(pages) if title in page).rpartition(title)[2]


def test_club_and_approach_charts_have_the_sets_cells_under_their_own_titles(charts, table):
    for club in table("clubs"):
        facts, _, cells = under(f"({club['club']})", charts).partition("Sand, knock-down ")
        shots = "fw", "fw_kd", "rr", "rr_kd", "dr", "sand", "sand_kd"
        assert cells.startswith(said(table("club_charts", club=club["club"]), "result", *shots))
        assert (
            "column {column}. Works {work_limit} yards. Clears {clearance} ".format(**club) in facts
        )
        assert ("Wind times 2" in facts) == (club["wind"] == "2")
    for band in table("approaches"):
        facts, _, cells = under(f"–{band['up_to']} yards", charts).partition("Deep rough Sand ")
        chart = table("approach_charts", up_to=band["up_to"])
        assert cells.startswith(said(chart, "result", "fw", "rr", "dr", "sand"))
        assert "Works {work_limit}. Clears {clearance}.".format(**band) in facts


def test_weather_and_lie_charts_have_the_sets_cells(charts, table):
    def grouped(rows, *columns, by):
        def name(row):
            return ", ".join([row[by], row.get("mode", "normal").upper()]).removesuffix(", NORMAL")

        return " ".join(f"{key} {said(some, *columns)}" for key, some in groupby(rows, name))

    wanted = {
        "Course condition": said(table("conditions"), "rolls", "condition", "effect"),
        "The day's wind": said(table("days"), "rolls", "day"),
        "Each hole's wind": grouped(table("winds"), "rolls", "wind", by="day"),
        "What the wind does": grouped(table("wind_effects"), "rolls", "effect", by="wind"),
        "Follow-up rolls": grouped(table("follow_ups"), "rolls", "outcome", by="name"),
    }
    lies = {"ir": "Intermediate rough", "rr": "Rough", "fb": "Fairway bunker"}
    trees = {"under-tree": "Under a tree", "stymied": "Stymied"}
    for chart, name in (lies | {"st": "Greenside trap"} | trees).items():
        first, second = table("lies", chart=chart), table("lie_effects", chart=chart)
        more = ["aggressive"] * (chart in trees)
        wanted[f"{name}: first roll"] = said(first, "rolls", "label", "position", *more)
        wanted[f"{name}: second roll"] = grouped(second, "rolls", "effect", by="label")
    for title, cells in wanted.items():
        assert re.match(rf"\D*{re.escape(cells)} ", under(title, charts)), title


def test_working_and_putting_have_a_column_for_each_of_the_sets_charts(charts, table):
    working, putting = {}, {}
    for row in table("working"):
        grade = "Rough" if row["grade"] == "rough" else f"Grade {row['grade']}"
        covered = [roll for roll in ROLLS if int(row["from"]) <= roll <= int(row["to"])]
        working.setdefault(f"{grade} calls {row['yards']}", []).extend(
            row["moved"] for _ in covered
        )
    starts = sorted({int(row["from_feet"]) for row in table("putting")})
    bands = [f"{a}–{b - 1}" if b - a > 1 else a for a, b in pairwise(starts)]
    for feet, band in zip(starts, [*bands, f"{starts[-1]}+"], strict=True):
        for mode in ("safe", "go")[feet < 7 :]:
            cells = [row[mode] for row in table("putting", from_feet=str(feet))]
            putting[f"{band} ft {mode.upper()}"] = cells
    for index, columns in ((ROLLS, working), (range(1, 37), putting)):
        cells = [str(cell) for row in zip(index, *columns.values(), strict=True) for cell in row]
        assert " ".join([*columns, *cells]) in charts[-1]


def test_the_contents_lead_to_each_chart_and_only_the_samples_are_marked(charts):
    assert len(charts) == 13
    for title in ("Stymied", "Pitching wedge (PW)", "80–100 yards", "Putting"):
        page = re.search(r" (\d+) ", under(title, charts[:1]))[1]
        assert title in charts[int(page) - 1]
    assert "sample" not in under("(D)", charts).partition("Result")[0]
    assert "Invented sample" in under("(3W)", charts).partition("Result")[0]
    assert under("What the wind does", charts).startswith(" Partly invented sample")


def test_a_table_of_long_cells_has_the_whole_width_of_the_sheet():
    def width(cell):
        ((_, block),), *_ = flow([Table("", ["Result", *"ABCD"], [["1", *[cell] * 4]], [1] * 5)], 2)
        return block.width

    assert (width("5 short 10L"), width("15 short 10L roll 10 then dream")) == (95.5, 196)


def test_a_card_has_its_rolls_and_its_back_the_average_of_each_club(grid, table):
    pdf = printed("cards", grid, top=2, backs="long-edge", layout="single")["cards.pdf"]
    pages = pages_of(pdf)
    marks = "Sample ratings", "Invented sample"
    for golfer, mark, front, back in zip(
        table("golfers"), marks, pages[::2], pages[1::2], strict=False
    ):
        card = said(table("cards", golfer=golfer["name"]), *"wiap")
        assert f"{golfer['name']} {mark} {card}" in front
        for club in table("clubs"):
            result = golfer[f"average_{club['column'].lower()}"]
            (row,) = table("club_charts", club=club["club"], result=result)
            carry, _, roll, *_ = row["fw"].split()
            line = f" {club['club']} {carry} {roll} {club['work_limit']} {club['clearance']}"
            assert (line in back) == (club["club"] in golfer["bag"].split())
    assert len(pages) == 4


def test_each_course_has_its_name_credit_and_numbers_on_every_sheet(grid, table):
    ours, our_hole, theirs, their_hole = pages_of(
        *printed("courses", grid.with_holes([3])).values()
    )
    our_scores, their_scores = pages_of(printed("extras", grid)["extras/score-sheets.pdf"])
    for page in (ours, our_hole, our_scores):
        assert "Invented sample" in page and CREDIT not in page
    for page in (theirs, their_hole, their_scores):
        assert NAME in page and CREDIT in page and "sample" not in page
    row = table("holes", course=NAME)
    places = said(row, *(f"pin{n}" for n in range(1, 7)), "front", "drop")
    assert f"{said(row, 'hole', 'par', 'yards')} – – {places} 4 " in theirs
    assert f"Par 3 {row[0]['yards']} yards {places} Sheet 1 of 1" in their_hole
    holes = table("holes", course="")
    for nine, name in ((holes[:9], "Out"), (holes[9:], "In")):
        par, yards = (sum(int(row[column]) for row in nine) for column in ("par", "yards"))
        assert f"{said(nine, 'hole', 'par', 'yards')} {name} {par} {yards}" in our_scores


@pytest.mark.parametrize(("ink", "paper"), [("colour", "letter"), ("low", "a4")])
def test_squares_are_5_mm_and_in_grey_each_looks_like_its_terrain_in_the_key(ink, paper):
    stripes = [(t.value, (-60, 60), (15 * n, 15 * n + 10)) for n, t in enumerate(Terrain)]
    striped = hole(*stripes, pin=(0, 200))
    striped = replace(striped, rows={y: row for y, row in striped.rows.items() if y < 240})
    grid = replace(GRID, courses=[replace(GRID.course, holes=[striped])])
    pdf = printed("courses", grid, ink=ink, paper=paper)["courses.pdf"]
    with pdfplumber.open(io.BytesIO(pdf)) as document:
        words = document.pages[1].extract_words()
        boxes = document.pages[1].rects + document.pages[1].curves

    def middle(*texts, pick):
        word = pick((w for w in words if w["text"] in texts), key=lambda w: w["top"] - w["x0"])
        return np.array([word["x0"] + word["x1"], word["top"] + word["bottom"]]) / 2 / MM

    assert middle("60R", pick=max)[0] - middle("60L", pick=max)[0] == pytest.approx(24 * 5, abs=0.1)
    assert middle("10", pick=max)[1] - middle("210", pick=max)[1] == pytest.approx(40 * 5, abs=0.1)
    frame = max((b for b in boxes if abs(b["width"] / MM - 125) < 0.1), key=lambda b: b["height"])
    left, bottom = frame["x0"] / MM, frame["bottom"] / MM
    assert middle("10", pick=max)[1] == pytest.approx(bottom - 12.5, abs=0.6)
    assert middle("60L", pick=max)[0] == pytest.approx(left + 2.5, abs=0.1)

    zoom = 8.09  # so that a square is no whole number of pixels
    with pypdfium2.PdfDocument(pdf) as document:
        grey = document[1].render(zoom / MM, grayscale=True).to_pil()

    def look(x, y):
        box = [zoom * mm for mm in (x - 1.8, y - 1.8, x + 1.8, y + 1.8)]
        return np.array(grey.resize((8, 8), Image.Resampling.BILINEAR, box), float)

    swatches = [b for b in boxes if b["x0"] > frame["x1"] and abs(b["width"] / MM - 5) < 0.01]
    corners = sorted({(round(b["top"] / MM, 2), round(b["x0"] / MM, 2)) for b in swatches})
    key = {}
    for top, x in corners:
        beside = [w for w in words if w["x0"] > x * MM and top < w["top"] / MM < top + 4]
        key[" ".join(w["text"] for w in beside).lower()] = look(x + 2.5, top + 2.5)
    assert key.keys() == {terrain.words for terrain in Terrain}
    for x, y in product(range(-60, 65, 5), range(5, 150, 15)):
        if x and y % 50:  # dashed lines run through the rest
            seen = look(left + 62.5 + x, bottom - 2.5 - y)
            likest = min(key, key=lambda name: np.square(key[name] - seen).sum())
            assert likest == striped.terrain(Point(x, y)).words, (x, y)


def test_a_wide_hole_goes_on_to_sheets_at_the_side_until_its_rows_stop_changing():
    row = "R" * 40 + "F" * 41 + "W" * 5 + "Y" * 5
    wide = replace(hole(), first_x=-300, rows=dict.fromkeys(range(0, 405, 5), row))
    pieces = boards(Designer("low", None), GRID.course, wide, False)
    sheets = [" ".join([piece.art.html, *piece.texts.values()]) for piece in pieces]
    joins = [re.findall(r"Sheet (\d) joins at the (\w+)", sheet) for sheet in sheets]
    assert joins[0] == [("2", "left"), ("3", "right"), ("4", "top")]
    assert joins[5] == [("3", "bottom"), ("4", "left")]
    assert [("goes on as it ends, to 300L" in sheet) for sheet in sheets] == [
        False,
        True,
        False,
    ] * 2


def test_an_edited_design_that_is_retired_is_left_alone_and_told_of(tmp_path, caplog):
    mine = tmp_path / "mine"
    shutil.unpack_archive(Path(__file__).parents[1] / "data/release-ec4f658/designs.zip", mine)
    golfcards.grid.courses(out=tmp_path / "a.pdf", hole=1, templates=mine)
    assert "no longer printed" not in caplog.text

    with (mine / "grid-map.html").open("a", encoding="utf-8") as design:
        design.write('<p style="top: 20mm">My own design</p>')
    edited = (mine / "grid-map.html").read_bytes()
    golfcards.grid.courses(out=tmp_path / "b.pdf", hole=1, templates=mine)
    assert re.search(r"grid-map.html has your changes.* grid-board.html replaces it", caplog.text)
    assert (tmp_path / "b.pdf").read_bytes() == (tmp_path / "a.pdf").read_bytes()
    assert (mine / "grid-map.html").read_bytes() == edited


def test_cards_are_sorted_and_only_those_that_differ_are_printed(grid, tmp_path):
    by_name = GridPrinter(grid, Printing(sort="name")).chosen()
    assert by_name == sorted(grid.golfers, key=lambda name: name.split()[-1]) != [*grid.golfers]

    golfcards.grid.init(old := tmp_path / "old")
    assert golfcards.grid.cards(out=tmp_path / "a.pdf", differs_from=old)["printed"] == 0
    assert not (tmp_path / "a.pdf").exists()
    cards = rows(old / "cards.csv")
    cards[-1]["p"] = str(int(cards[-1]["p"]) % 36 + 1)
    write_rows(old / "cards.csv", cards[::-1])
    sample = games.GRID.load(SAMPLE)
    assert GridPrinter(sample, Printing(differs_from=old)).chosen() == [cards[-1]["golfer"]]
