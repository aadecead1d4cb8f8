"""Rolls the dice for one stroke that is not a putt."""

from typing import NamedTuple

from engine.grid import geometry, lies
from engine.grid.calls import Shot, declare, working_grade
from engine.grid.charts import NO_EFFECT, Effect, Row, Stance
from engine.grid.dice import Dice, modified
from engine.grid.geometry import Point
from engine.grid.ground import run_out
from engine.grid.situation import NORMAL, SAFE, Call, Situation
from engine.grid.weather import blown

PIN_SEEKERS = (12, 24, 36)  # DIE-4
NEAR_THE_PIN = 15
"""A club's row gives feet only to a shot that would have stopped this near the pin."""
_TEE_IRON_ROLLS = (14, 34, 54)  # TEE-6


class Outcome(NamedTuple):
    """`feet` is the putt that is left, if the ball is on the green; 0 is holed."""

    end: Point
    feet: int | None
    notes: list[str]


def take_stance(now: Situation, lie: lies.Lie, dice: Dice) -> Stance | None:
    """LIE-10: the first lie roll, on the chart of `lie`."""
    if not lie.chart:
        return None
    return now.charts.stances[lie.chart][
        modified(dice("the lie"), lie.scramble * now.golfer.scramble)
    ]


def lie_table(now: Situation, mode: str) -> tuple[str, str, str] | None:
    """Which table the second lie roll is read on, if there is one."""
    if now.lie is lies.DEEP and now.takes_lie_rolls:  # LIE-12
        return str(lies.ROUGH.chart), lies.BURIED, NORMAL
    return (str(now.lie.chart), now.stance.label, mode) if now.stance else None


def play_stroke(now: Situation, call: Call, dice: Dice) -> Outcome:
    if not (shot := declare(now, call)):
        return _pitch(now, call.pitch, dice)
    notes: list[str] = []
    row = _row(now, call, shot, dice, notes)
    flight = row.flight
    first = Point(shot.base.x + flight.side, shot.base.y + now.forward * flight.carry)  # SHOT-3
    sideways = abs(first.x - now.pin.x) if call.aim or call.around else 0
    lengthways = abs(first.y + now.forward * flight.roll - now.pin.y)
    if row.feet is not None and (shot.yards or max(sideways, lengthways) <= NEAR_THE_PIN):  # PUTT-1
        trapped = row.feet and now.lie is lies.TRAP  # LIE-16
        feet = _adjusted(row.feet, _lie(now, call.mode, dice, notes)) if trapped else row.feet
        return Outcome(now.pin, feet, notes)

    worked = _work(now, call.work, dice, notes)  # SHOT-4
    wind = _wind(now, shot.wind_factor, call.knock_down, dice, notes)
    effect = now.day.ground.plus(_lie(now, call.mode, dice, notes))
    x = first.x + worked + wind.side + effect.side
    y = first.y + wind.carry + now.forward * effect.carry
    end = run_out(now, Point(x, y), flight.roll + wind.roll + effect.roll)
    return Outcome(end, feet_at(now, end, effect), notes)


def feet_at(now: Situation, at: Point, effect: Effect = NO_EFFECT) -> int | None:
    on_the_green = lies.lie_at(now.hole, at) is lies.GREEN
    return _adjusted(geometry.feet(at, now.pin), effect) if on_the_green else None


