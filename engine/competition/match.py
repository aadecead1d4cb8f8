"""Match play, and a knock-out bracket of matches."""

from collections.abc import Iterator, Sequence
from itertools import count

from engine.competition.sides import Played, SideOnHole
from engine.competition.stroke import Place, places
from engine.competition.terms import Game, Opponent, Side, Stakes, Teamwork, Tee

_STAGES = {2: "Final", 4: "Semi-final", 8: "Quarter-final"}


class Match:
    def __init__(
        self,
        game: Game,
        sides: tuple[Side, Side],
        tees: Sequence[Tee],
        teamwork: Teamwork = Teamwork.FOUR_BALL,
        stage: str = "",
    ) -> None:
        self._game, self._teamwork = game, teamwork
        self._tees = [tee._replace(occasion=stage) for tee in tees]
        self.sides, self.stage = sides, stage
        self.holes: list[tuple[Played, Played]] = []
        self.up = 0
        """The first side's lead."""

    @property
    def to_play(self) -> int:
        return max(len(self._tees) - len(self.holes), 0)

    @property
    def winner(self) -> Side | None:
        return self.sides[self.up < 0] if abs(self.up) > self.to_play else None

    @property
    def margin(self) -> str:
        """As golfers say it: `3&2`, `1 up`, `20 holes`."""
        if not self.up:
            return "all square"
        if len(self.holes) > len(self._tees):
            return f"{len(self.holes)} holes"
        return (
            f"{abs(self.up)}&{self.to_play}"
            if self.winner and self.to_play
            else f"{abs(self.up)} up"
        )

    def play(self) -> Iterator[Tee]:
        """Yields each hole once it is played. Extra holes start again from the first."""
        honour = 0
        for number in count():
            if self.winner:
                return
            tee = self._tees[number % len(self._tees)]
            if number >= len(self._tees):
                tee = tee._replace(occasion=f"{self.stage} hole {number + 1}".strip(), extra=True)
            first, second = self._hole(tee, self._tees[number + 1 :], honour)
            self.holes.append((first, second))
            if first.strokes != second.strokes:
                honour = int(second.strokes < first.strokes)
                self.up += -1 if honour else 1
            yield tee

    def _hole(self, tee: Tee, later: Sequence[Tee], honour: int) -> tuple[Played, Played]:
        holes = [SideOnHole(self._game, side, self._teamwork, tee) for side in self.sides]
        while waiting := [(n, ball) for n in (honour, 1 - honour) for ball in holes[n].in_play]:
            n, ball = max(waiting, key=lambda pair: pair[1].away)
            theirs, opponent = holes[1 - n], None
            if len(theirs.balls) == 1:
                score = None if theirs.in_play else theirs.least
                opponent = Opponent(self.sides[1 - n], -self.up if n else self.up, score)
            ball.play(Stakes(later, holes[n].share(ball, theirs.least), opponent=opponent))
        return holes[0].played(), holes[1].played()


def draw(seeds: Sequence[Side]) -> list[Side | None]:
    """Neighbours meet, and the best seeds meet last. None is a bye."""
    order = [0]
    while len(order) < len(seeds):
        order = [n for seed in order for n in (seed, 2 * len(order) - 1 - seed)]
    return [seeds[n] if n < len(seeds) else None for n in order]


class Bracket:
    """The final is played on the last of `rounds`, and earlier stages on those before it."""

    def __init__(
        self,
        game: Game,
        seeds: Sequence[Side],
        rounds: Sequence[Sequence[Tee]],
        teamwork: Teamwork = Teamwork.FOUR_BALL,
    ) -> None:
        self._game, self._seeds, self._rounds, self._teamwork = game, seeds, rounds, teamwork
        self.matches: list[Match] = []
        self._wins = dict.fromkeys(seeds, 0)

    def play(self) -> Iterator[Tee]:
        """Yields each hole of the latest match."""
        left = draw(self._seeds)
        while len(left) > 1:
            stage = _STAGES.get(len(left), f"Last {len(left)}") if len(self._seeds) > 2 else ""
            tees = self._rounds[max(len(self._rounds) + 1 - len(left).bit_length(), 0)]
            pairs, left = zip(left[::2], left[1::2], strict=True), []
            for one, other in pairs:
                winner = one or other
                if one and other:
                    self.matches.append(
                        Match(self._game, (one, other), tees, self._teamwork, stage)
                    )
                    yield from self.matches[-1].play()
                    winner = self.matches[-1].winner
                left.append(winner)
            self._wins |= {side: self._wins[side] + 1 for side in left if side}

    def leaderboard(self) -> list[Place]:
        """Those who lose at one stage share a place."""
        return places({side: -wins for side, wins in self._wins.items()})
