"""The public functions, each the twin of a command. Slow imports wait until they are needed."""

import os
import secrets
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypedDict

from engine.percentile.play import seeded_dice
from pipeline import files, playing
from pipeline.check.findings import Finding
from pipeline.check.verdict import admit, check_set
from pipeline.errors import GolfcardsError
from pipeline.options import METHODS, PAPER, ROUNDS, SEED, Options, Rating
from pipeline.sets.diff import Change, differences
from pipeline.sets.replacing import replace_set
from pipeline.sets.season import Season
from pipeline.sets.store import is_set, read_set
from pipeline.workflow import build as building
from pipeline.workflow.sources import Source, pdfs_in

StrPath = str | os.PathLike[str]
Texts = str | Sequence[str]


class ExtractResult(TypedDict):
    golfers: int
    events: int
    doubts: int
    unread: int


class RateResult(TypedDict):
    golfers: int
    events: int
    estimates: int
    left_out: list[str]


class CheckResult(TypedDict):
    findings: list[dict[str, Any]]


class DiffResult(TypedDict):
    changes: list[Change]


class PrintResult(TypedDict):
    printed: int
    left_out: list[str]


class QaResult(TypedDict):
    passed: bool
    verdict: str
    left_out: list[str]


def build(
    source: StrPath,
    out: StrPath,
    *,
    paper: str = PAPER,
    stats: StrPath | None = None,
    rounds: int = ROUNDS,
    seed: int = SEED,
    strict: bool = False,
    skip_invalid: bool = False,
    password: str | None = None,
    edits: str | None = None,
) -> building.BuildResult:
    """Take a PDF, a folder of PDFs or a set through every stage that is out of date."""
    options = Options(paper, rounds, seed, strict, skip_invalid)
    stats_file = None if stats is None else Path(stats)
    return building.build(Source(Path(source)), Path(out), options, stats_file, password, edits)


def extract(
    pdfs: StrPath | Sequence[StrPath], out: StrPath, *, password: str | None = None
) -> ExtractResult:
    """Write the set that a season's PDFs print, without judging it."""
    from pipeline.extract.run import extract_set

    raw = extract_set([pdf for path in _paths(pdfs) for pdf in pdfs_in(path)], password)
    replace_set(raw, Path(out))
    return ExtractResult(
        golfers=len(raw.rows("golfers")),
        events=len(raw.rows("events")),
        doubts=len(raw.rows("doubts")),
        unread=sum(note["severity"] == "error" for note in raw.rows("unread")),
    )


def rate(
    stats: StrPath | Sequence[StrPath],
    out: StrPath,
    *,
    season: int | None = None,
    method: str = METHODS[0],
    golfers: Texts = (),
    add: bool = False,
    courses: StrPath | None = None,
    pins: Texts = (),
    marks: Texts = (),
    maps: Texts = (),
    same: Texts = (),
) -> RateResult:
    """Make a set from real statistics or, with `add`, put more golfers in the set at `out`."""
    from pipeline.rate.run import rate_set

    lender = None if courses is None else Path(courses)
    how = Rating(season, method, _texts(golfers), lender, *map(_texts, (pins, marks, maps, same)))
    earlier = read_set(Path(out)) if add or is_set(Path(out)) else None
    raw = rate_set(_paths(stats), how, earlier, add)
    replace_set(raw, Path(out))
    return RateResult(
        golfers=len(raw.rows("golfers")),
        events=len(raw.rows("events")),
        estimates=len(raw.rows("estimates")),
        left_out=[f"{row['who']}: {row['reason']}" for row in raw.rows("omitted")],
    )


def check(set_path: StrPath) -> CheckResult:
    """Every error and warning in a set."""
    return CheckResult(findings=[*map(asdict, check_set(read_set(Path(set_path))))])


def convert(set_path: StrPath, out: StrPath) -> None:
    """Copy a set, right or wrong, to a workbook if `out` ends in .xlsx, or else to a folder."""
    replace_set(read_set(Path(set_path)), Path(out))


