"""The shot-by-shot player."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from hashlib import blake2b

from engine.percentile import rules
from engine.percentile.golfer import Golfer, Strategy
from engine.percentile.hole import Hole
from engine.percentile.positions import Band, Holed, Position, Turn, is_first_putt, is_stroke

_THROW_OF_BYTE, _SKIPPED = bytes(value % 100 for value in range(256)), bytes(range(200, 256))


class OutOfThrowsError(Exception):
    """The given throws ended before the hole did."""


@dataclass(frozen=True, slots=True)
class Step:
    """One turn as it was played. `throw` is None where the rules need no dice."""

    position: Position
    throw: int | None
    band: Band


@lru_cache(maxsize=512)
def turns_of(golfer: Golfer) -> Callable[[Position, Strategy, int], Turn]:
    """Return a cached `rules.turn` for one golfer, who meets the same few turns again and again."""
    known = cache(partial(rules.turn, golfer))
    return lambda at, strategy, difficulty: known(at, strategy, difficulty * is_first_putt(at))


def seeded_dice(seed: int | str) -> Iterator[int]:
    """Yield endless throws, from the bytes of a chain of hashes.

    Bytes of 0 to 199 give a throw, modulo 100, and the rest are skipped. A season seeds 400,000
    balls, and `random.Random` takes longer to seed than a hole does to play.
    """
    block = str(seed).encode()
    while True:
        block = blake2b(block).digest()
        yield from block.translate(_THROW_OF_BYTE, _SKIPPED)


class Ball:
    """A hole in progress. Several `partners` hit in turn, each from their own card."""

    def __init__(self, partners: Sequence[Golfer], hole: Hole) -> None:
        self._turns = [turns_of(golfer) for golfer in partners]
        self._difficulty = hole.difficulty
        self.position = rules.tee(hole)
        self.steps: list[Step] = []
        self.strokes = 0
        self.partner = 0
        """The index of the one who hits next."""

    @property
    def holed(self) -> bool:
        """Whether the ball is in the cup."""
        return isinstance(self.position, Holed)

    def turn(self, strategy: Strategy) -> Turn:
        """Return what the next throw can do, under a strategy."""
        return self._turns[self.partner](self.position, strategy, self._difficulty)

    def play(self, dice: Iterator[int], strategy: Strategy) -> Step:
        """Play one turn, which takes a throw from `dice` if it needs one."""
        self.take(step := self.next_step(dice, strategy))
        return step

    def next_step(self, dice: Iterator[int], strategy: Strategy) -> Step:
        """Throw for the next turn and look up its result, without moving the ball."""
        turn = self.turn(strategy)
        throw = next(dice, None) if turn.thrown else None
        if turn.thrown and throw is None:
            raise OutOfThrowsError
        return Step(self.position, throw, turn.bands[0] if throw is None else turn.band(throw))

    def take(self, step: Step) -> None:
        """Move the ball on by a turn whose result is known."""
        self.steps.append(step)
        self.strokes += step.band.outcome.strokes
        self.partner = (self.partner + is_stroke(self.position)) % len(self._turns)
        self.position = step.band.outcome.then


def play_hole(
    golfer: Golfer, hole: Hole, dice: Iterator[int], strategy: Strategy = Strategy.STANDARD
) -> list[Step]:
    """Play from the tee to the cup, with `strategy` on every approach."""
    ball = Ball([golfer], hole)
    while not ball.holed:
        ball.play(dice, strategy)
    return ball.steps


def score(steps: list[Step]) -> int:
    """Return the strokes that some turns add up to."""
    return sum(step.band.outcome.strokes for step in steps)
