"""Stroke play, with a cut and a sudden-death playoff."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from engine.competition.handicaps import GROSS, Handicaps
from engine.competition.sides import Played, SideOnHole, balls_of, card_of
from engine.competition.stableford import points_of, worst_score_for
from engine.competition.terms import Game, PlaysRounds, Side, Stakes, Status, Teamwork, Tee

CUT_AFTER = 2
"""Rounds, unless an event has its own rule."""


class Place(NamedTuple):
    """A side's place on a leaderboard, `shared` by that many sides.

    One that has no `number` has a `status`, which says why.
    """

    side: Side
    number: int | None
    shared: int = 1
    status: Status | None = None

    def __str__(self) -> str:
        if self.number is None:
            return str(self.status)
        return f"{'T' * (self.shared > 1)}{self.number}"


def places(scores: Mapping[Side, float]) -> list[Place]:
    """Rank sides by score, lowest first. Equal scores share a place, and keep their order."""
    ranked, times = sorted(scores, key=scores.__getitem__), Counter(scores.values())
    first: dict[float, int] = {}
    for number, side in enumerate(ranked, 1):
        first.setdefault(scores[side], number)
    return [Place(side, first[scores[side]], times[scores[side]]) for side in ranked]


def playoff_holes(last_round: Sequence[Tee]) -> Iterator[Tee]:
    """Yield a playoff's holes without end: the last hole again, and then from the first."""
    for number in count():
        tee = last_round[(number - 1) % len(last_round)]
        yield tee._replace(occasion=f"playoff hole {number + 1}", extra=True)


