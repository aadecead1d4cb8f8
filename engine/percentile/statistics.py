"""The Tour's statistics, counted from holes that were played or weighted by their exact odds."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.intp]
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Scores:
    """Ways in which holes went, one to an array index, each with its count or its probability."""

    par: Integers
    strokes: Integers
    putts: Integers
    sand_shots: Integers
    fairway: Integers
    weight: Floats


@dataclass(frozen=True)
class Tally:
    """`weights[i]` cases had the value `lowest + i`. The statistic is their mean times `scale`."""

    lowest: int
    weights: Floats
    scale: int

    def __add__(self, other: "Tally | None") -> "Tally":
        if other is None:
            return self
        lowest = min(self.lowest, other.lowest)
        values = np.concatenate([self.values, other.values]) - lowest
        weights = np.bincount(values, np.concatenate([self.weights, other.weights]))
        return Tally(lowest, weights.astype(float), self.scale)

    @property
    def values(self) -> Integers:
        return np.arange(self.lowest, self.lowest + len(self.weights))

    @property
    def cases(self) -> float:
        return float(self.weights.sum())

    @property
    def total(self) -> float:
        return float(self.weights @ self.values)

    @property
    def figure(self) -> float | None:
        """The statistic as it is published; None where it has no cases."""
        return self.scale * self.total / self.cases if self.cases else None

    @property
    def variance(self) -> float:
        """Of one case's value, unscaled."""
        return float(self.weights @ (self.values - self.total / self.cases) ** 2) / self.cases


def tallies(scores: Scores) -> dict[str, Tally]:
    """Each statistic by its name in docs/rules.md."""
    to_par = scores.strokes - scores.par
    gir = scores.strokes - scores.putts <= scores.par - 2

    def percentage(hits: NDArray[np.bool_], among: NDArray[np.bool_] | bool = True) -> Tally:
        return Tally(0, np.bincount(hits, scores.weight * among, 2).astype(float), 100)

    def per_round(values: Integers) -> Tally:
        lowest = int(values.min())
        return Tally(lowest, np.bincount(values - lowest, scores.weight).astype(float), 18)

    return {
        "driving_accuracy_pct": percentage(scores.fairway > 0, among=scores.par > 3),
        "gir_pct": percentage(gir),
        "scrambling_pct": percentage(to_par <= 0, among=~gir),
        "sand_save_pct": percentage(scores.sand_shots + scores.putts <= 2, scores.sand_shots > 0),
        "birdie_conversion_pct": percentage(to_par < 0, among=gir),
        "three_putt_pct": percentage(scores.putts >= 3),
        "putts_per_round": per_round(scores.putts),
        "to_par_per_round": per_round(to_par),
    }
