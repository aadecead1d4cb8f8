"""The grid game as a game for a competition."""

import pickle
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain
from typing import Any

from engine.competition.sides import order_of_play
from engine.competition.terms import Side, Tee, name_of
from engine.grid.ball import Round
from engine.grid.charts import Effect
from engine.grid.dice import Dice, seeded_dice
from engine.grid.geometry import TEE
from engine.grid.putting import CLUTCH_HOLES
from engine.grid.situation import Situation
from engine.grid.weather import Day, settle_day, settle_wind
from pipeline.base.workers import in_parallel, shared_out, workers
from pipeline.grid.play.ahead import Holed, HoledBall, Start, play_ahead
from pipeline.grid.play.asking import DaySettled
from pipeline.grid.play.by_hand import SeatedBall, WatchedBall, asked_dice
from pipeline.grid.play.events import for_event
from pipeline.grid.play.repeatable import RepeatableBall
from pipeline.grid.set.assemble import GridSet
from pipeline.grid.set.for_workers import Kit
from pipeline.tournament.plans.plan import Fixture, Plan, Venue
from pipeline.tournament.play.questions import Seat
from pipeline.tournament.storage.saves import Saved

MANY_HOLES = 2000
"""Fewer balls in all are holed out before workers could start."""


def dice_for(plan: Plan, venue: Venue, tee: Tee, golfers: Side) -> Iterator[int]:
    """Return the rolls for one ball, or with no golfers for the weather. Each has its own."""
    return iter(partial(seeded_dice(_seed(plan, venue, tee, golfers)), ""), 0)


def _seed(plan: Plan, venue: Venue, tee: Tee, golfers: Side) -> str:
    course = f"/course {venue.number}" * (venue.number > 1)
    return f"{plan.seed}{course}/{_place(tee, golfers)}"


def _place(tee: Tee, golfers: Side = ()) -> str:
    """Hole 0 stands for a round's pin and weather."""
    if not tee.hole:
        return str(tee.round)
    return "/".join([str(tee.round), str(tee.hole), tee.occasion, *golfers[:1]])


