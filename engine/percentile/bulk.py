"""The bulk player: many holes at once, each throw looked up in arrays made from the bands."""

from collections.abc import Callable
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.percentile.chart import CUP, Chart
from engine.percentile.positions import Result, is_first_putt, is_putt, is_sand_shot
from engine.statistics import Integers, Scores

Dice = Callable[[Integers, Callable[[], NDArray[np.bool_]]], NDArray[np.integer[Any]]]
"""Given the numbers of some balls, and a way to ask which of them need a throw: a throw for each.
What is given for the others does not matter."""

RESULTS = tuple(Result)
RESULT_NUMBERS = {result: number for number, result in enumerate(RESULTS)}

# All that a throw does is packed in one integer, so that it costs one lookup. From the lowest bit:
# what each of a ball's four counters gains, and then the next node's first cell.
_FAIRWAY, _SAND_SHOTS, _PUTTS, _STROKES, _CELL = 0, 1, 10, 25, 40
_RATED = 1 << 23
"""Taken from the cell of a first putt, whose sign then says that the hole's level must be added."""
_BATCH = 50_000
"""Balls. Their arrays stay in the processor's cache."""


def random_dice(generator: np.random.Generator) -> Dice:
    """Return fair dice for many balls at once."""

    def dice(balls: Integers, _: object) -> NDArray[np.uint16]:
        return _throws(generator, len(balls))

    return dice


def _throws(generator: np.random.Generator, count: int) -> NDArray[np.uint16]:
    """Make a throw of each 16 random bits, which is several times quicker than `integers`.

    Each face has 655 of their values, and the 36 that are left over are thrown again.
    """
    bits = generator.bit_generator.random_raw(count // 4 + 1).astype("<u8", copy=False)
    throws: NDArray[np.uint16] = bits.view("<u2")[:count] // (2**16 // 100)
    if len(again := (throws > 99).nonzero()[0]):
        throws[again] = _throws(generator, len(again))
    return throws


class BulkPlayer:
    """A player of one chart's holes, which keeps count of every throw made from every node."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        effects: list[int] = []
        results: list[int] = []
        edges: list[int] = []
        for position, node in chart.numbers.items():
            shot = is_putt(position) << _PUTTS | is_sand_shot(position) << _SAND_SHOTS
            first = len(effects)
            for (result, after, strokes, fairway), then in chart.edges[node]:
                cell = 100 * then - _RATED * is_first_putt(after)
                effects.append(cell << _CELL | strokes << _STROKES | shot | fairway << _FAIRWAY)
                results.append(RESULT_NUMBERS[result])
            levels = len(chart.difficulties) if is_first_putt(position) else 1
            edges += [*range(first, len(effects))] * levels
        self._widths = np.fromiter(chain.from_iterable(chart.widths), np.intp, len(edges))
        self._ends = self._widths.cumsum()
        nodes = np.arange(len(chart.nodes)).repeat([*map(len, chart.widths)])
        self._bins = nodes * len(RESULTS) + np.array(results)[edges]
        # These two are indexed by a cell: 100 times the node, plus the throw.
        self._effects = np.array(effects)[edges].repeat(self._widths)
        self._throws = np.zeros(len(self._effects), dtype=np.intp)
        self._thrown = np.array(chart.thrown)
        self._pars = np.array([hole.par for hole in chart.holes])

    def play(self, holes: Integers, dice: Dice) -> Scores:
        """Play one ball on each of `holes`, which are indexes into the chart's holes."""
        counters = np.zeros(len(holes), dtype=np.intp)
        for start in range(0, len(holes), _BATCH):
            batch = slice(start, start + _BATCH)
            self._play(start, holes[batch], dice, counters[batch])

        def counter(low: int, high: int) -> Integers:
            found = counters >> low
            found &= (1 << high - low) - 1
            return found

        return Scores(
            par=self._pars.take(holes),
            strokes=counter(_STROKES, _CELL),
            putts=counter(_PUTTS, _STROKES),
            sand_shots=counter(_SAND_SHOTS, _PUTTS),
            fairway=counter(_FAIRWAY, _SAND_SHOTS),
            weight=np.ones(len(holes)),
        )

    def _play(self, first: int, holes: Integers, dice: Dice, counters: Integers) -> None:
        """Play a batch.

        A ball in the cup stays there at no cost, so balls are let go only when many are.
        """
        balls = np.arange(first, first + len(holes))
        cells = (100 * self.chart.tees).take(holes)
        offsets = (100 * self.chart.levels + _RATED).take(holes)
        own = counters

        def need_a_throw() -> NDArray[np.bool_]:
            return np.asarray(self._thrown[cells // 100])

        while len(balls):
            cells += dice(balls, need_a_throw)
            np.add.at(self._throws, cells, 1)
            effects = self._effects.take(cells)
            own += effects
            np.right_shift(effects, _CELL, out=cells)
            effects >>= 63  # all ones before a first putt, and else none
            effects &= offsets
            cells += effects
            if np.count_nonzero(cells) < 0.6 * len(cells):
                if own is not counters:
                    counters[balls - first] = own
                in_play = np.flatnonzero(cells != 100 * CUP)
                balls, cells, offsets, own = (a.take(in_play) for a in (balls, cells, offsets, own))

    def practise(self, node: int, turns: int, dice: Dice) -> None:
        """Take single turns from one node, to be counted with those of play."""
        throws = dice(np.arange(turns), lambda: np.full(turns, self._thrown[node]))
        self._throws[100 * node : 100 * (node + 1)] += np.bincount(throws, minlength=100)

    def results_seen(self) -> Integers:
        """Return `[node, result]`: how often each of `RESULTS` has come up so far."""
        so_far = np.append(0, self._throws.cumsum())
        return self._by_result(so_far[self._ends] - so_far[self._ends - self._widths])

    def results_of_every_throw(self) -> Integers:
        """Return `[node, result]`: how many of the hundred throws give each of `RESULTS`."""
        return self._by_result(self._widths)

    def _by_result(self, by_edge: Integers) -> Integers:
        totals = np.bincount(self._bins, by_edge, len(self.chart.nodes) * len(RESULTS))
        return totals.astype(np.intp).reshape(-1, len(RESULTS))