def _adjusted(feet: int, effect: Effect) -> int:
    return max((max(feet + effect.feet, 0) * (100 + effect.percent) + 50) // 100, 1)


def _row(now: Situation, call: Call, shot: Shot, dice: Dice, notes: list[str]) -> Row:
    golfer, column = now.golfer, shot.card_column
    if call.point:  # TEE-3
        result = golfer.averages.get(column, golfer.averages["I"])
        notes.append(f"average result {result}")
    else:
        roll = dice("the shot")
        result = golfer.columns[column][roll]  # DIE-1
        iron = call.club and now.charts.clubs[call.club].kind == "iron"
        on_a_long_tee = now.lie is lies.TEE and now.hole.par > 3
        if now.charts.tee_irons and iron and on_a_long_tee and roll in _TEE_IRON_ROLLS:
            result = golfer.averages["W"]
        if now.in_the_trees and result in PIN_SEEKERS:  # TREE-5
            result = golfer.averages["I"]
        notes.append(f"{roll} is {column} {result}")
    row = shot.rows[result]
    if row.follow_up:
        more = now.charts.follow_ups[row.follow_up][roll := dice("the follow-up")]
        row = Row(row.flight.plus(more.flight), more.feet)
        notes.append(f"follow-up {roll}")
    if shot.yards and not is_at_the_pin(now, call, shot):
        row = from_the_target(row, result)
    notes[-1] += f": {row_in_words(row, shot.yards is None)}"
    return row


def is_at_the_pin(now: Situation, call: Call, shot: Shot) -> bool:
    """An approach whose target is forced is still played at the pin, unless it goes around."""
    return shot.base == now.pin or (call.aim is None and call.to is None and not call.around)


def from_the_target(row: Row, result: int) -> Row:
    """PUTT-1: a row's feet as yards from some other target, in a direction set by the result."""
    if row.feet is None:
        return row
    along, across = ((1, 0), (0, -1), (-1, 0), (0, 1))[result % 4]
    yards = geometry.SQUARE * round(row.feet / 3 / geometry.SQUARE)
    return Row(Effect(along * yards, across * yards))


def _work(now: Situation, work: int, dice: Dice, notes: list[str]) -> int:
    if not work:
        return 0
    roll = dice("working the ball")
    moved = now.charts.working[working_grade(now, work), abs(work)][roll] * (1 if work > 0 else -1)
    notes.append(f"work {roll}: {geometry.sideways(moved)}")
    return moved


def _wind(now: Situation, factor: int, knock_down: bool, dice: Dice, notes: list[str]) -> Effect:
    table = now.charts.wind_effects[now.wind]
    if not factor:
        return NO_EFFECT
    roll = dice("the wind") if len({*table.values()}) > 1 else None
    wind = blown(table[roll or 11], factor * now.hole.wind, knock_down)
    if roll or any(wind):
        notes.append(f"wind{f' {roll}' if roll else ''}: {in_words(wind)}")
    return wind


def _lie(now: Situation, mode: str, dice: Dice, notes: list[str]) -> Effect:
    if not (table := lie_table(now, mode)):
        return NO_EFFECT
    effect = now.charts.lie_effects[table][roll := dice("the lie's effect")]
    notes.append(f"lie {roll}: {in_words(effect)}")
    return effect.plus(now.stance.position) if now.stance else effect


def pitched(now: Situation, yards: int) -> Point:
    """TREE-2 and TREE-4."""
    x, y = now.at
    return Point(x - yards * (1 if x > 0 else -1), y) if x else Point(0, y + now.forward * yards)


def _pitch(now: Situation, yards: int, dice: Dice) -> Outcome:
    notes = []
    lie = now.lie if now.in_the_trees else lies.UNDER_TREE  # BLK-4
    if now.lie_rolls and (
        stance := now.stance if now.in_the_trees else take_stance(now, lie, dice)
    ):
        effect = now.charts.lie_effects[str(lie.chart), stance.label, SAFE][
            roll := dice("the pitch")
        ]
        yards = max(yards + effect.carry, 0)
        notes.append(f"{roll}: {yards} yards")
    end = pitched(now, yards)
    return Outcome(end, feet_at(now, end), notes)


def in_words(effect: Effect) -> str:
    """As the tables write it."""
    parts = (
        f"{abs(effect.carry)} {'long' if effect.carry > 0 else 'short'}",
        geometry.sideways(effect.side),
        f"roll {effect.roll}",
        f"feet {effect.feet:+}",
        f"percent {effect.percent:+}",
    )
    return " ".join(part for part, amount in zip(parts, effect, strict=True) if amount) or "none"


def row_in_words(row: Row, of_a_club: bool) -> str:
    flight = row.flight
    parts = [f"{flight.carry} {geometry.sideways(flight.side)} {flight.roll}"] if of_a_club else []
    if not of_a_club and (any(flight) or row.feet is None):
        parts.append(in_words(flight))
    if row.feet is not None:
        parts.append(f"{row.feet} ft" if row.feet else "holed")
    return " ".join(parts) + (f" then {row.follow_up}" if row.follow_up else "")