def diff(old: StrPath, new: StrPath) -> DiffResult:
    """What changed between two sets. Either may have errors, as the one before an erratum does."""
    return DiffResult(changes=differences(read_set(Path(old)), read_set(Path(new))))


def cards(
    set_path: StrPath, out: StrPath, *, paper: str = PAPER, skip_invalid: bool = False
) -> PrintResult:
    """Print a set's golfer cards to a PDF."""
    from pipeline.render.run import cards_pdf

    season, _ = _load(set_path, skip_invalid)
    files.write({Path(out): cards_pdf(season, paper)})
    return PrintResult(printed=len(season.golfers), left_out=list(season.left_out))


def courses(
    set_path: StrPath, out: StrPath, *, paper: str = PAPER, skip_invalid: bool = False
) -> PrintResult:
    """Print a scorecard for each of a set's events to a PDF."""
    from pipeline.render.run import courses_pdf

    season, _ = _load(set_path, skip_invalid)
    files.write({Path(out): courses_pdf(season, paper)})
    return PrintResult(printed=len(season.events), left_out=list(season.left_out))


def qa(
    set_path: StrPath,
    out: StrPath,
    *,
    stats: StrPath | Sequence[StrPath] | None = None,
    season: int | None = None,
    maps: Texts = (),
    same: Texts = (),
    rounds: int = ROUNDS,
    seed: int = SEED,
    strict: bool = False,
    skip_invalid: bool = False,
) -> QaResult:
    """Play every card, and write `report.html` and `accuracy.csv` into the folder `out`."""
    from pipeline.qa.run import run_qa
    from pipeline.rate.run import load_stats

    options = Options(rounds=rounds, seed=seed, strict=strict)
    how = Rating(season, map=_texts(maps), same=_texts(same))
    real = load_stats(_paths(stats), how) if stats else None
    loaded, findings = _load(set_path, skip_invalid)
    found, outputs = run_qa(loaded, findings, real, options)
    files.write({Path(out, name): content for name, content in outputs.items()})
    return QaResult(passed=found.passed, verdict=found.verdict, left_out=list(loaded.left_out))


def odds(
    set_path: StrPath, *, golfer: str, event: int | str, round: int = 3, strategy: str = "standard"
) -> playing.OddsResult:
    """The exact odds of each score on each hole of a round, and the round's statistics."""
    chosen = playing.strategy_called(strategy)
    season, _ = _load(set_path)
    return playing.round_odds(season.golfer(golfer), season.event(event), round, chosen)


def play(
    set_path: StrPath,
    *,
    golfers: str | Sequence[str],
    event: int | str,
    rounds: Sequence[int] = (3, 4),
    seed: int | None = None,
    rolls: str | Sequence[int] | None = None,
    strategy: str = "standard",
) -> playing.PlayResult:
    """Play shot by shot, golfer by golfer and then round by round, from a seed or given throws."""
    chosen = playing.strategy_called(strategy)
    if rolls is None:
        seed = secrets.randbelow(1_000_000) if seed is None else Options(seed=seed).seed
        dice = seeded_dice(seed)
    elif seed is None:
        dice = playing.given_throws(rolls)
    else:
        raise GolfcardsError("Give --seed or --rolls, not both.")
    season, _ = _load(set_path)
    course = season.event(event)
    field = [season.golfer(name) for name in _texts(golfers)]
    played = [playing.play_round(g, course, n, dice, chosen) for g in field for n in rounds]
    return playing.PlayResult(event=course.name, seed=seed, rounds=played)


def _texts(texts: Texts) -> tuple[str, ...]:
    return (texts,) if isinstance(texts, str) else tuple(texts)


def _paths(paths: StrPath | Sequence[StrPath]) -> list[Path]:
    if not paths:
        raise GolfcardsError("No file was given.")
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else [*map(Path, paths)]


def _load(set_path: StrPath, skip_invalid: bool = False) -> tuple[Season, list[Finding]]:
    raw = read_set(Path(set_path))
    findings = check_set(raw)
    return admit(raw, findings, skip_invalid), findings
