"""Printing a set."""

from pathlib import Path
from typing import TypedDict, Unpack

from golfcards._api.arguments import PrintOptions, StrPath, load, print_choices
from pipeline import files
from pipeline.errors import GolfcardsError
from pipeline.options import Printing


class PrintResult(TypedDict):
    printed: int
    left_out: list[str]


class FilesResult(TypedDict):
    files: list[str]


def cards(
    set_path: StrPath, out: StrPath, *, skip_invalid: bool = False, **options: Unpack[PrintOptions]
) -> PrintResult:
    """Print a set's golfer cards to a PDF or, as pictures, to a folder."""
    printing = Printing(**print_choices(options))
    if printing.as_pictures and Path(out).suffix.lower() == ".pdf":
        raise GolfcardsError(f"--layout {printing.layout} makes pictures, so --out names a folder.")
    season, _ = load(set_path, skip_invalid)

    from pipeline.render.cards import card_pictures, cards_pdf
    from pipeline.render.choice import chosen
    from pipeline.render.pictures import write_pictures

    golfers = chosen(season, printing)
    if golfers and printing.as_pictures:
        write_pictures(card_pictures(season, golfers, printing), Path(out))
    elif golfers:
        files.write({Path(out): cards_pdf(season, golfers, printing)})
    return PrintResult(printed=len(golfers), left_out=list(season.left_out))


def courses(
    set_path: StrPath, out: StrPath, *, skip_invalid: bool = False, **options: Unpack[PrintOptions]
) -> PrintResult:
    """Print the course book, a scorecard for each event, to a PDF."""
    from pipeline.render.courses import courses_pdf

    printing = Printing(**print_choices(options))
    season, _ = load(set_path, skip_invalid)
    events = season.some_events(printing.event)
    files.write({Path(out): courses_pdf(season, events, printing)})
    return PrintResult(printed=len(events), left_out=list(season.left_out))


def extras(
    set_path: StrPath, out: StrPath, *, skip_invalid: bool = False, **options: Unpack[PrintOptions]
) -> FilesResult:
    """Print score sheets, the play aid, the index and the calibration page to a folder."""
    from pipeline.render import extras as printer
    from pipeline.render.choice import chosen

    printing = Printing(**print_choices(options))
    season, _ = load(set_path, skip_invalid)
    made = printer.extras(season, chosen(season, printing), printing)
    files.write_into(Path(out), made)
    return FilesResult(files=[str(Path(out, name)) for name in made])


def templates(out: StrPath) -> FilesResult:
    """Copy our designs to a folder, to be changed. Files that are there already stay."""
    from pipeline.render.designer import copy_templates

    return FilesResult(files=[*map(str, copy_templates(Path(out)))])
