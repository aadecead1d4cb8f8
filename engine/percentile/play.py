"""The shot-by-shot player."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from engine.percentile import rules
from engine.percentile.golfer import Golfer, Strategy
from engine.percentile.hole import Hole
from engine.percentile.positions import HOLED, Band, Position


class OutOfThrowsError(Exception):
    """The given throws ended before the hole did."""


@dataclass(frozen=True, slots=True)
class Step:
    """One turn as it was played. `throw` is None where the rules need no dice."""

    position: Position
    throw: int | None
    band: Band


def seeded_dice(seed: int) -> Iterator[int]:
    """Endless throws. `random()` is the one stream that Python keeps the same in every version."""
    generator = random.Random(seed)
    while True:
        yield int(generator.random() * 100)


def play_hole(
    golfer: Golfer, hole: Hole, dice: Iterator[int], strategy: Strategy = Strategy.STANDARD
) -> list[Step]:
    """Play from the tee to the cup, with `strategy` on every approach."""
    steps = []
    position = rules.tee(hole)
    while position != HOLED:
        turn = rules.turn(golfer, position, strategy, hole.difficulty)
        throw = next(dice, None) if turn.thrown else None
        if turn.thrown and throw is None:
            raise OutOfThrowsError
        band = turn.bands[0] if throw is None else turn.band(throw)
        steps.append(Step(position, throw, band))
        position = band.outcome.then
    return steps


def score(steps: list[Step]) -> int:
    return sum(step.band.outcome.strokes for step in steps)
