"""Tournaments, seasons, forecasts and the caddie."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from golfcards._api.arguments import StrPath, Texts, load, texts
from golfcards._terminal import Keyboard
from pipeline import files
from pipeline.contest import saves
from pipeline.contest.planning import Request
from pipeline.contest.results import ContestResult
from pipeline.contest.run import play_at_table, play_out
from pipeline.contest.tables import write_shares
from pipeline.errors import GolfcardsError
from pipeline.options import MOST_RUNS, RUNS
from pipeline.playing import strategy_called

if TYPE_CHECKING:
    from pipeline.contest.advice import CaddieResult
    from pipeline.contest.forecasting import ForecastResult


class FieldOptions(TypedDict, total=False):
    golfers: Texts
    top: int
    rounds: Sequence[int]
    cut: int
    shares: StrPath
    strategy: str
    seed: int


class ContestOptions(FieldOptions, total=False):
    format: str
    teams: Texts
    teamwork: str
    mine: Texts


def tournament(
    set_path: StrPath,
    *,
    event: int | str,
    start: StrPath | None = None,
    save: StrPath | None = None,
    out: StrPath | None = None,
    **options: Unpack[ContestOptions],
) -> ContestResult:
    """Play one event. Golfers who are `mine` are played at the terminal."""
    return begin(_new_game(set_path, event, request_from({**options, "start": start})), save, out)


def season(
    set_path: StrPath,
    *,
    events: Texts = (),
    schedule: StrPath | None = None,
    save: StrPath | None = None,
    out: StrPath | None = None,
    **options: Unpack[ContestOptions],
) -> ContestResult:
    """Play every event, or some, with standings."""
    request = request_from({**options, "schedule": schedule})
    return begin(_new_game(set_path, events, request), save, out)


def resume(save: StrPath, *, out: StrPath | None = None) -> ContestResult:
    """Go on with a saved game. One that is over gives its results again."""
    return _play(saves.read_save(Path(save)), Path(save), out)


def forecast(
    set_path: StrPath,
    *,
    events: Texts = (),
    runs: int = RUNS,
    start: StrPath | None = None,
    schedule: StrPath | None = None,
    **options: Unpack[FieldOptions],
) -> "ForecastResult":
    """Each golfer's chance to win, or to finish in the top ten, in an event or a season."""
    from pipeline.contest import forecasting

    if unknown := options.keys() - FieldOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    request = request_from({**options, "start": start, "schedule": schedule})
    strategy_called(request.strategy)
    if not 1 <= runs <= MOST_RUNS:
        raise GolfcardsError(f"--runs is {runs}; use 1 to {MOST_RUNS:,}.")
    if start and len(texts(events)) != 1:
        raise GolfcardsError("--start is for one event. Name it with --event.")
    return forecasting.forecast(_new_game(set_path, events, request, real_winners=True), runs)


def caddie(
    set_path: StrPath,
    *,
    golfer: str,
    event: int | str,
    hole: int,
    round: int = 3,
    lie: str | None = None,
    going: bool = False,
    strokes: int | None = None,
    need: int | None = None,
    opponent: str | None = None,
    up: int = 0,
    their_score: int | None = None,
) -> "CaddieResult":
    """The exact worth of each strategy at an approach, and the best of them."""
    from pipeline.contest.advice import Question, advise

    asked = Question(
        golfer, event, round, hole, lie, going, strokes, need, opponent, up, their_score
    )
    return advise(load(set_path)[0], asked)


def shares(out: StrPath) -> None:
    """Write our table of shares by place, to be edited and given as `shares`."""
    write_shares(Path(out))


def request_from(options: Mapping[str, Any]) -> Request:
    given = {name: value for name, value in options.items() if value is not None}
    given |= {name: texts(given[name]) for name in given.keys() & {"golfers", "teams", "mine"}}
    given |= {name: Path(given[name]) for name in given.keys() & {"start", "schedule", "shares"}}
    return Request(**given)


def begin(saved: saves.Saved, save: StrPath | None, out: StrPath | None) -> ContestResult:
    if saved.plan.mine:
        return _play(saved, saves.new_path(Path(save) if save else None, saved.plan), out)
    if save:
        raise GolfcardsError("--save is for a game at the table. Name your golfers with --mine.")
    return _play(saved, None, out)


def _new_game(
    set_path: StrPath, events: Texts, request: Request, real_winners: bool = False
) -> saves.Saved:
    from pipeline.contest.percentile import new_game

    loaded, _ = load(set_path)
    return new_game(loaded, loaded.some_events(texts(events)), request, real_winners)


def _play(saved: saves.Saved, save: Path | None, out: StrPath | None) -> ContestResult:
    """At the table if there is a `save`."""
    from pipeline.contest.hosts import host_of

    host = host_of(saved)
    result = (
        play_at_table(saved, host.games, save, Keyboard()) if save else play_out(saved, host.games)
    )
    if out and result["finished"]:
        files.write_into(Path(out), host.files(result))
    return result
