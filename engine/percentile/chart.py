"""Every turn that a golfer can meet on some holes, numbered for the solver and the bulk player."""

from collections.abc import Iterable

import numpy as np

from engine.percentile import rules
from engine.percentile.golfer import Golfer, Strategy
from engine.percentile.hole import Hole
from engine.percentile.positions import HOLED, Position, Turn, is_first_putt

CUP = 0
"""The node at which every hole ends."""


class Chart:
    """A graph whose nodes are positions, and whose edges are the bands of their turns.

    Difficulty touches only the first putt, so all holes share the rest. Edges lead to nodes of
    difficulty 0, and `on_hole[level, node]` is that node at the difficulty `difficulties[level]`.
    `also` adds positions that play from these tees might never reach.
    """

    def __init__(
        self,
        golfer: Golfer,
        holes: Iterable[Hole],
        strategy: Strategy = Strategy.STANDARD,
        also: Iterable[Position] = (),
    ) -> None:
        self.golfer = golfer
        self.strategy = strategy
        self.nodes: list[tuple[Position, int]] = []
        self.turns: list[Turn] = []
        self.successors: list[list[int]] = []
        self._numbers: dict[tuple[Position, int], int] = {}

        self.holes = list(holes)
        self._add(HOLED)
        self.tees = np.array([self._add(rules.tee(hole)) for hole in self.holes], dtype=np.intp)
        for position in also:
            self._add(position)
        self.difficulties, self.levels = np.unique(
            np.array([hole.difficulty for hole in self.holes], dtype=np.intp), return_inverse=True
        )
        rated = {
            node: [self._add(position, difficulty) for difficulty in self.difficulties.tolist()]
            for node, (position, _) in enumerate(list(self.nodes))
            if is_first_putt(position)
        }
        self.on_hole = np.tile(np.arange(len(self.nodes)), (len(self.difficulties), 1))
        for node, variants in rated.items():
            self.on_hole[:, node] = variants

    def _add(self, position: Position, difficulty: int = 0) -> int:
        key = position, difficulty if is_first_putt(position) else 0
        node = self._numbers.setdefault(key, len(self.nodes))
        if node == len(self.nodes):
            turn = rules.turn(self.golfer, position, self.strategy, key[1])
            self.nodes.append(key)
            self.turns.append(turn)
            self.successors.append([])
            self.successors[node] = [self._add(b.outcome.then, key[1]) for b in turn.bands]
        return node
