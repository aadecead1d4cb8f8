"""The second game. Without a `set_path`, each function uses our sample."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from golfcards._api.arguments import (
    PrintOptions,
    StrPath,
    Texts,
    print_choices,
    real_stats,
    texts,
)
from golfcards._api.contests import begin, request_from
from golfcards._api.printing import FilesResult, PrintResult
from golfcards._api.sets import CheckResult, QaResult
from pipeline import files
from pipeline.check.findings import Finding
from pipeline.contest.results import ContestResult
from pipeline.errors import GolfcardsError
from pipeline.grid.location import SAMPLE, copy_sample
from pipeline.options import GRID_ROUNDS, SEED, Options, Printing

if TYPE_CHECKING:
    from pipeline.grid.assemble import GridSet


def init(out: StrPath) -> FilesResult:
    """Write the sample into a folder, as a set to start from."""
    return FilesResult(files=[*map(str, copy_sample(Path(out)))])


def check(set_path: StrPath | None = None) -> CheckResult:
    """Every error and warning in a grid set."""
    from pipeline.grid.check import check_grid
    from pipeline.grid.tables import read_grid

    return CheckResult(findings=[*map(asdict, check_grid(read_grid(Path(set_path or SAMPLE)))[1])])


def play(
    set_path: StrPath | None = None,
    *,
    golfers: Texts = (),
    top: int | None = None,
    mine: Texts = (),
    format: str = "stroke",
    rounds: int = 1,
    seed: int | None = None,
    own_dice: bool = False,
    save: StrPath | None = None,
    out: StrPath | None = None,
) -> ContestResult:
    """Play stroke or match play. With nobody named, the first golfer plays, or two in a match."""
    from pipeline.grid.game import new_game

    if not 1 <= rounds <= 4:
        raise GolfcardsError(f"--rounds is {rounds}; use 1 to 4.")
    if own_dice and not mine:
        raise GolfcardsError("--own-dice is for a game at the table. Name your golfer with --mine.")
    grid, _ = _load(set_path)
    if not golfers and top is None:
        own = [grid.golfer(name).name for name in texts(mine)]
        others = [name for name in grid.golfers if name not in own]
        golfers = [*own, *others][: max(1 + (format == "match"), len(own))]
    asked = {"golfers": golfers, "top": top, "mine": mine, "format": format, "seed": seed}
    request = request_from({**asked, "rounds": range(1, rounds + 1)})
    return begin(new_game(grid, request, own_dice), save, out)


def cards(
    set_path: StrPath | None = None, *, out: StrPath, **options: Unpack[PrintOptions]
) -> PrintResult:
    """Print the golfer cards to a PDF or, as pictures, to a folder."""
    from pipeline.grid.printing import cards_pdf
    from pipeline.render.pictures import pictures, write_pictures

    printing = Printing(**print_choices(options))
    names, pdf = cards_pdf(_load(set_path)[0], printing)
    if printing.as_pictures:
        write_pictures(pictures(pdf, names, printing), Path(out))
    else:
        files.write({Path(out): pdf})
    return PrintResult(printed=len(names), left_out=[])


def charts(
    set_path: StrPath | None = None, *, out: StrPath, **options: Unpack[PrintOptions]
) -> None:
    """Print every chart to a PDF."""
    from pipeline.grid.printing import charts_pdf

    files.write({Path(out): charts_pdf(_load(set_path)[0], Printing(**print_choices(options)))})


def courses(
    set_path: StrPath | None = None, *, out: StrPath, **options: Unpack[PrintOptions]
) -> None:
    """Print the hole maps to a PDF."""
    from pipeline.grid.printing import maps_pdf

    files.write({Path(out): maps_pdf(_load(set_path)[0], Printing(**print_choices(options)))})


def qa(
    set_path: StrPath | None = None,
    *,
    out: StrPath,
    stats: StrPath | Sequence[StrPath] | None = None,
    season: int | None = None,
    maps: Texts = (),
    same: Texts = (),
    rounds: int = GRID_ROUNDS,
    seed: int = SEED,
    strict: bool = False,
) -> QaResult:
    """Play every card, and write `report.html` and `accuracy.csv` into the folder `out`."""
    from pipeline.grid.report import grid_report

    options = Options(rounds=rounds, seed=seed, strict=strict)
    real = real_stats(stats, season, maps, same)
    report = grid_report(*_load(set_path), real, options)
    files.write_into(Path(out), report.files)
    return QaResult(passed=report.passed, verdict=report.verdict, left_out=[])


def _load(set_path: StrPath | None) -> tuple["GridSet", list[Finding]]:
    from pipeline.grid.check import admit_grid
    from pipeline.grid.tables import read_grid

    return admit_grid(read_grid(Path(set_path or SAMPLE)))
