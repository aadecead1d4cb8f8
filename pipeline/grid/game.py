"""The grid game as a game for a competition."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from engine.competition.terms import Ball as AnyBall
from engine.competition.terms import Side, Tee
from engine.grid.automatic import AutomaticPlayer
from engine.grid.ball import Ball, Round
from engine.grid.dice import Dice, seeded_dice
from engine.grid.geometry import TEE
from engine.grid.situation import Situation
from engine.grid.weather import Day, settle_day, settle_wind
from pipeline.contest.plan import Fixture, Venue
from pipeline.contest.planning import Request, make_plan
from pipeline.contest.saves import Saved
from pipeline.contest.table import Table
from pipeline.grid.assemble import GridSet, assemble
from pipeline.grid.location import GAME
from pipeline.grid.parsing import Parsed
from pipeline.grid.table import TableBall, asked_dice
from pipeline.grid.tables import RawGrid
from pipeline.sets import csvfile


def new_game(grid: GridSet, request: Request, own_dice: bool) -> Saved:
    venue = Venue(1, grid.raw.name, [hole.par for hole in grid.holes], prize=0, points=0)
    plan = make_plan(grid.raw.name, [*grid.golfers], [venue], request)
    return Saved(GAME, plan, {"set": asdict(grid.raw), "own_dice": own_dice})


def set_in(saved: Saved) -> GridSet:
    stored: Mapping[str, Any] = saved.kit["set"]
    tables = {name: csvfile.Table(**table) for name, table in stored["tables"].items()}
    raw = RawGrid(stored["name"], stored["tee_irons"], tables)
    return assemble(raw, Parsed(raw))


class GridCourse:
    """Everyone has a round's pin and weather, and a hole's wind (SET-1, SET-2)."""

    def __init__(self, grid: GridSet, saved: Saved, fixture: Fixture, table: Table | None) -> None:
        self._grid, self._plan, self._table = grid, saved.plan, table
        self._own_dice = saved.kit["own_dice"]
        bracket = saved.plan.format == "match" and len(fixture.sides) > 2
        self._own_weather = self._own_dice and not bracket  # there, others may play it first
        self._days: dict[int, Day] = {}
        self._winds: dict[Tee, str] = {}
        self._rounds: dict[Side, Round] = {}
        self._balls: list[tuple[Tee, Ball]] = []

    def _dice(self, place: str, by_hand: bool) -> Dice:
        dice = seeded_dice(f"{self._plan.seed}/{place}")
        return asked_dice(self._table, place, dice) if self._table and by_hand else dice

    def tee_up(self, golfers: Side, tee: Tee) -> AnyBall:
        charts, golfer = self._grid.charts, self._grid.golfers[golfers[0]]
        place = f"{tee.round}/{tee.hole}/{tee.occasion}"
        if tee.round not in self._days:
            day = self._days[tee.round] = settle_day(
                charts, self._dice(str(tee.round), self._own_weather)
            )
            if self._table:
                self._table.say(
                    [f"R{tee.round}: pin {day.pin}, {day.condition} ground, a {day.weather} day."]
                )
        day = self._days[tee.round]
        if tee not in self._winds:
            mine = [self._rounds[name,] for name in self._plan.mine if (name,) in self._rounds]
            watching = tee.hole == 1 or not all(round_.left_to_the_program for round_ in mine)
            dice = self._dice(place, self._own_weather and watching and not tee.extra)
            self._winds[tee] = settle_wind(charts, day, dice)
        if tee.hole == 1 and not tee.extra:
            self._rounds[golfers] = Round(golfer.points)

        now = Situation(charts, golfer, self._grid.holes[tee.hole - 1], day, self._winds[tee], TEE)
        place, round_ = f"{place}/{golfer.name}", self._rounds[golfers]
        if self._table and golfer.name in self._plan.mine:
            dice = self._dice(place, by_hand=False)
            ball: Ball = TableBall(now, round_, dice, self._table, place, self._own_dice)
        else:
            ball = Ball(now, round_, AutomaticPlayer(), self._dice(place, by_hand=False))
        self._balls.append((tee, ball))
        return ball

    def shots(self) -> list[dict[str, Any]]:
        return [{"round": t.round, "occasion": t.occasion, **b.record()} for t, b in self._balls]