class GridCourse:
    """An event's course in a session.

    Everyone has a round's pin and weather, and a hole's wind (SET-1, SET-2).
    """

    _seated, _watched = SeatedBall, WatchedBall

    def __init__(self, grid: GridSet, saved: Saved, fixture: Fixture, seat: Seat) -> None:
        self._grid, self._plan, self._seat = for_event(grid, fixture.venue.number), saved.plan, seat
        cards = [*grid.golfers.values()]
        middling = cards[len(cards) // 2]  # which a guest from paper uses in a playoff
        self._golfers = {n: replace(middling, name=n) for n in fixture.given} | {**grid.golfers}
        self._own_dice = saved.kit["own_dice"]
        bracket = saved.plan.rules_of(fixture).format == "match" and len(fixture.sides) > 2
        self._own_weather = self._own_dice and not bracket  # there, others may play it first
        self._days: dict[int, Day] = {}
        self._winds: dict[Tee, str] = {}
        self._rounds: dict[str, Round] = {}
        self._balls: list[tuple[Side, Tee, RepeatableBall]] = []
        self._fixture = fixture
        self._ahead: dict[tuple[Side, Tee], Holed] = {}

    def _dice(self, tee: Tee, golfers: Side = (), by_hand: bool = False) -> Dice:
        rolls = self._seat.journal.dice(tee, golfers)

        def dice(purpose: str) -> int:
            return next(rolls)

        return asked_dice(self._seat.ask, _place(tee), dice) if by_hand else dice

    def _day(self, round_: int) -> Day:
        if round_ not in self._days:
            tee = Tee(round_, 0, 0)
            dice = self._dice(tee, by_hand=self._own_weather)
            log = self._seat.journal.log(tee)
            facts = log.settle(lambda: settle_day(self._grid.charts, dice)._asdict())
            self._days[round_] = Day(**facts)._replace(ground=Effect(*facts["ground"]))
            self._seat.tell(DaySettled(round_, self._days[round_]))
        return self._days[round_]

    def _wind(self, tee: Tee, day: Day) -> str:
        if tee not in self._winds:
            rounds = [self._rounds[name] for name in self._plan.mine if name in self._rounds]
            watching = tee.hole == 1 or not all(round_.left_to_the_program for round_ in rounds)
            dice = self._dice(tee, by_hand=self._own_weather and watching and not tee.extra)
            log = self._seat.journal.log(tee)
            facts = log.settle(lambda: {"wind": settle_wind(self._grid.charts, day, dice)})
            self._winds[tee] = facts["wind"]
        return self._winds[tee]

    def whole_round(self, balls: Sequence[Side], tees: Sequence[Tee]) -> None:
        """Have workers play a large field's round ahead. Its balls are still teed up one by one.

        The event's last holes are left, since there a putt minds the leaderboard (PUTT-3).
        """
        plan, fixture = self._plan, self._fixture
        in_event = [tee for round_ in plan.tees(fixture) for tee in round_]
        in_game = len(balls) * len(in_event) * len(plan.fixtures)
        early = [tee for tee in tees if tee in in_event[:-CLUTCH_HOLES]]
        if early and in_game >= MANY_HOLES and workers() > 1:
            self._play_ahead(balls, early)

    @cached_property
    def _kit(self) -> bytes:
        field = {name: self._golfers[name] for side in self._fixture.sides for name in side}
        return pickle.dumps(Kit(self._grid.charts, self._grid.holes, field))

    def _play_ahead(self, balls: Sequence[Side], tees: Sequence[Tee]) -> None:
        day, seed = self._day(tees[0].round), partial(_seed, self._plan, self._fixture.venue)
        start = Start(day, tees, [self._wind(tee, day) for tee in tees])
        seeded = [(own, [seed(tee, order_of_play(own, tee.hole)) for tee in tees]) for own in balls]
        shares = shared_out(seeded, len(seeded))
        played = in_parallel(partial(play_ahead, self._kit, start), shares, True)
        for own, card in zip(balls, chain.from_iterable(played), strict=True):
            self._rounds |= card.rounds
            for tee, holed in zip(tees, card.holes, strict=True):
                self._ahead[order_of_play(own, tee.hole), tee] = holed

    def tee_up(self, golfers: Side, tee: Tee) -> RepeatableBall:
        """Settle the weather if this is the first ball on the tee, and return a ball."""
        charts, golfer = self._grid.charts, self._golfers[golfers[0]]
        day = self._day(tee.round)
        wind = self._wind(tee, day)
        now = Situation(charts, golfer, self._grid.holes[tee.hole - 1], day, wind, TEE)
        if holed := self._ahead.pop((golfers, tee), None):
            done = HoledBall(now, self._rounds[golfer.name], holed)
            self._balls.append((golfers, tee, done))
            return done
        if (tee.hole == 1 and not tee.extra) or golfer.name not in self._rounds:
            for name in golfers:
                bag = self._rounds[name].chosen_bag if name in self._rounds else ()
                self._rounds[name] = Round(self._golfers[name].points, bag)

        place, mine = _place(tee, golfers), self._plan.mine
        partners = [(self._golfers[name], self._rounds[name]) for name in golfers[1:]]
        teed = now, self._rounds[golfer.name], partners, self._dice(tee, golfers)
        if {*golfers} & {*mine}:
            ball: RepeatableBall = self._seated(*teed, self._seat, mine, place, self._own_dice)
        else:
            ball = self._watched(*teed, self._seat, mine)
        self._balls.append((golfers, tee, ball))
        self._leave_the_last_hole(golfers)
        return ball

    def _leave_the_last_hole(self, golfers: Side) -> None:
        """If this hole is not holed out, it earns no point on the next tee (TEE-1, TEE-2)."""
        for name in golfers:
            self._rounds[name].last = 0

    def shots(self) -> list[dict[str, Any]]:
        """Return each ball's strokes for the results. A hole whose score was given has none."""
        return [
            {"round": tee.round, "occasion": tee.occasion, **ball.record()}
            | {"golfer": name_of(tuple(sorted(golfers)))}
            for golfers, tee, ball in self._balls
            if ball.feet == 0 or not ball.score
        ]
