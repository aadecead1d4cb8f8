"""How strong each golfer really was, and how hard each round: score = golfer + round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import nan

import numpy as np

from engine.statistics import Floats
from pipeline.realstats.round_scores.events import PlayedEvent

EventRound = tuple[int, int]
"""An event's place among those given, from 0, and a round, from 1."""


@dataclass(frozen=True)
class Estimate:
    """A strength or a difficulty in strokes a round, and how many rounds it rests on."""

    strokes: float
    error: float
    """The standard error. It is NaN if there are too few rounds to tell."""
    rounds: int


@dataclass(frozen=True)
class Strengths:
    """The strength of each real golfer, and the difficulty of each real round."""

    golfers: Mapping[str, Estimate]
    """Strokes a round more than the average of all rounds' golfers, so the best are below 0."""
    difficulties: Mapping[EventRound, Estimate]
    """What a golfer of strength 0 would score, to par."""
    schedules: Mapping[str, Sequence[EventRound]]
    """The rounds that each golfer finished."""
    scatter: float
    """The standard deviation of a round about golfer + round."""
    unlinked: Sequence[str] = ()
    """Golfers who share no round with the rest, even through others, and so have no strength."""


def real_strengths(events: Sequence[PlayedEvent]) -> Strengths:
    """Fit strengths and difficulties by least squares on every finished round."""
    scores = [
        (name, (number, round_), score)
        for number, event in enumerate(events)
        for round_ in range(1, event.length + 1)
        for name, score in event.played(round_).items()
    ]
    if not scores:
        return Strengths({}, {}, {}, nan)
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    names = {name: n for n, name in enumerate(dict.fromkeys(name for name, _, _ in scores))}
    days = {day: n for n, day in enumerate(dict.fromkeys(day for _, day, _ in scores))}
    played, table = np.zeros((2, len(names), len(days)))
    for name, day, score in scores:
        played[names[name], days[day]], table[names[name], days[day]] = 1, score

    _, group = connected_components(coo_array(played.T @ played), directed=False)
    linked_days = group == np.bincount(group, played.sum(axis=0)).argmax()
    linked = played[:, linked_days].sum(axis=1) > 0
    played, table = played[linked][:, linked_days], table[linked][:, linked_days]
    golfers, difficulties, scatter = _solve(played, table)
    kept_names = [name for name, n in names.items() if linked[n]]
    kept_days = [day for day, n in days.items() if linked_days[n]]
    return Strengths(
        dict(zip(kept_names, golfers, strict=True)),
        dict(zip(kept_days, difficulties, strict=True)),
        {
            name: [kept_days[n] for n in np.flatnonzero(own)]
            for name, own in zip(kept_names, played, strict=True)
        },
        scatter,
        [name for name, n in names.items() if not linked[n]],
    )


def _solve(played: Floats, table: Floats) -> tuple[list[Estimate], list[Estimate], float]:
    """Return the golfers' estimates, the rounds' and the scatter, from tables by golfer and round.

    Golfers are eliminated first, which leaves a small system.
    """
    rounds, fields, total = played.sum(axis=1), played.sum(axis=0), played.sum()
    shares, means = played / rounds[:, None], table.sum(axis=1) / rounds
    # The ones fix the level, which the scores leave free, and cancel in every difference.
    inverse = np.linalg.inv(np.diag(fields) - played.T @ shares + 1)
    days = inverse @ (table.sum(axis=0) - played.T @ means)
    golfers = means - shares @ days
    level = rounds @ golfers / total
    golfers, days = golfers - level, days + level

    freedom = total - len(rounds) - len(fields) + 1
    residuals = played * (table - golfers[:, None] - days)
    variance = (residuals**2).sum() / freedom if freedom > 0 else nan

    def estimates(values: Floats, own: Floats, weights: Floats, counts: Floats) -> list[Estimate]:
        contrasts = weights - fields / total
        errors = np.sqrt(variance * abs(own + ((contrasts @ inverse) * contrasts).sum(axis=1)))
        return [*map(Estimate, values.tolist(), errors.tolist(), map(int, counts))]

    return (
        estimates(golfers, 1 / rounds - 1 / total, shares, rounds),
        estimates(days, np.full(len(days), 1 / total), np.eye(len(days)), fields),
        float(np.sqrt(variance)),
    )
