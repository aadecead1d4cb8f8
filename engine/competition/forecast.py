"""Stroke play many times over, as arrays. `stroke` is its slow twin."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.competition.stroke import CUT_AFTER, playoff_holes
from engine.competition.terms import Tee
from engine.statistics import Integers

Sampler = Callable[[int, Sequence[Tee], int], Integers]
"""For a golfer's index, some holes and a number of runs: the total strokes of each run."""

_Z = 1.959964
_OUT = 1_000_000


class Finishes(NamedTuple):
    """Where golfers finished in many runs.

    Each is `[run, golfer]`: the best and worst of the places that a golfer ties for.
    """

    first: Integers
    last: Integers
    made_cut: NDArray[np.bool_]

    def shares(self, by_place: Sequence[float]) -> NDArray[np.float64]:
        """Return what each golfer wins in each run, as a share of the winner's figure."""
        paid = np.cumsum([0, *by_place, *[0] * self.first.shape[1]]) / by_place[0]
        pooled = paid[self.last] - paid[self.first - 1]
        return np.asarray(pooled / (self.last - self.first + 1) * self.made_cut)


def ranked(scores: NDArray[np.generic]) -> Finishes:
    """Rank `[run, golfer]` scores, lowest first, with nobody cut."""
    order, places = scores.argsort(axis=1), np.arange(1, scores.shape[1] + 1)
    in_order = np.take_along_axis(scores, order, axis=1)
    # These lie between places, and are true where the scores on either side differ.
    breaks = np.pad(in_order[:, 1:] != in_order[:, :-1], ((0, 0), (1, 1)), constant_values=True)
    best = np.maximum.accumulate(places * breaks[:, :-1], axis=1)
    worst = np.minimum.accumulate(np.where(breaks[:, 1:], places, _OUT)[:, ::-1], axis=1)[:, ::-1]
    first, last = np.empty_like(order), np.empty_like(order)
    np.put_along_axis(first, order, best, axis=1)
    np.put_along_axis(last, order, worst, axis=1)
    return Finishes(first, last, np.ones(scores.shape, dtype=bool))


def finishes(
    sample: Sampler,
    start: Sequence[int],
    rounds: Sequence[Sequence[Tee]],
    cut: int | None,
    runs: int,
    given: Mapping[int, Mapping[int, int]] | None = None,
    cut_after: int = CUT_AFTER,
) -> Finishes:
    """Play an event `runs` times, with its cut and playoff, and return everyone's places.

    `given` is by golfer's index and round: scores to par, as `StrokePlay` takes them.
    """

    def total(golfer: int, some: Sequence[Sequence[Tee]]) -> Integers:
        tees = [tee for round_ in some for tee in round_]
        if (own := (given or {}).get(golfer)) is None:
            return sample(golfer, tees, runs)
        over = sum(own.get(round_[0].round, 2 * _OUT) for round_ in some)
        return np.full(runs, sum(tee.par for tee in tees) + over)

    def totals(some: Sequence[Sequence[Tee]]) -> Integers:
        return np.column_stack([total(golfer, some) for golfer in range(len(start))])

    scores = totals(rounds[:cut_after] if cut else rounds) + np.array(start)
    if cut:
        scores = scores + totals(rounds[cut_after:]) + 2 * _OUT * (ranked(scores).first > cut)

    tied = scores == scores.min(axis=1, keepdims=True)
    for tee in playoff_holes(rounds[-1]):
        playing = tied & (tied.sum(axis=1, keepdims=True) > 1)
        if not playing.any():
            break
        strokes = np.where(tied, 0, _OUT)
        for golfer in np.flatnonzero(playing.any(axis=0)).tolist():
            own = playing[:, golfer]
            strokes[own, golfer] = sample(golfer, [tee], int(own.sum()))
        tied = strokes == strokes.min(axis=1, keepdims=True)
    return ranked(scores - tied)._replace(made_cut=scores < _OUT)


def interval(hits: float, runs: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a chance."""
    middle = (hits + _Z**2 / 2) / (runs + _Z**2)
    reach = _Z * math.sqrt(hits * (runs - hits) / runs + _Z**2 / 4) / (runs + _Z**2)
    return max(middle - reach, 0), min(middle + reach, 1)