class StrokePlay:
    """A stroke-play event.

    `start` is each side's score to par so far. `cut` keeps that many, and ties, after `cut_after`
    rounds. In `stableford`, points decide everything, and a stroke of a start is worth one.

    A side in `given` plays no holes short of a playoff. Its score to par for a round is added as
    that round ends, and without one it withdraws. `playoff_winner` wins any tie that it is in.
    One that is among the `stopped` leaves with that status when its rounds end, even if it has all.

    With `handicaps`, the `standing` is net, and so are the cut and a playoff. `to_par` and `given`
    are always gross.
    """

    def __init__(
        self,
        game: Game,
        start: Mapping[Side, int],
        rounds: Sequence[Sequence[Tee]],
        teamwork: Teamwork = Teamwork.FOUR_BALL,
        cut: int | None = None,
        given: Mapping[Side, Mapping[int, int]] | None = None,
        playoff_winner: Side | None = None,
        stopped: Mapping[Side, Status] | None = None,
        *,
        cut_after: int = CUT_AFTER,
        stableford: bool = False,
        handicaps: Handicaps = GROSS,
    ) -> None:
        self._game, self._rounds, self._teamwork = game, rounds, teamwork
        self.cut, self.cut_after = cut if cut_after < len(rounds) else None, cut_after
        self.stableford, self.handicaps = stableford, handicaps
        self.to_par = dict.fromkeys(start, 0) if stableford else dict(start)
        self.standing = dict(start)
        """What ranks the sides, lowest first: the score to par, or the points with a minus."""
        self.cards: dict[Side, list[Played]] = {side: [] for side in start}
        self.playoff: list[dict[Side, Played]] = []
        self.given, self._playoff_winner = given or {}, playoff_winner
        self.stopped = stopped or {}
        self.posted: dict[Side, dict[int, int]] = {side: {} for side in self.given}
        """As much of `given` as has been added."""
        self.cut_line: tuple[int, int] | None = None
        """Once the cut has fallen: the worst `standing` that made it, and how many sides did."""
        self._in = list(start)
        self._out: dict[Side, Status] = {}
        self._winner: Side | None = None

    def play(self, when_cut: Callable[[], None] = lambda: None) -> Iterator[Tee]:
        """Play the event, and yield each hole once everyone has played it.

        If the game plays a whole round at once, its holes are all yielded when it is over.
        `when_cut` is called as the cut falls, before anyone plays on.
        """
        later = [tee for tees in self._rounds for tee in tees]
        for number, tees in enumerate(self._rounds):
            self._leave(
                {s: why for s, why in self.stopped.items() if self._lacks(s, tees[0].round)}
            )
            if number == self.cut_after and self.cut:
                self._make_the_cut(self.cut)
                when_cut()
            self._leave({side: Status.WD for side in self._in if self._lacks(side, tees[0].round)})
            playing = [side for side in self._in if side not in self.given]
            order = sorted(playing, key=lambda side: -self.standing[side])  # leaders go last
            if self._play_at_once(order, tees):
                later = later[len(tees) :]
                yield from tees
                continue
            for tee in tees:
                later = later[1:]
                standing = {side: self.standing[side] for side in order}
                for side in order:
                    self.cards[side].append(self._hole(side, tee, later, standing))
                self.standing |= standing
                self._add_to_par(order)
                if tee is tees[-1]:
                    self._post(tee.round)
                yield tee

        self._leave(self.stopped)
        tied = [place.side for place in self.leaderboard() if place.number == 1]
        if self._playoff_winner in tied:
            self._winner = self._playoff_winner
            return
        for tee in playoff_holes(self._rounds[-1]):
            if len(tied) <= 1:
                return
            standing = dict.fromkeys(tied, 0)
            self.playoff.append({side: self._hole(side, tee, (), standing) for side in tied})
            tied = [side for side in tied if standing[side] == min(standing.values())]
            self._winner = tied[0] if len(tied) == 1 else None
            yield tee

    def cost(self, hole: Played) -> int:
        """Return what a hole adds to a side's `standing`."""
        return -points_of(hole) if self.stableford else hole.net - hole.par

    def cost_of_given(self, side: Side, round_: int) -> int:
        """Return what a round that is `given` adds to a side's `standing`."""
        return self.given[side][round_] - self.handicaps.in_a_round(side)

    def _play_at_once(self, sides: Sequence[Side], tees: Sequence[Tee]) -> bool:
        """Have the game play everyone's whole round, and say whether it could."""
        if not isinstance(self._game, PlaysRounds):
            return False
        owners = {side: balls_of(side, self._teamwork, tees[0].round) for side in sides}
        balls = [ball for side in sides for ball in owners[side]]
        if (played := self._game.whole_round(balls, tees)) is None:
            return False
        scores = dict(zip(balls, played, strict=True))
        for side in sides:
            own = {ball: scores[ball] for ball in owners[side]}
            self.cards[side] += (card := card_of(own, self._teamwork, tees, self.handicaps))
            self.to_par[side] += (to_par := sum([hole.strokes - hole.par for hole in card]))
            is_plain = not (self.stableford or self.handicaps)
            self.standing[side] += to_par if is_plain else sum(map(self.cost, card))
        self._post(tees[0].round)
        return True

    def _add_to_par(self, sides: Sequence[Side]) -> None:
        for side in sides:
            hole = self.cards[side][-1]
            self.to_par[side] += hole.strokes - hole.par

    def _make_the_cut(self, size: int) -> None:
        self._leave({p.side: Status.CUT for p in self.leaderboard() if (p.number or 0) > size})
        self._in.sort(key=self.standing.__getitem__)
        self.cut_line = max((self.standing[side] for side in self._in), default=0), len(self._in)

    def _lacks(self, side: Side, round_: int) -> bool:
        return side in self.given and round_ not in self.given[side]

    def _leave(self, sides: Mapping[Side, Status]) -> None:
        self._out |= {side: sides[side] for side in self._in if side in sides}
        self._in = [side for side in self._in if side not in self._out]

    def _post(self, round_: int) -> None:
        for side in self.given.keys() & {*self._in}:
            self.posted[side][round_] = self.given[side][round_]
            self.to_par[side] += self.given[side][round_]
            self.standing[side] += self.cost_of_given(side, round_)

    def _hole(
        self, side: Side, tee: Tee, later: Sequence[Tee], standing: dict[Side, int]
    ) -> Played:
        """Play a side's hole, and bring the `standing` of those who play it up to date."""
        hole = SideOnHole(self._game, side, self._teamwork, tee, self.handicaps)
        own = standing.pop(side)
        rival = min(standing.values(), default=None)
        while in_play := hole.in_play:
            ball = in_play[0]
            if rival is None:
                enough = None
            elif not self.stableford:
                enough = hole.share(ball, hole.par + rival - own)
            else:
                worst = worst_score_for(own - rival, tee.par) if hole.par == tee.par else None
                enough = None if worst is None else hole.share(ball, worst)
            ball.play(Stakes(later, enough, self.to_par[side] if self.stableford else own))
        played = hole.played()
        standing[side] = own + self.cost(played)
        return played

    def leaderboard(self) -> list[Place]:
        """Return every side's place as things stand. Those who lose a playoff share second."""
        scores = {side: self.standing[side] - (side == self._winner) for side in self._in}
        out = [Place(side, None, 1, status) for side, status in self._out.items()]
        return [*places(scores), *sorted(out, key=self._order_without_a_place)]

    def _order_without_a_place(self, place: Place) -> tuple[int, int, int, Side]:
        """Order by status and then by score, with a later cut above an earlier one."""
        side = place.side
        rounds = len({hole.tee.round for hole in self.cards[side]} | {*self.posted.get(side, ())})
        lasted = rounds if place.status is Status.CUT else 0
        return [*Status].index(self._out[side]), -lasted, self.standing[side], side
