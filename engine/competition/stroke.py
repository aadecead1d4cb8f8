"""Stroke play, with a cut and a sudden-death playoff."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from engine.competition.sides import Played, SideOnHole
from engine.competition.terms import Game, Side, Stakes, Teamwork, Tee

CUT_AFTER = 2
"""Rounds."""


class Place(NamedTuple):
    """`shared` by that many sides. A side that missed the cut has the `number` None."""

    side: Side
    number: int | None
    shared: int = 1

    def __str__(self) -> str:
        return "CUT" if self.number is None else f"{'T' * (self.shared > 1)}{self.number}"


def places(scores: Mapping[Side, float]) -> list[Place]:
    """Lowest first. Equal scores share a place, and keep their order."""
    ranked, times = sorted(scores, key=scores.__getitem__), Counter(scores.values())
    first: dict[float, int] = {}
    for number, side in enumerate(ranked, 1):
        first.setdefault(scores[side], number)
    return [Place(side, first[scores[side]], times[scores[side]]) for side in ranked]


def playoff_holes(last_round: Sequence[Tee]) -> Iterator[Tee]:
    """The last hole again, and then from the first."""
    for number in count():
        tee = last_round[(number - 1) % len(last_round)]
        yield tee._replace(occasion=f"playoff hole {number + 1}", extra=True)


class StrokePlay:
    """`start` is each side's score to par so far. `cut` keeps that many, and ties."""

    def __init__(
        self,
        game: Game,
        start: Mapping[Side, int],
        rounds: Sequence[Sequence[Tee]],
        teamwork: Teamwork = Teamwork.FOUR_BALL,
        cut: int | None = None,
    ) -> None:
        self._game, self._rounds, self._teamwork, self._cut = game, rounds, teamwork, cut
        self.to_par = dict(start)
        self.cards: dict[Side, list[Played]] = {side: [] for side in start}
        self.playoff: list[dict[Side, Played]] = []
        self._in = list(start)
        self._winner: Side | None = None

    def play(self) -> Iterator[Tee]:
        """Yields each hole once everyone has played it."""
        later = [tee for tees in self._rounds for tee in tees]
        for number, tees in enumerate(self._rounds):
            if number == CUT_AFTER and self._cut:
                self._in = [p.side for p in self.leaderboard() if (p.number or 0) <= self._cut]
            order = sorted(self._in, key=lambda side: -self.to_par[side])  # the leaders go last
            for tee in tees:
                later = later[1:]
                standing = {side: self.to_par[side] for side in order}
                for side in order:
                    self.cards[side].append(self._hole(side, tee, later, standing))
                self.to_par |= standing
                yield tee

        tied = [place.side for place in self.leaderboard() if place.number == 1]
        for tee in playoff_holes(self._rounds[-1]):
            if len(tied) == 1:
                return
            standing = dict.fromkeys(tied, 0)
            self.playoff.append({side: self._hole(side, tee, (), standing) for side in tied})
            tied = [side for side in tied if standing[side] == min(standing.values())]
            self._winner = tied[0] if len(tied) == 1 else None
            yield tee

    def _hole(
        self, side: Side, tee: Tee, later: Sequence[Tee], standing: dict[Side, int]
    ) -> Played:
        """Also brings `standing`, the scores to par over finished holes, up to date."""
        hole, own = SideOnHole(self._game, side, self._teamwork, tee), standing.pop(side)
        rival = min(standing.values(), default=None)
        while in_play := hole.in_play:
            ball = in_play[0]
            enough = None if rival is None else hole.share(ball, hole.par + rival - own)
            ball.play(Stakes(later, enough, own))
        played = hole.played()
        standing[side] = own + played.strokes - played.par
        return played

    def leaderboard(self) -> list[Place]:
        """Those who lose a playoff share second place."""
        scores = {side: self.to_par[side] - (side == self._winner) for side in self._in}
        out = sorted(self.to_par.keys() - scores.keys(), key=lambda s: (self.to_par[s], s))
        return [*places(scores), *(Place(side, None) for side in out)]
