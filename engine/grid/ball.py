"""A golfer's ball, from the tee to the cup."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

from engine.competition.terms import Score, Stakes
from engine.errors import GolfcardsError
from engine.grid import lies
from engine.grid.dice import Dice
from engine.grid.geometry import Point
from engine.grid.ground import entry_point
from engine.grid.putting import SHORTEST_CHOICE, band_for, is_clutch
from engine.grid.situation import BOUNCE_BACK, MOMENTUM, SAND, Call, Situation
from engine.grid.strokes import feet_at, in_words, play_stroke, take_stance
from engine.grid.wording import call_in_words

MOST_STROKES = 100


class Player(Protocol):
    """Whoever makes the calls."""

    def spend_sand_point(self, now: Situation) -> bool: ...

    def call(self, now: Situation) -> Call: ...

    def goes_for_it(self, now: Situation, feet: int, clutch: int, must_hole: bool) -> bool: ...

    def drop(self, now: Situation, places: Mapping[str, Point]) -> str: ...


class Stroke(NamedTuple):
    """`number` counts penalties. A putt has no `call`, and does not move on the map."""

    number: int
    start: Point
    end: Point
    lie: lies.Lie
    call: Call | None
    words: str
    go: bool = True


class Round:
    """A golfer's points, which refill each round (TEE-3), and the last hole's score to par."""

    def __init__(self, points: Mapping[str, int]) -> None:
        self.points = dict(points)
        self.last = 0
        self.left_to_the_program = False

    @property
    def tee_point(self) -> str | None:
        """TEE-1 and TEE-2."""
        kind = MOMENTUM if self.last < 0 else BOUNCE_BACK
        return kind if self.last and self.points[kind] else None


class Ball:
    def __init__(self, tee: Situation, round_: Round, player: Player, dice: Dice) -> None:
        self.now = replace(tee, tee_point=round_.tee_point)
        self._round, self._player, self._dice = round_, player, dice
        self.feet: int | None = None
        self.log: list[Stroke] = []
        self.score: Score | None = None
        self._fairway: bool | None = None

    @property
    def strokes(self) -> int:
        return self.now.strokes

    @property
    def away(self) -> float:
        """SET-3: everyone tees off, and then the farthest plays."""
        if not self.strokes:
            return float("inf")
        return self.now.yards if self.feet is None else self.feet / 3

    def record(self) -> dict[str, Any]:
        """The hole so far, as plain data."""
        now = self.now
        log = [
            {"stroke": s.number, "from": [*s.start], "to": [*s.end], "text": s.words}
            for s in self.log
        ]
        facts = {"golfer": now.golfer.name, "hole": now.hole.number, "par": now.hole.par}
        return facts | {"pin": [*now.pin], "wind": now.wind, "strokes": self.strokes, "log": log}

    def play(self, stakes: Stakes) -> None:
        """One stroke, with any penalty."""
        if self.strokes >= MOST_STROKES:
            raise GolfcardsError(
                f"{self.now.golfer.name} is still at {self.now.at} on hole {self.now.hole.number} "
                f"after {MOST_STROKES} strokes. Do the map and charts give a way to the cup?"
            )
        if self.feet is None:
            self._swing()
        else:
            self._putt(self.feet, stakes)
        if self.feet == 0:
            putts = sum(stroke.call is None for stroke in self.log)
            self.score = Score(self.strokes, putts, self._fairway)
            self._round.last = self.strokes - self.now.hole.par

    def _swing(self) -> None:
        now, points, notes = self.now, self._round.points, []
        if now.lie is lies.TRAP and points[SAND] and self._player.spend_sand_point(now):  # LIE-15
            points[SAND] -= 1
            now = replace(now, sand_point=True, lie_rolls=False)
            notes.append("Sand point")
        if now.takes_lie_rolls and (stance := take_stance(now, now.lie, self._dice)):
            now = replace(now, stance=stance)
            notes.append(stance.label + f", {in_words(stance.position)}" * any(stance.position))
        call = self._player.call(now)
        outcome = play_stroke(now, call, self._dice)
        if call.point and now.tee_point:
            points[now.tee_point] -= 1

        fresh = replace(now, stance=None, lie_rolls=True, sand_point=False, tee_point=None)
        self.now = after = replace(fresh, at=outcome.end, strokes=now.strokes + 1)
        self.feet = outcome.feet
        if not now.strokes and now.hole.par > 3:
            self._fairway = after.lie in (lies.FAIRWAY, lies.GREEN)
        ending = f"{after.lie.name} at {after.at}"
        if self.feet is not None:
            ending = f"{self.feet} ft" if self.feet else "holed"
        elif after.lie is lies.OUT:  # PEN-2
            self.now = replace(fresh, strokes=now.strokes + 2)
            ending += ", one stroke"
        elif after.lie is lies.WATER:
            ending += f", one stroke, then from {self._drop(fresh, outcome.end)}"
        said = f"{now.yards} yards from {now.lie.name}, {call_in_words(call)}"
        words = f"{said} ({'; '.join(notes + outcome.notes)}): {ending}".replace(" ()", "")
        self.log.append(Stroke(now.strokes + 1, now.at, outcome.end, now.lie, call, words))

    def _drop(self, before: Situation, splash: Point) -> str:
        """PEN-1."""
        places = {"entry": entry_point(before.hole, before.at, splash), "previous": before.at}
        if before.hole.drop:
            places["drop"] = before.hole.drop
        at = places[self._player.drop(before, places)]
        self.now = replace(before, at=at, strokes=before.strokes + 2, lie_rolls=False)
        self.feet = feet_at(self.now, at)
        return str(at)

    def _putt(self, feet: int, stakes: Stakes) -> None:
        now = self.now
        counts = is_clutch(len(stakes.later), now.strokes, stakes.enough)
        clutch = now.golfer.clutch * counts
        last_chance = not stakes.later if stakes.opponent is None else bool(stakes.opponent.score)
        must_hole = last_chance and stakes.enough == now.strokes + 1
        go = feet < SHORTEST_CHOICE or self._player.goes_for_it(now, feet, clutch, must_hole)
        result = now.golfer.columns["P"][roll := self._dice("the putt")]
        self.feet = band_for(now.charts, feet, clutch).leaves[go][result]
        self.now = replace(now, strokes=now.strokes + 1)
        said = f"{feet} ft putt, {'GO' if go else 'SAFE'}" + f", Clutch {clutch:+}" * bool(clutch)
        words = f"{said} ({roll} is P {result}): {f'{self.feet} ft' if self.feet else 'holed'}"
        self.log.append(Stroke(self.strokes, now.at, now.at, lies.GREEN, None, words, go))
