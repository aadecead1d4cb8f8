"""How contests of *Made the Cut!* are set up and forecast, as the registry takes it."""

from pathlib import Path

from engine.percentile.golfer import Strategy
from pipeline.base.options import Choices, option
from pipeline.base.source import RESULTS, Source
from pipeline.percentile.play.rounds import CADDIE, strategy_called
from pipeline.percentile.stages import season_to_play
from pipeline.tournament.outcomes.result_types import ForecastResult
from pipeline.tournament.plans.organiser import Lineup, Order, Organiser
from pipeline.tournament.storage.league import League
from pipeline.tournament.storage.saves import Saved

_NEXT = "next"


class ContestOptions(Choices):
    """The options of a contest that this game describes in its own way."""

    strategy: str = option(
        Strategy.STANDARD.value,
        "The program's strategy",
        "Of the golfers whom the program plays.",
        choices=(*(each.value for each in Strategy), CADDIE),
    )


def _lineup(path: Path) -> Lineup:
    from pipeline.percentile.play.course import venue_of

    season = season_to_play(path, skip_invalid=True)
    names = dict(zip(season.golfers, season.names, strict=True))
    venues = [*map(venue_of, season.some_events(()))]
    return Lineup(
        golfers=[names[golfer] for golfer in season.ranking],
        venues=venues,
        called={venue.number: str(venue.number) for venue in venues},
        left_out=season.left_out,
        roster=season.roster,
        has_results=bool(Source(path).beside(RESULTS) or season.rated.results),
    )


def _new_game(order: Order, league: League | None, to_forecast: bool = False) -> Saved:
    """Plan the events that are named, or else all. In a league, "next" is its next."""
    from pipeline.percentile.play.course import new_game

    request, events = order.request.but(strategy=order.own.strategy), order.events
    season = season_to_play(order.set_path, request.skip_invalid)
    if league and [text.lower() for text in events] == [_NEXT]:
        numbers = [event.number for event in season.some_events(())]
        events = [str(league.seen_from(season.roster).next_event(numbers))]
    beside = Source(order.set_path).beside(RESULTS)
    return new_game(season, season.some_events(events), request, to_forecast, beside, league)


def _forecast(order: Order, runs: int) -> ForecastResult:
    from pipeline.percentile.play.forecasting import forecast

    strategy_called(order.own.strategy)  # a forecast has no caddie
    return forecast(_new_game(order, None, to_forecast=True), runs)


ORGANISER = Organiser(own=ContestOptions, lineup=_lineup, new_game=_new_game, forecast=_forecast)
