"""Comparison 1, card against dice."""

import sys
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.percentile.bulk import RESULTS
from pipeline.qa import chance
from pipeline.qa.comparison import EVERYONE, Comparison, Verdict
from pipeline.qa.trial import Situation, Trial


@dataclass(frozen=True)
class Ranges:
    pooled: list[Comparison]
    by_golfer: list[Comparison]
    misreadings: list[Comparison]
    throws: int
    detects_pooled: float
    detects_by_golfer: float

    @property
    def comparisons(self) -> list[Comparison]:
        return self.misreadings + self.pooled + self.by_golfer


def compare_ranges(trials: Mapping[str, Trial]) -> Ranges:
    own = {(golfer, name): s for golfer, t in trials.items() for name, s in t.situations.items()}
    pool: dict[tuple[str, str], Situation] = defaultdict(Situation)
    for (_, name), situation in own.items():
        pool[EVERYONE, name].seen += situation.seen
        pool[EVERYONE, name].promised += situation.promised
    pooled, detects_pooled = _family(dict(sorted(pool.items())))
    by_golfer, detects_by_golfer = _family(own)
    misreadings = [
        Comparison("every throw", golfer, measure, 100, card, engine, card, card, Verdict.FAIL)
        for golfer, trial in trials.items()
        for measure, card, engine in trial.misreadings
    ]
    throws = int(sum(situation.seen.sum() for situation in pool.values()))
    return Ranges(pooled, by_golfer, misreadings, throws, detects_pooled, detects_by_golfer)


def _family(situations: Mapping[tuple[str, str], Situation]) -> tuple[list[Comparison], float]:
    keys = list(situations)
    seen = np.array([situation.seen for situation in situations.values()])
    promised = np.array([situation.promised for situation in situations.values()])
    rows, results = cells = np.nonzero(seen + promised)
    throws = seen.sum(axis=1)[rows]
    tail = chance.tail(len(rows))
    low, high = chance.count_limits(throws, promised[cells], tail)
    within = (low <= seen[cells]) & (seen[cells] <= high)
    percentages = 100 * np.array([promised[cells], seen[cells], low, high]) / throws
    comparisons = [
        Comparison(
            "card against dice",
            keys[row][0],
            sys.intern(f"{keys[row][1]}: {RESULTS[result]}"),
            cases,
            expected,
            observed,
            least,
            most,
            Verdict.OK if ok else Verdict.FAIL,
        )
        for row, result, cases, (expected, observed, least, most), ok in zip(
            rows.tolist(),
            results.tolist(),
            throws.tolist(),
            map(np.ndarray.tolist, percentages.T),
            within.tolist(),
            strict=True,
        )
    ]
    return comparisons, chance.detectable(throws.min(), tail)
