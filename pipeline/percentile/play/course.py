"""*Made the Cut!* for a competition: a new game, its events' courses, and the program's balls."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from statistics import fmean
from typing import Any

from engine.competition.sides import order_of_play
from engine.competition.terms import Opponent, Score, Side, Stakes, Tee, name_of
from engine.percentile import play
from engine.percentile.caddie import Advice, Leg, MatchCaddie, Shot, average_strokes, best
from engine.percentile.golfer import Golfer, Strategy
from engine.percentile.hole import Hole, Kind
from engine.percentile.positions import Approach, is_putt
from pipeline.percentile.play.averages import card_figures, hole_figures
from pipeline.percentile.play.rounds import CADDIE, strategy_called
from pipeline.percentile.set.season import Event, Season, golfer_from, row_of
from pipeline.percentile.set.store import GAME
from pipeline.realstats.handicaps import usual_score
from pipeline.tables.names import fold
from pipeline.tournament.plans.net_play import Handicapper
from pipeline.tournament.plans.organiser import NoCardsError
from pipeline.tournament.plans.plan import Fixture, Plan, Venue
from pipeline.tournament.plans.planning import Tour, make_plan
from pipeline.tournament.plans.playoff_fields import by_standings
from pipeline.tournament.plans.playoffs import playoffs_of
from pipeline.tournament.plans.request import Request
from pipeline.tournament.play.journal import Facts
from pipeline.tournament.storage.league import League
from pipeline.tournament.storage.saves import Saved


def venue_of(event: Event) -> Venue:
    """Return a season's event as a plan holds it."""
    pars = [hole.par for hole in event.holes]
    facts = event.number, event.name, pars, event.rounds, event.course, event.winner
    rules = event.cut, event.cut_after, event.field, event.format
    return Venue(*facts, event.purse, event.prize, event.points, *rules)


