"""The proof catches each way in which a print can be wrong, and users' templates are held to it."""

import shutil

import pdfplumber
import pytest
from support import DEMO, KOEPKA, edit

import golfcards
from golfcards import GolfcardsError
from pipeline.percentile.render import cards, courses
from pipeline.percentile.render.printer import SeasonPrinter
from pipeline.percentile.set.season import Season
from pipeline.printing import typesetting
from pipeline.printing.options import Printing


def print_koepka(**options):
    return SeasonPrinter(Season([KOEPKA], []), Printing(**options)).files("cards")["cards.pdf"]


def test_a_range_that_misstates_the_set_fails(monkeypatch):
    face = cards.card_face
    monkeypatch.setattr(cards, "card_face", lambda *given: face(*given) | {"putt_sg": "00-38"})
    with pytest.raises(GolfcardsError, match="Koepka: Putting SG is 38 and the set has 39"):
        print_koepka()


def test_a_scorecard_that_misstates_the_set_fails(monkeypatch, tmp_path):
    monkeypatch.setattr(courses, "signed", lambda number: str(abs(number)))
    with pytest.raises(GolfcardsError, match=r"r\d of hole \d+ is \d+ and the set has -"):
        golfcards.courses(DEMO, tmp_path / "a.pdf")
    assert not [*tmp_path.iterdir()]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda line: line._replace(text=line.text.replace("62", "26")), 'reads "01-26"'),
        (lambda line: line._replace(text=line.text.replace("Koe", "K\u4e00e")), "name reads"),
        (lambda line: line._replace(points=line.points * (1 + (line.text == "A"))), "outside"),
    ],
)
def test_what_the_press_gets_wrong_fails(monkeypatch, tmp_path, spoil, message):
    monkeypatch.setenv("GOLFCARDS_CACHE", str(tmp_path))
    set_ = typesetting.Typesetter.set
    monkeypatch.setattr(typesetting.Typesetter, "set", lambda *given: [*map(spoil, set_(*given))])
    with pytest.raises(GolfcardsError, match=message):
        print_koepka()


@pytest.fixture
def mine(tmp_path):
    golfcards.templates(tmp_path / "mine")

    def change(name, old, new):
        path = tmp_path / "mine" / name
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new) if old else text + new, encoding="utf-8")
        return tmp_path / "mine"

    return change


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("card.html", '"putt_sg"', '"put_sg"', r"card.html, line \d+: .*Did you mean putt_sg"),
        ("card.html", '"putt_sg"', '"putt_gir"', "does not show putt_sg"),
        ("card.html", "", "{% if %}", r"card.html, line \d+"),
        ("card.html", "", "{{ golfer.__class__.__mro__ }}", "unsafe"),
        ("card.html", "", '<img src="../secret.svg">', "only files among the templates"),
        ("card.css", "", ".name { display: none !important }", "does not show name"),
        ("card.css", "", ".value { color: #fafafa }", "cannot be told from what is behind"),
        ("card.css", "", ".bleed { background: #000; opacity: 0.95 }", "cannot be told from"),
        ("card.css", "", ".strip .at2 { left: 20% }", "failed its proof"),
        ("card.css", "", ".card h2 { font-size: 3rem }", "runs outside its box"),
        ("card.css", "", ".rank { right: -20% }", "over the edge"),
        ("card.css", "", ".name { colour: red }", "colour"),
        ("templates.toml", "1", "2", "format is 2"),
    ],
)
def test_a_faulty_template_is_refused(mine, tmp_path, name, old, new, message):
    (tmp_path / "secret.svg").write_text("<svg xmlns='http://www.w3.org/2000/svg'/>")
    with pytest.raises(GolfcardsError, match=message):
        print_koepka(templates=mine(name, old, new))


def test_a_build_follows_its_settings_and_its_own_templates(command, mine, tmp_path):
    raw, out = tmp_path / "raw", tmp_path / "build"
    shutil.copytree(DEMO, raw / "a")
    mine("card.html", "Short Game", "Chips")
    mine("card.css", "", ".name { font-style: italic }")
    (tmp_path / "mine/back.css").unlink()  # ours stands in

    def make(settings, *flags):
        (raw / "a.toml").write_text(f"[build]\nrounds = 5\n[print]\n{settings}")
        result = command("build-all", raw, "--out", out, *flags)
        if result.status:
            return result.err
        with pdfplumber.open(out / "a/cards.pdf") as pdf:
            return round(pdf.pages[0].width), "".join(page.extract_text() for page in pdf.pages)

    settings = 'paper = "a4"\ntop = 1\nevent = 1\ntemplates = "../mine"\nbacks = "long-edge"'
    width, text = make(settings)
    assert (width, text.count("Chips"), text.count("Brooks Koepka")) == (595, 1, 2)
    mine("card.html", "Chips", "Wedge")
    assert golfcards.templates(tmp_path / "mine")["files"] == [str(tmp_path / "mine/back.css")]
    width, text = make(settings, "--paper", "letter", "--layout", "png")
    assert (width, "Wedge" in text, len([*out.glob("a/cards/*.png")])) == (612, True, 2)
    assert "there is no key bleeds. Did you mean bleed?" in make("bleeds = 3")
    assert "a.toml, [print]: ink is 'grey'" in make('ink = "grey"')
    assert command("clean", out).status == 0
    assert not out.exists()


def test_a_rearranged_design_is_still_read_by_its_labels(mine, tmp_path):
    mine("card.html", '("GIR", "putt", "SG")', '("SG", "putt", "GIR")')
    mine("card.html", '("gir", "putt", "sg")', '("sg", "putt", "gir")')
    own = mine("scorecard.css", "", ".prize { left: 224mm } .purse { left: 200mm }")
    ours = shutil.copytree(DEMO, tmp_path / "ours")
    edit(ours, "golfers", 1, ph_gir="-15", sp_sg="8")
    pdfs = [tmp_path / "a.pdf", tmp_path / "b.pdf"]
    golfcards.cards(ours, pdfs[0], templates=own)
    golfcards.courses(ours, pdfs[1], templates=own)
    golfcards.extract(pdfs, tmp_path / "back")
    assert golfcards.diff(ours, tmp_path / "back")["changes"] == []
