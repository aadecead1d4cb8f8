"""Every feature, as the steps that a user takes at each door. The last step is the one timed.

A word such as `{set}` stands for that file or number of `Inputs`. `after` goes on in a copy of the
folder, cache and all, that another case has left at the terminal.
"""

import csv
import shutil
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from visits import GOLFCARDS, FailedError, Visit

Step = Callable[[Visit], object]
TERMINAL, APP = "terminal", "app"
_SECONDS_TO_CORRECT = 5


class Case(NamedTuple):
    """`aims` are how many times faster than the release it should be, by door."""

    name: str
    terminal: Sequence[Step] = ()
    app: Sequence[Step] = ()
    after: str = ""
    app_after: str = "build"
    aims: Mapping[str, float] = {}


def command(line: str, worst: int = 0) -> Step:
    def step(visit: Visit) -> None:
        words = (word.format_map(visit.inputs) for word in line.split())
        visit.run(*GOLFCARDS, *words, worst=worst)

    return step


def put(source: str, place: str) -> Step:
    """Copy an input, or something that the folder has, to a place in the folder."""

    def step(visit: Visit) -> None:
        path, to = visit.folder / source.format_map(visit.inputs), visit.folder / place
        to.parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if path.is_dir() else shutil.copy)(path, to)

    return step


def get(address: str) -> Step:
    return lambda visit: visit.open(address.format_map(visit.inputs))


def post(address: str, **form: str | list[str]) -> Step:
    """Send a form. A value that is only `{name}` is that input itself, so a file is uploaded."""

    def step(visit: Visit) -> None:
        def filled(value: Any) -> Any:
            if isinstance(value, list):
                return [*map(filled, value)]
            return visit.inputs[value.strip("{}")] if value.startswith("{") else value

        visit.open(address, {name: filled(value) for name, value in form.items()})

    return step


def link(pattern: str) -> Step:
    """Follow the page's first link whose address is like this."""
    return lambda visit: visit.open(visit.found(f'href="({pattern})"')[0])


def play(**form: str) -> Step:
    return post("/games/new", **{"once": "once", "season": "season", "seed": "1"} | form)


def _correct_by_hand(visit: Visit) -> None:
    time.sleep(_SECONDS_TO_CORRECT)
    put("{correction}", "raw/season.corrections.csv")(visit)


def _rebuild_in_the_app(visit: Visit) -> None:
    before = (cards := visit.folder / "build/season/cards.pdf").stat().st_ctime
    visit.open(f"{SEASON}/build", {})
    if cards.stat().st_ctime == before:
        raise FailedError("The cards were not printed again.")


def _change_a_card(visit: Visit) -> None:
    visit.open(f"{visit.here}/try?check", {"putt_gir": "20"})


def _throw(visit: Visit) -> None:
    visit.open(visit.here, {"do": "automatic", "version": visit.found(r'data-version="(\w+)"')[0]})


def _rate_into_the_box(visit: Visit) -> None:
    golfers = visit.found(r'name="golfer" value="([^"]+)"')
    visit.open(visit.here, {"golfer": golfers})


def _make_amateurs(visit: Visit) -> None:
    with visit.inputs.amateurs.open(encoding="utf-8-sig", newline="") as file:
        names, handicaps = map(list, zip(*[*csv.reader(file)][1:], strict=True))
    blanks = [""] * len(names)
    form = {"name": names, "handicap": handicaps, "average": blanks, "row": blanks}
    visit.open("/amateurs", form | {"title": "club"})


def _restore(visit: Visit) -> None:
    for own in ("raw", "build"):
        shutil.rmtree(visit.folder / own)
    visit.open("/seasons/", {"files": visit.folder / "download.zip"})


SEASON, BOX, LEAGUE = "/seasons/season", "/seasons/box", "/leagues/tour.league.json"
_BUILD = command("build raw/season.pdf --out build/season")
_DROP_THE_PDF = post("/seasons/", files="{pdf}")
_FIELD = "--top {field} --cut {cut} --seed 1"
_IN_A_FIELD = {"top": "{field}", "cut": "{cut}"}
_A_BOX = [post("/seasons/new-box", name="box")]
_A_CARD = [get(f"{SEASON}/cards"), link(f'{SEASON}/cards/[^"/?]+')]
_MY_GAME = play(event="1", mine="{golfer}", **_IN_A_FIELD)
_RATED_BOX = [put("rated", "raw/box"), get(f"{BOX}/box/progress")]


def _print(part: str, season: str = SEASON) -> list[Step]:
    return [get(f"{season}/print"), get(f"{season}/print/{part}")]


