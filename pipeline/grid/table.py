"""The grid game at the table: the user makes the calls, and the program does the geometry."""

import re
import textwrap
from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from engine.competition.terms import Stakes
from engine.grid import lies
from engine.grid.automatic import AutomaticPlayer
from engine.grid.ball import Ball, Round
from engine.grid.calls import IllegalCallError, declare
from engine.grid.dice import PIN_ROLL, Dice
from engine.grid.geometry import Point
from engine.grid.situation import SAND, Call, Situation
from engine.grid.strokes import in_words
from engine.grid.wording import call_in_words, notes_on, parse_call
from pipeline.contest.table import AskAgainError, Table
from pipeline.grid.sketch import KEY, sketch
from pipeline.playing import score_called

T = TypeVar("T")

_KEYS = f"""Enter: the call in brackets; h: play out the hole; r: play out the round
a full shot is a club: 7I; an approach is pin, or a target: aim 5L to 395
add aim 10L, work 10R, kd, point, around, safe, aggressive; or pitch 15
{KEY}"""


def asked_dice(table: Table, place: str, otherwise: Dice) -> Dice:
    def dice(purpose: str) -> int:
        pattern, how = (
            ("[1-6]", "one die, 1 to 6")
            if purpose == PIN_ROLL
            else ("[1-6]{2}", "two dice, 11 to 66")
        )

        def understand(answer: str) -> int | None:
            if answer and not re.fullmatch(pattern, answer):
                raise AskAgainError(f"  Type {how}, or press Enter for ours.")
            return int(answer.ljust(2, "1")) if answer else None

        return table.ask(
            f"{place}/{purpose}", f"  roll for {purpose}", understand, _KEYS
        ) or otherwise(purpose)

    return dice


class TableBall(Ball):
    """It is its own player. Once told to play out, it asks nothing more."""

    def __init__(
        self, tee: Situation, round_: Round, dice: Dice, table: Table, place: str, own_dice: bool
    ) -> None:
        asked = asked_dice(table, place, dice) if own_dice else dice
        super().__init__(
            tee, round_, self, lambda purpose: (asked if self._by_hand else dice)(purpose)
        )
        self._table, self._place, self._adviser = table, place, AutomaticPlayer()
        self._by_hand = not round_.left_to_the_program

    def play(self, stakes: Stakes) -> None:
        now = self.now
        if not self.strokes:
            heading = f"{now.golfer.name}, hole {now.hole.number}. {notes_on(now.hole)}."
            self._table.say(["", heading, f"  Wind: {now.wind}."])
        if self._by_hand and self.feet is None:
            self._table.say(sketch(now))
        super().play(stakes)
        stroke = self.log[-1]
        self._table.say(
            textwrap.wrap(f"{stroke.number:>3} {stroke.words}", 79, subsequent_indent=" " * 4)
        )
        if self.score:
            self._table.say([f"  = {self.strokes}, {score_called(self.strokes, now.hole.par)}"])

    def _ask(self, what: str, advice: T, shown: str, understand: Callable[[str], T]) -> T:
        if not self._by_hand:
            return advice

        def meaning(answer: str) -> tuple[str, T]:
            return answer, advice if answer in ("", "h", "r") else understand(answer)

        question, prompt = f"{self._place}/{self.strokes}/{what}", f"  {what} [{shown}]"
        answer, choice = self._table.ask(question, prompt, meaning, _KEYS)
        self._by_hand = answer not in ("h", "r")
        self._round.left_to_the_program = answer == "r"
        return choice

    def _choose(self, what: str, advice: str, choices: tuple[str, ...]) -> str:
        def understand(answer: str) -> str:
            if len(fitting := [choice for choice in choices if choice.startswith(answer)]) != 1:
                raise AskAgainError(f"  Type {' or '.join(choices)}.")
            return fitting[0]

        return self._ask(what, advice, advice, understand)

    def spend_sand_point(self, now: Situation) -> bool:
        what = f"spend a Sand point, of {self._round.points[SAND]}"
        return self._choose(what, "yes", ("yes", "no")) == "yes"

    def goes_for_it(self, now: Situation, feet: int, clutch: int, must_hole: bool) -> bool:
        advice = "go" if self._adviser.goes_for_it(now, feet, clutch, must_hole) else "safe"
        what = f"{now.golfer.name}, {feet} ft" + f", Clutch {clutch:+}" * bool(clutch)
        return self._choose(f"{what}: safe or go", advice, ("safe", "go")) == "go"

    def drop(self, now: Situation, places: Mapping[str, Point]) -> str:
        listed = ", ".join(f"{name} ({at})" for name, at in places.items())
        return self._choose(
            f"water; play on from {listed}", self._adviser.drop(now, places), (*places,)
        )

    def call(self, now: Situation) -> Call:
        def understand(answer: str) -> Call:
            try:
                declare(now, call := parse_call(answer, (*now.charts.clubs,)))
            except IllegalCallError as error:
                raise AskAgainError(f"  {error}") from None
            except ValueError as error:
                raise AskAgainError(f"  {error}. ? lists the words.") from None
            return call

        if self._by_hand:
            self._table.say(_facts(now))
        advice = self._adviser.call(now)
        return self._ask("call", advice, call_in_words(advice), understand)


def _facts(now: Situation) -> Iterator[str]:
    facts = [
        f"{now.golfer.name} at {now.at} has {now.yards} from {now.lie.name} to the pin at {now.pin}"
    ]
    if now.short_sided:
        facts.append("short-sided")
    if now.stance:
        granted = ", AGGRESSIVE is open" * (now.in_the_trees and now.stance.aggressive)
        facts.append(
            f"the lie is {now.stance.label}"
            + f", {in_words(now.stance.position)}" * any(now.stance.position)
            + granted
        )
    if now.trees_ahead:
        facts.append(f"{now.trees_ahead} yards of trees ahead")
    if now.tee_point and now.lie is lies.TEE:
        facts.append(f"a {now.tee_point.replace('_', ' ').title()} point can be spent")
    yield from textwrap.wrap(
        "; ".join(facts) + ".", 79, initial_indent="  ", subsequent_indent="  "
    )
    if now.full_shot:
        carries = {
            name: now.charts.clubs[name].average(now.golfer).carry for name in now.golfer.bag
        }
        near = sorted(carries, key=lambda name: abs(carries[name] - now.yards))[:5]
        yield "  Average carry: " + ", ".join(
            f"{name} {carries[name]}" for name in carries if name in near
        )
