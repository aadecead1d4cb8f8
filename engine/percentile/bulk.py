"""The bulk player: many holes at once, each throw looked up in arrays made from the bands."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.percentile.chart import CUP, Chart
from engine.percentile.positions import Result, is_putt, is_sand_shot
from engine.statistics import Integers, Scores

Dice = Callable[[Integers, Callable[[], NDArray[np.bool_]]], NDArray[np.integer[Any]]]
"""Given the numbers of some balls, and a way to ask which of them need a throw: a throw for each.
What is given for the others does not matter."""

RESULTS = tuple(Result)
RESULT_NUMBERS = {result: number for number, result in enumerate(RESULTS)}

# A ball's four counters share one integer, so that a throw costs one addition and not four.
_FAIRWAY, _SAND_SHOTS, _PUTTS, _STROKES = 0, 1, 16, 40
_BATCH = 50_000
"""Balls. Their arrays stay in the processor's cache."""


def random_dice(generator: np.random.Generator) -> Dice:
    return lambda balls, _: generator.integers(0, 100, len(balls), dtype=np.uint16)


class BulkPlayer:
    """Plays one chart, and keeps count of every throw made from every node."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        widths, gains, results = [], [], []
        for (position, _), turn in zip(chart.nodes, chart.turns, strict=True):
            shot = is_putt(position) << _PUTTS | is_sand_shot(position) << _SAND_SHOTS
            for band in turn.bands:
                outcome = band.outcome
                widths.append(band.width)
                gains.append(shot | outcome.strokes << _STROKES | outcome.fairway << _FAIRWAY)
                results.append(RESULT_NUMBERS[outcome.result])
        # Each of these is indexed by a cell: 100 times the node, plus the throw.
        self._then = np.repeat([then for nodes in chart.successors for then in nodes], widths)
        self._gain = np.repeat(gains, widths)
        self._result = np.repeat(results, widths)
        self._throws = np.zeros(len(self._then), dtype=np.intp)
        self._thrown = np.array([turn.thrown for turn in chart.turns])

    def play(self, holes: Integers, dice: Dice) -> Scores:
        """Play one ball on each of `holes`, which are indexes into the chart's holes."""
        chart = self.chart
        balls = np.arange(len(holes))
        counters = np.zeros(len(holes), dtype=np.intp)
        for start in range(0, len(holes), _BATCH):
            self._play(balls[start : start + _BATCH], holes[start : start + _BATCH], dice, counters)

        def counter(low: int, high: int) -> Integers:
            return (counters & (1 << high) - 1) >> low

        return Scores(
            par=np.array([hole.par for hole in chart.holes])[holes],
            strokes=counters >> _STROKES,
            putts=counter(_PUTTS, _STROKES),
            sand_shots=counter(_SAND_SHOTS, _PUTTS),
            fairway=counter(_FAIRWAY, _SAND_SHOTS),
            weight=np.ones(len(holes)),
        )

    def _play(self, balls: Integers, holes: Integers, dice: Dice, counters: Integers) -> None:
        """A ball in the cup stays there at no cost, so balls are let go only when many are."""
        chart = self.chart
        cells = 100 * chart.tees[holes]
        offsets = chart.levels[holes] * len(chart.nodes)
        first_cells = 100 * chart.on_hole.ravel()
        own = np.zeros(len(balls), dtype=np.intp)

        def need_a_throw() -> NDArray[np.bool_]:
            return np.asarray(self._thrown[cells // 100])

        while len(balls):
            cells += dice(balls, need_a_throw)
            np.add.at(self._throws, cells, 1)
            own += self._gain.take(cells)
            cells = first_cells.take(offsets + self._then.take(cells))
            if np.count_nonzero(cells) < 0.6 * len(cells):
                counters[balls] = own
                in_play = np.flatnonzero(cells != 100 * CUP)
                balls, cells, offsets, own = (a.take(in_play) for a in (balls, cells, offsets, own))

    def practise(self, node: int, turns: int, dice: Dice) -> None:
        """Take single turns from one node, to be counted with those of play."""
        throws = dice(np.arange(turns), lambda: np.full(turns, self._thrown[node]))
        self._throws[100 * node : 100 * (node + 1)] += np.bincount(throws, minlength=100)

    def results_seen(self) -> Integers:
        """`[node, result]`: how often each of `RESULTS` has come up so far."""
        return self._by_result(self._throws)

    def results_of_every_throw(self) -> Integers:
        """`[node, result]`: how many of the hundred throws give each of `RESULTS`."""
        return self._by_result(np.ones_like(self._throws))

    def _by_result(self, counts: Integers) -> Integers:
        bins = np.arange(len(counts)) // 100 * len(RESULTS) + self._result
        totals = np.bincount(bins, counts, len(self.chart.nodes) * len(RESULTS))
        return totals.astype(np.intp).reshape(-1, len(RESULTS))
