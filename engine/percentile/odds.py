"""Exact odds, by summing over every band. Nothing is sampled.

A 99 repeats a shot, so a hole has no longest score. Sums run until less than `NEGLIGIBLE` of the
probability is still in play, which is below the rounding error of the floats themselves.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from engine.percentile.chart import CUP, Chart
from engine.percentile.golfer import Golfer, Strategy
from engine.percentile.hole import Hole
from engine.percentile.positions import is_first_putt, is_putt, is_sand_shot
from engine.statistics import MOST_SAND_SHOTS, Floats, Integers, Scores

NEGLIGIBLE = 1e-17


def score_odds(golfer: Golfer, hole: Hole, strategy: Strategy = Strategy.STANDARD) -> Floats:
    """Return the probability of each score on a hole, indexed by strokes."""
    scores = exact_scores(Chart(golfer, [hole], strategy), [1])
    return np.bincount(scores.strokes, scores.weight).astype(float)


def exact_scores(chart: Chart, shares: Sequence[float] | Floats) -> Scores:
    """Return every way that a hole can go, when each of the chart's holes has its share of play."""
    tee_of, arrivals, putting = _solved(chart)
    mixes = np.zeros((len(arrivals), len(putting)))
    np.add.at(mixes, (tee_of, chart.levels), shares)
    weight = arrivals @ np.tensordot(mixes, putting, axes=1)[:, None, None]
    tee, fairway, sand_shots, strokes, putts = ways = np.nonzero(weight)
    pars = np.zeros(len(arrivals), dtype=np.intp)
    pars[tee_of] = [hole.par for hole in chart.holes]
    return Scores(pars[tee], strokes + putts, putts, sand_shots, fairway, weight[ways])


def odds_by_hole(chart: Chart) -> Floats:
    """Return `[hole, strokes]`: `score_odds` for all of a chart's holes at once."""
    tee_of, arrivals, putting = _solved(chart)
    weight = arrivals.sum(axis=(1, 2))[tee_of] @ putting[chart.levels]
    holes, longest, putts = weight.shape
    table = np.zeros((holes, longest + putts - 1))
    for strokes in range(longest):
        table[:, strokes : strokes + putts] += weight[:, strokes]
    return table


def round_odds(odds: Floats, rounds: Integers) -> Floats:
    """Return `[round, strokes]`: the chance of each total, from `[hole, strokes]`.

    `rounds` lists the holes of each. Their odds are convolved, as a product of Fourier transforms
    that are long enough for all but a millionth of a millionth of the totals (Chernoff's bound).
    """
    tilts = np.geomspace(0.02, 20, 12) * 16 / odds.shape[1]
    moments = np.log(odds @ np.exp(np.outer(np.arange(odds.shape[1]), tilts)))
    longest = ((moments[rounds].sum(axis=1).max(axis=0) - np.log(1e-12)) / tilts).min()
    size = 2 ** int(np.log2(max(longest, odds.shape[1])) + 1)
    return np.fft.irfft(np.fft.rfft(odds, size)[rounds].prod(axis=1)).clip(0)


def sample_scores(odds: Floats, luck: Floats) -> Integers:
    """Turn draws from 0 to 1 into scores that have these odds."""
    return odds.cumsum()[:-1].searchsorted(luck)


@lru_cache(maxsize=1)  # a chart is often asked about twice running
def _solved(chart: Chart) -> tuple[Integers, Floats, Floats]:
    """Return each hole's tee, the chances of arriving at the green, and those of putting out.

    They are `[hole]`, `[tee, fairway, sand shots, strokes, green]` and `[level, green, putts]`,
    where a green is the first putt that is faced, or the cup.
    """
    tees, tee_of = np.unique(chart.tees, return_inverse=True)
    (nodes, fairway, sand_shots), chances = _to_the_green(chart, tees.tolist())
    greens, green_of = np.unique(nodes, return_inverse=True)
    shape = len(tees), fairway.max() + 1, MOST_SAND_SHOTS + 1, chances.shape[2], len(greens)
    arrivals = np.zeros(shape)
    arrivals[:, fairway, sand_shots, :, green_of] = chances
    levels = np.arange(len(chart.difficulties))
    return tee_of, arrivals, _putting(chart)[chart.on_hole(levels, greens)]


def _putting(chart: Chart) -> Floats:
    """`[node, n]`: the probability of needing exactly n putts from a node on the green."""
    size = len(chart.nodes)
    levels = np.arange(len(chart.difficulties))
    edges = []
    for position, node in chart.numbers.items():
        if is_putt(position):
            own = levels if is_first_putt(position) else levels[:1]
            successors = chart.on_hole(own, np.array([then for _, then in chart.edges[node]]))
            widths = np.ravel(chart.widths[node : node + len(own)])
            edges.append([(node + own).repeat(successors.shape[1]), successors.ravel(), widths])
    starts, ends, widths = np.concatenate(edges, axis=1)
    odds = widths / 100
    columns: list[Any] = [np.arange(size) == CUP]
    unfinished = 1 - columns[0]
    while unfinished.max() > NEGLIGIBLE:
        columns.append(np.bincount(starts, odds * columns[-1][ends], size))
        unfinished = np.bincount(starts, odds * unfinished[ends], size)
    return np.array(columns).T


def _to_the_green(chart: Chart, tees: Sequence[int]) -> tuple[Integers, Floats]:
    """The ways of reaching the green or the cup, and `[way, tee, strokes]`, their probabilities.

    A way is a column of three: the node reached, fairways hit and sand shots played.
    """
    states = [(tee, 0, 0) for tee in tees]
    numbers = {state: number for number, state in enumerate(states)}
    edges: list[int] = []
    arrived = []
    for state, (node, fairway, sand_shots) in enumerate(states):  # grows as it is walked
        position, _ = chart.nodes[node]
        if node == CUP or is_putt(position):
            arrived.append(state)
            continue
        sand_after = min(sand_shots + is_sand_shot(position), MOST_SAND_SHOTS)
        for (outcome, then), width in zip(chart.edges[node], chart.widths[node], strict=True):
            after = then, fairway + outcome.fairway, sand_after
            if after not in numbers:
                numbers[after] = len(states)
                states.append(after)
            edges += outcome.strokes, state, numbers[after], width

    free, stroke = steps = np.zeros((2, len(states), len(states)))
    *places, widths = np.reshape(edges, (-1, 4)).T
    np.add.at(steps, tuple(places), widths / 100)

    by_strokes = []
    in_play = np.eye(len(tees), len(states))
    while in_play.sum() > NEGLIGIBLE:
        moving = in_play
        while (moving := moving @ free).any():  # go checks and second throws cost no stroke
            in_play = in_play + moving
        by_strokes.append(in_play)
        in_play = in_play @ stroke
    return np.array(states)[arrived].T, np.array(by_strokes).T[arrived]