def new_game(
    season: Season,
    events: Sequence[Event],
    request: Request,
    to_forecast: bool = False,
    results_beside: Path | None = None,
    league: League | None = None,
) -> Saved:
    """Plan a contest over some events, with the cards and courses that it needs.

    In a plan `to_forecast`, every event is stroke play, and its real winner joins the usual field.
    Raises `NoCardsError` if a golfer has no card, and the request does not say what to do.
    """
    if request.strategy != CADDIE:
        strategy_called(request.strategy)
    names = dict(zip(season.golfers, season.names, strict=True))
    cards = {names[golfer]: golfer for golfer in season.ranking}
    ranking, venues = [*cards], [*map(venue_of, events)]
    title = events[0].name if len(events) == 1 else season.title
    tour = replace(_tour(season, events, request, results_beside), only_stroke_play=to_forecast)
    handicapper = _handicapper(season, cards, request, league)
    plan = make_plan(
        title, ranking, venues, request, lambda e: venue_of(season.event(e)), tour, handicapper.of
    )
    named = request.golfers or request.top or request.start or request.schedule
    if to_forecast and not named and request.kind_of_field(bool(tour.real)) == "top":
        plan = replace(plan, fixtures=[_with_its_winner(f, ranking) for f in plan.fixtures])
    plan = replace(plan, roster=season.roster.packed)
    if league:
        plan = replace(plan, playoffs=playoffs_of(tour.calendar))
        plan = by_standings(plan, request, league, ranking)
    if missing := {*plan.golfers} - {*cards}:
        if not request.without_cards:
            raise _no_cards_error(plan, ranking)
        middling = ranking[len(season.without_guests.golfers) // 2]
        plan = _with_stand_in(plan, ranking, middling)
        cards |= dict.fromkeys(missing, cards[middling])
    return Saved(GAME, handicapper.applied_to(plan), _kit(plan, cards, events))


def _handicapper(
    season: Season, cards: Mapping[str, Golfer], request: Request, league: League | None
) -> Handicapper:
    """Cards are measured on the reference course, and holes over all of their rated rounds."""
    events = {event.number: event for event in season.events}
    middling = season.ranking[len(season.without_guests.golfers) // 2]

    def over_scratch(names: Sequence[str]) -> list[float]:
        figures = card_figures([cards[name] for name in names], Strategy.STANDARD)
        return [each["to_par_per_round"] - usual_score(0) for each in figures]

    def holes_over_par(venue: Venue) -> list[float]:
        event, played = events[venue.number], hole_figures([middling])
        by_hole = zip(*map(event.round, event.rounds), strict=True)
        return [fmean(played[hole].score - hole.par for hole in own) for own in by_hole]

    stated = {n: own for n, card in cards.items() if (own := season.handicap_of(card)) is not None}
    return Handicapper(request, league, [*cards], stated, over_scratch, holes_over_par)


def _tour(season: Season, events: Sequence[Event], request: Request, beside: Path | None) -> Tour:
    from pipeline.percentile.play.real_results import real_events, winners
    from pipeline.realstats.reading.words import year_in

    calendar = [*map(venue_of, season.events)]
    real = real_events(season, events, request, beside)
    guests = {
        n for n, card in zip(season.names, season.golfers, strict=True) if card in season.guests
    }
    return Tour(calendar, winners(season), real, year_in(season.title), guests=guests)


def _with_its_winner(fixture: Fixture, names: Sequence[str]) -> Fixture:
    winner = [(name,) for name in names if fold(name) == fold(fixture.venue.winner)]
    return replace(fixture, sides=[*dict.fromkeys([*fixture.sides, *winner])])


def _no_cards_error(plan: Plan, cards: Sequence[str]) -> NoCardsError:
    """Name who has no card.

    A card is proposed only if its golfer was not there too, under his own name.
    """
    from pipeline.tables.names import alike

    names = sorted({*plan.golfers} - {*cards})
    listed = [{*f.given, *(place["name"] for place in f.real)} for f in plan.fixtures]
    met = {name: {other for own in listed if name in own for other in own} for name in names}
    near = {n: [card for card in cards if card not in met[n] and alike(n, card)] for n in names}
    return NoCardsError(names, {name: own for name, own in near.items() if own})


def _with_stand_in(plan: Plan, cards: Sequence[str], stand_in: str) -> Plan:
    note = f"In a playoff, a golfer who has no card plays with that of {stand_in}."
    fixtures = [
        replace(f, notes=[*f.notes, note]) if f.given.keys() - {*cards} else f
        for f in plan.fixtures
    ]
    return replace(plan, fixtures=fixtures)


def _kit(plan: Plan, cards: dict[str, Golfer], events: Sequence[Event]) -> dict[str, Any]:
    def course(event: Event) -> dict[str, Any]:
        return {
            "yards": [hole.yards for hole in event.holes],
            "kinds": [hole.kind.value for hole in event.holes],
            **{f"r{n}": [hole.difficulty[n] for hole in event.holes] for n in event.rounds},
        }

    return {
        "cards": {name: row_of(cards[name]) for name in plan.golfers},
        "courses": {str(event.number): course(event) for event in events},
    }


@lru_cache(maxsize=1024)
def _card(*cells: tuple[str, str]) -> Golfer:
    """Read a card once, however many events it plays."""
    return golfer_from(dict(cells))


class Course:
    """One event's cards and holes."""

    def __init__(self, saved: Saved, fixture: Fixture) -> None:
        self.plan, self.venue, self.sides = saved.plan, fixture.venue, fixture.sides
        self.rules, self.handicaps = saved.plan.rules_of(fixture), saved.plan.handicaps_in(fixture)
        rows, course = saved.kit["cards"], saved.kit["courses"][str(self.venue.number)]
        self.cards = {name: _card(*rows[name].items()) for side in fixture.sides for name in side}
        self.yards: list[int] = course["yards"]
        self._holes = {
            (n, number): Hole(par, Kind(kind), difficulty)
            for n in self.rules.rounds
            for number, (par, kind, difficulty) in enumerate(
                zip(
                    self.venue.pars,
                    course["kinds"],
                    course[f"r{self.venue.ratings_for(n)}"],
                    strict=True,
                ),
                1,
            )
        }
        self._sides = {frozenset(side): side for side in fixture.sides}
        self._caddies: dict[tuple[Side, Side, Tee], MatchCaddie] = {}

    def hole(self, tee: Tee) -> Hole:
        """Return a hole as it plays in a tee's round."""
        return self._holes[tee.round, tee.hole]

    def leg(self, golfers: Side, tee: Tee) -> Leg:
        """Return a hole with the cards that play it. `golfers` may be in any hole's order."""
        side = order_of_play(self._sides.get(frozenset(golfers), golfers), tee.hole)
        return Leg(tuple(self.cards[name] for name in side), self.hole(tee))

    def match_caddie(self, ours: Side, rival: Opponent) -> MatchCaddie:
        """Return one side's caddie for a match. It is slow to make, so it is kept."""
        key = tuple(sorted(ours)), rival.side, rival.tees[0]
        if key not in self._caddies:
            own, theirs = ([self.leg(s, t) for t in rival.tees] for s in (ours, rival.side))
            self._caddies[key] = MatchCaddie(own, theirs, rival.gives)
        return self._caddies[key]


def dice_for(plan: Plan, venue: Venue, tee: Tee, golfers: Side) -> Iterator[int]:
    """Return one ball's own dice, so that what one golfer throws never moves another's."""
    return play.seeded_dice(
        f"{plan.seed}/{venue.number}/{tee.round}/{tee.hole}/{tee.occasion}/{name_of(golfers)}"
    )


class AutomaticBall:
    """A ball that the program plays from tee to cup in a single turn."""

    away = 1.0

    def __init__(self, course: Course, golfers: Side, tee: Tee, dice: Iterator[int]) -> None:
        self.course, self.golfers, self.tee, self.dice = course, golfers, tee, dice
        self.ball = play.Ball([course.cards[name] for name in golfers], course.hole(tee))
        self.score: Score | None = None
        self._calls: list[tuple[int, Strategy]] = []

    @property
    def strokes(self) -> int:
        """The strokes taken so far."""
        return self.score.strokes if self.score else self.ball.strokes

    @property
    def shot(self) -> Shot:
        """The next shot, as the caddie takes it."""
        return Shot(self.ball.position, self.ball.partner)

    @cached_property
    def leg(self) -> Leg:
        """The hole and its cards, as the caddie takes them."""
        return self.course.leg(self.golfers, self.tee)

    def play(self, stakes: Stakes) -> None:
        """Play the whole hole."""
        while not self.ball.holed:
            if (strategy := self.strategy(stakes)) is not Strategy.STANDARD:
                self._calls.append((len(self.ball.steps), strategy))
            self.ball.play(self.dice, strategy)
        self.hole_out()

    def last_turn(self) -> Facts:
        """Return the score, and each call that was not the standard one, after its step's index."""
        return {"score": self.score} | ({"calls": self._calls} if self._calls else {})

    def repeat(self, facts: Facts, stakes: Stakes) -> None:
        """Take the score that the ball once made."""
        self.score = facts["score"] and Score(*facts["score"])

    def hole_out(self) -> None:
        """Make the score from the throws so far."""
        steps = self.ball.steps
        fairway = any(step.band.outcome.fairway for step in steps) if self.tee.par > 3 else None
        self.score = Score(self.ball.strokes, sum(is_putt(s.position) for s in steps), fairway)

    def strategy(self, stakes: Stakes) -> Strategy:
        """Return the program's call for the next throw: the plan's strategy, or the caddie's."""
        if not isinstance(self.ball.position, Approach):
            return Strategy.STANDARD
        if self.course.plan.strategy != CADDIE:
            return Strategy(self.course.plan.strategy)
        chances = self.match_advice(stakes)
        return best(chances) if chances else best(average_strokes(self.leg, self.shot), lowest=True)

    def match_advice(self, stakes: Stakes) -> Advice | None:
        """Return each strategy's chance of winning, in a match of one ball a side."""
        if not (rival := stakes.opponent):
            return None
        caddie = self.course.match_caddie(self.golfers, rival)
        standing = rival.holes_down, rival.score, self.tee.extra
        return caddie.chance_to_win(rival.at, self.shot, self.ball.strokes, *standing)
