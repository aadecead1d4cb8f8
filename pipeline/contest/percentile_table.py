"""*Made the Cut!* at the table: the user's golfers are played a throw at a time."""

import re
import textwrap
from collections.abc import Iterator

from engine.competition.terms import Ball, Score, Side, Stakes, Tee, name_of
from engine.percentile.caddie import Advice, average_strokes, best, chance_of_score
from engine.percentile.golfer import Strategy
from engine.percentile.positions import Approach, is_stroke
from engine.percentile.wording import STRATEGY_NAMES, describe, throws
from pipeline.contest.boards import to_par
from pipeline.contest.percentile import AutomaticBall, Course
from pipeline.contest.plan import Fixture
from pipeline.contest.saves import Saved
from pipeline.contest.table import AskAgainError, Table
from pipeline.playing import score_called

_KEYS = """Enter: the program throws; 00 to 99: your own dice; =4: the hole's score
h: play out the hole; r: play out the round
at an approach, p Pin Hunt, s Safe Play, n neither
need -8, at an approach: the chance of finishing on that or better"""
_STRATEGIES = {"n": Strategy.STANDARD, "p": Strategy.PIN_HUNT, "s": Strategy.SAFE_PLAY}
_MOST_STROKES = 30
_WIDTH = 79


class TableCourse(Course):
    def __init__(self, saved: Saved, fixture: Fixture, table: Table | None) -> None:
        super().__init__(saved, fixture)
        self._table = table
        self.left_to_the_program: set[tuple[frozenset[str], int, str]] = set()

    def tee_up(self, golfers: Side, tee: Tee) -> Ball:
        if self._table and {*golfers} & {*self.plan.mine}:
            return _TableBall(self, golfers, tee, self._table)
        return super().tee_up(golfers, tee)


class _TableBall(AutomaticBall):
    def __init__(self, course: TableCourse, golfers: Side, tee: Tee, table: Table) -> None:
        super().__init__(course, golfers, tee)
        self._table, self._left = table, course.left_to_the_program
        self._round = frozenset(golfers), tee.round, tee.occasion
        self._by_hand = self._round not in self._left

    def play(self, stakes: Stakes) -> None:
        self._table.say(["", *self._heading(stakes)])
        while self.score is None:
            self._turn(stakes)
            if self.ball.holed:
                self.hole_out()
        self._table.say([f"  = {self.strokes}, {score_called(self.strokes, self.tee.par)}"])

    def _heading(self, stakes: Stakes) -> Iterator[str]:
        tee, hole = self.tee, self.course.hole(self.tee)
        kind = f"{hole.kind} " if hole.kind else ""
        yield (
            f"{name_of(self.golfers)}, {'extra ' * tee.extra}hole {tee.hole} of R{tee.round}: "
            f"{kind}par {hole.par}, {self.course.yards[tee.hole - 1]} yards, {hole.difficulty:+}"
        )
        if stakes.opponent and stakes.opponent.score:
            yield f"  {name_of(stakes.opponent.side)} has made {stakes.opponent.score}."

    def _turn(self, stakes: Stakes) -> None:
        ball, strategy = self.ball, self.strategy(stakes)
        throw, golfer = None, self.golfers[ball.partner]
        asking = self._by_hand and golfer in self.course.plan.mine and ball.turn(strategy).thrown
        if asking and isinstance(ball.position, Approach):
            self._table.say([self._caddie(stakes)])
        while asking:
            self._table.say(self._ranges(strategy))
            question = f"{self.place}/{golfer}/{len(ball.steps)}"
            answer = self._table.ask(question, "  throw", lambda a: self._check(a, stakes), _KEYS)
            if answer.startswith("="):
                self.score = Score(int(answer[1:]))
                return
            strategy, asking = _STRATEGIES.get(answer, strategy), answer in _STRATEGIES
            throw = int(answer) if answer.isdecimal() else None
            self._by_hand = answer not in ("h", "r")
            if answer == "r":
                self._left.add(self._round)

        who = f"{golfer}, " if len(self.golfers) > 1 and is_stroke(ball.position) else ""
        step = ball.play(self.dice if throw is None else iter([throw]), strategy)
        thrown = "" if step.throw is None else f"{step.throw:02}, "
        stroke = str(ball.strokes) if step.band.outcome.strokes else ""
        shot = describe(step.position, strategy)
        self._table.say([f"{stroke:>3} {who}{shot}: {thrown}{step.band.outcome.result}"])

    def _ranges(self, strategy: Strategy) -> list[str]:
        bands = (
            f"{throws(b.low, b.high)} {b.outcome.result}" for b in self.ball.turn(strategy).bands
        )
        unbroken = " | ".join(band.replace(" ", "\xa0") for band in bands)
        text = f"{describe(self.ball.position, strategy)}: {unbroken}"
        lines = textwrap.wrap(
            text, _WIDTH, initial_indent="    ", subsequent_indent="      ", break_on_hyphens=False
        )
        return [line.replace("\xa0", " ") for line in lines]

    def _caddie(self, stakes: Stakes) -> str:
        if chances := self.match_advice(stakes):
            return _advice("Chance to win", chances)
        to_come = average_strokes(self.leg, self.shot)
        averages = {strategy: self.ball.strokes + more for strategy, more in to_come.items()}
        return _advice("Average score", averages, lowest=True)

    def _check(self, answer: str, stakes: Stakes) -> str:
        approaching = isinstance(self.ball.position, Approach)
        if answer in ("", "h", "r") or re.fullmatch(r"[0-9]{2}", answer):
            return answer
        if score := re.fullmatch(r"= ?([0-9]{1,2})", answer):
            least = self.ball.strokes + is_stroke(self.ball.position) or 1
            if not least <= int(score[1]) <= _MOST_STROKES:
                raise AskAgainError(f"  From here the score is {least} to {_MOST_STROKES}.")
            return f"={score[1]}"
        need = re.fullmatch(r"need ([-+]?[0-9]{1,3}|e)", answer)
        if (answer in _STRATEGIES or need) and not approaching:
            raise AskAgainError("  That is for an approach.")
        if need:
            raise AskAgainError(self._need(int(need[1].replace("e", "0")), stakes))
        if answer in _STRATEGIES:
            return answer
        if re.fullmatch(r"[0-9]", answer):
            raise AskAgainError(f"  Type 0{answer} for a throw, or ={answer} for the hole's score.")
        raise AskAgainError("  Press Enter, or type two digits. ? lists the rest.")

    def _need(self, target: int, stakes: Stakes) -> str:
        plan, tees = self.course.plan, [self.tee, *stakes.later]
        alone = any({*side} == {*self.golfers} for f in plan.fixtures for side in f.sides)
        if plan.format != "stroke" or not alone or self.tee.extra:
            return "  That is for stroke play with one ball a side, before any playoff."
        need = sum(tee.par for tee in tees) + target - stakes.to_par
        legs = [self.course.leg(self.golfers, tee) for tee in tees]
        chances = chance_of_score(legs, self.shot, self.ball.strokes, need)
        return _advice(f"Chance of {to_par(target)} or better", chances)


def _advice(aim: str, advice: Advice, lowest: bool = False) -> str:
    pick, form = best(advice, lowest), ".3f" if lowest else ".2%"
    each = (f"{STRATEGY_NAMES[s]} {v:{form}}{'*' * (s is pick)}" for s, v in advice.items())
    return f"    {aim}: {', '.join(each)}"