CASES = (
    Case(
        "scan",
        [command("extract {scan} --out set", worst=1)],
        [post("/seasons/", files="{scan}")],
        app_after="",
        aims={TERMINAL: 3},
    ),
    Case("extract", [command("extract {pdf} --out set")]),
    Case(
        "check",
        [put("{set}", "set"), command("check set")],
        [get(f"{SEASON}/review"), get(f"{SEASON}/review/findings")],
    ),
    Case(
        "season",
        [command(f"season set {_FIELD}")],
        [play(event="all", **_IN_A_FIELD)],
        after="check",
        aims={TERMINAL: 5},
    ),
    Case(
        "grid-courses",
        [command("grid check"), command("grid courses --out holes.pdf")],
        [*_A_BOX, *_print("course-1", BOX)],
        app_after="",
        aims={TERMINAL: 3},
    ),
    Case(
        "grid-rate",
        [command("grid check"), command("grid rate {stats} --out rated")],
        [*_A_BOX, post(f"{BOX}/box/real-golfers/tables", files="{stats}"), _rate_into_the_box],
        app_after="",
        aims={TERMINAL: 2},
    ),
    Case(
        "grid-play",
        [
            command("grid check rated"),
            command("grid play rated --top {grid_field} --rounds 4 --seed 1"),
        ],
        [*_RATED_BOX, play(season="box", event="1", top="{grid_field}", rounds="4")],
        after="grid-rate",
        app_after="grid-rate",
        aims={TERMINAL: 2},
    ),
    Case(
        "qa",
        [command("check rated"), command("qa rated --out report", worst=1)],
        [get(f"{SEASON}/report.html")],
        after="rate-results",
        aims={TERMINAL: 2},
    ),
    Case(
        "pictures",
        [command("cards set --layout png --out pictures")],
        _print("cards?layout=png"),
        after="check",
        aims={TERMINAL: 2},
    ),
    Case(
        "build",
        [put("{pdf}", "raw/season.pdf"), _BUILD],
        [_DROP_THE_PDF],
        app_after="",
        aims={TERMINAL: 1.5},
    ),
    Case(
        "rebuild",
        [put("{correction}", "raw/season.corrections.csv"), _BUILD],
        [
            _DROP_THE_PDF,
            get(f"{SEASON}/review"),
            get(f"{SEASON}/review/findings"),
            _correct_by_hand,
            _rebuild_in_the_app,
        ],
        after="build",
        app_after="",
        aims={TERMINAL: 1.6, APP: 4},
    ),
    Case("unchanged", [command("build-all raw --out build")], [get("/")], after="build"),
    Case(
        "correct",
        [command("correct raw/season.pdf --out build/season --golfer {golfer} --set putt_gir=20")],
        [*_A_CARD, _change_a_card],
        after="build",
    ),
    Case("browse", app=[get(f"{SEASON}/cards")]),
    Case("browse-courses", app=[get(f"{SEASON}/courses")]),
    Case("layout", app=[get(f"{SEASON}/layout")]),
    Case(
        "cards",
        [command("cards set --out cards.pdf --backs long-edge")],
        _print("cards?backs=long-edge"),
        after="check",
    ),
    Case("preview", app=_print("cards/preview")),
    Case(
        "tabletop",
        [command("cards set --layout tts --out decks")],
        _print("cards?layout=tts"),
        after="check",
    ),
    Case("courses", [command("courses set --out courses.pdf")], _print("courses"), after="check"),
    Case("extras", [command("extras set --out extras")], _print("index"), after="check"),
    Case("templates", [command("templates --out designs")]),
    Case(
        "workbook",
        [command("convert set --out set.xlsx")],
        [get(f"{SEASON}/set.xlsx")],
        after="check",
    ),
    Case(
        "diff",
        [command("diff set set.xlsx")],
        [
            get(f"{SEASON}/set.xlsx"),
            lambda visit: visit.open(
                f"{SEASON}/compare", {"files": visit.folder / "download.xlsx"}
            ),
        ],
        after="workbook",
    ),
    Case(
        "rate",
        [command("rate {stats} --out rated")],
        [post("/seasons/", files="{stats}")],
        app_after="",
    ),
    Case(
        "rate-results",
        [command("rate {stats} {results} --courses set --out rated")],
        [post("/seasons/", files=["{stats}", "{results}"], name="tour")],
        after="check",
        app_after="",
    ),
    Case(
        "all-time",
        [command("rate {years} --years best --out greats")],
        [
            post("/seasons/", files="{years}", name="greats"),
            post("/seasons/greats/rating/years", way="best"),
        ],
        app_after="",
    ),
    Case(
        "amateurs",
        [command("rate {amateurs} --season 2025 --out club")],
        [_make_amateurs],
        app_after="",
    ),
    Case("tune-preview", app=[get(f"{SEASON}/tune")]),
    Case("tune", [command("tune set --out tuned")], [post(f"{SEASON}/tune")], after="check"),
    Case(
        "play",
        [command("play set --golfer {golfer} --event 1 --seed 1")],
        [_MY_GAME, _throw],
        after="check",
    ),
    Case("odds", [command("odds set --golfer {golfer} --event 1")], _A_CARD, after="check"),
    Case(
        "caddie",
        [command("caddie set --golfer {golfer} --event 1 --hole 1")],
        after="check",
    ),
    Case(
        "caddied-field",
        [command(f"tournament set --event 1 {_FIELD} --strategy caddie")],
        [play(event="1", strategy="caddie", **_IN_A_FIELD)],
        after="check",
    ),
    Case("chances", app=[_MY_GAME, get("table/chances")]),
    Case(
        "tournament",
        [command(f"tournament set --event 1 {_FIELD} --out results")],
        [play(event="1", **_IN_A_FIELD)],
        after="check",
    ),
    Case(
        "bracket",
        [command("tournament set --event 1 --format match --top {cut} --seed 1")],
        [play(event="1", kind="bracket", top="{cut}")],
        after="check",
    ),
    Case(
        "net",
        [command(f"tournament set --event 1 {_FIELD} --net")],
        [play(event="1", net="on", **_IN_A_FIELD)],
        after="check",
    ),
    Case(
        "resume",
        [
            command(f"tournament set --event 1 {_FIELD} --mine {{golfer}} --save my.golf.json"),
            command("resume my.golf.json"),
        ],
        [get("/games/my.golf.json/table")],
        after="check",
        app_after="resume",
    ),
    Case(
        "forecast",
        [command(f"forecast set {_FIELD}")],
        [get(f"{SEASON}/forecast?go&event=all&top={{field}}&cut={{cut}}&seed=1")],
        after="check",
        aims={TERMINAL: 2},
    ),
    Case(
        "league",
        [command(f"season set {_FIELD} --league tour.league.json")],
        [play(event="all", league="/new", new_league="tour", **_IN_A_FIELD)],
        after="check",
    ),
    Case(
        "standings",
        [command("standings tour.league.json")],
        [get(f"{LEAGUE}/")],
        after="league",
        app_after="league",
    ),
    Case(
        "league-pages",
        [command("standings tour.league.json --out pages")],
        [get(f"{LEAGUE}/files/all.zip")],
        after="league",
        app_after="league",
    ),
    Case(
        "strike",
        [command("strike tour.league.json --entry 1")],
        [post(f"{LEAGUE}/events/1")],
        after="league",
        app_after="league",
    ),
    Case(
        "history",
        [command("history tour.league.json --restore 1")],
        [get("/way-back/")],
        after="strike",
        app_after="strike",
    ),
    Case(
        "join",
        [
            command("tournament set --event 1 --top 2 --seed 1 --league tour.league.json"),
            command(
                "tournament set --event 2 --golfer {third} --golfer {fourth} "
                "--league tour.league.json --drop-rule field"
            ),
            command("join tour.league.json --golfer {third} --into {golfer}"),
        ],
        [post(f"{LEAGUE}/names", golfer="{third}")],
        after="check",
        app_after="join",
    ),
    Case("shares", [command("shares --out shares.csv")]),
    Case("backup", app=[get("/backup/download")]),
    Case("restore", app=[get("/backup/download"), _restore]),
    Case("clean", [command("clean build")], after="build"),
    Case("grid-init", [command("grid init box")], _A_BOX, app_after=""),
    Case(
        "grid-check",
        [command("grid check rated")],
        _RATED_BOX,
        after="grid-rate",
        app_after="grid-rate",
    ),
    Case(
        "grid-cards",
        [command("grid cards rated --out cards.pdf")],
        [*_RATED_BOX, *_print("cards", BOX)],
        after="grid-check",
        app_after="grid-check",
    ),
    Case(
        "grid-charts",
        [command("grid charts rated --out charts.pdf")],
        [*_RATED_BOX, *_print("charts", BOX)],
        after="grid-check",
        app_after="grid-check",
    ),
    Case(
        "grid-extras",
        [command("grid extras rated --out extras")],
        [*_RATED_BOX, *_print("score-sheets", BOX)],
        app_after="grid-check",
        after="grid-check",
    ),
    Case(
        "grid-qa",
        [command("grid qa rated --out report")],
        [*_RATED_BOX, post(f"{BOX}/build")],
        after="grid-check",
        app_after="grid-check",
    ),
    Case(
        "grid-map",
        [command("grid map {outlines} --out links --course Links")],
        [*_A_BOX, post(f"{BOX}/box/map", outlines="{outlines}", course="Links")],
        app_after="",
    ),
    Case(
        "grid-mapped-courses",
        [command("grid check links"), command("grid courses links --out holes.pdf")],
        [put("links", "raw/box"), *_print("course-1", BOX)],
        after="grid-map",
        app_after="grid-map",
    ),
)
