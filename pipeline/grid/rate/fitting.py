"""Finds the card whose play on a course comes nearest to a golfer's figures."""

import pickle
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import permutations
from math import prod
from typing import NamedTuple

import numpy as np

from engine.grid.charts import Charts, Golfer
from engine.grid.course import HoleMap
from engine.grid.dice import RESULTS
from engine.statistics import Floats
from pipeline.base.messages import progress
from pipeline.base.workers import in_parallel
from pipeline.grid.rate.cards import DIALS, Columns, bag_for, blank_card, by_roll, shares_of
from pipeline.grid.rate.chain import Chain, Draft
from pipeline.grid.rate.probe import Outing, Record, Turns, probe
from pipeline.grid.set.for_workers import Kit, start_workers, unpacked
from pipeline.grid.set.putts import Putts, band_starts
from pipeline.grid.set.schema import FITTED
from pipeline.realstats.catalogue import DRIVE, STATISTICS
from pipeline.realstats.norms import NORMS, expected_figures

_RUNG = 20
"""Yards of driving between one group of probes and the next. Length changes the choice of clubs."""
PROBES = (
    *((-7, 2, 2.5), (7, -2, -2.5), (-5, -6, -1), (5, 6, 1)),
    *((-3, 4, -2), (3, -4, 2), (-1, -1, 0.5), (1, 1, -0.5)),
)
"""They differ as golfers do: in yards, and in points of fairways and of greens."""
PROBE_ROUNDS = 8
_BATCH = 32
"""Cards that a worker fits at a time."""
_TOLERANCES = {key: each.grid_fit.tolerance for key, each in STATISTICS.items() if each.grid_fit}
_LOOSER = 3
"""For a stand-in."""
_RESTRAINT, _FARTHEST, _STRIDE = 0.3, 5.0, 1.5
"""What a dial costs for each unit from 0, how far it can go, and how far in one step."""
_NUDGE, _STEPS = 0.01, 3
_CORRECTIONS = 1
"""How often the dials are set by the slopes and checked by the chain, before any rounding."""
_ROUNDINGS = {"W": 12, "I": 5, "A": 3, "P": 7}
_SWINGS = "WIA"
_USUAL_DRIVE = NORMS[DRIVE][0]


class Aim(NamedTuple):
    """What one golfer's card should play.

    `figures` has every statistic of `NORMS`, of which some are `stand_ins`.
    """

    name: str
    figures: Mapping[str, float]
    stand_ins: Collection[str] = ()


class Fitted(NamedTuple):
    """A fitted card.

    `plays` are the card's own figures, for those of `FITTED` that the course can give.
    """

    card: Golfer
    plays: dict[str, float]


@dataclass(frozen=True, eq=False)
class _Model:
    """A chain holds the probes' calls. A card's own suit it better, by about the `edge`.

    `slopes` are what each figure gains by each number of a card that is `_in_a_row`.
    """

    chain: Chain
    edge: Floats
    slopes: Floats


class Fitter:
    """Fits cards to one set of charts and one course.

    A golfer's card does not depend on who else is rated.
    """

    def __init__(self, charts: Charts, holes: Sequence[HoleMap]) -> None:
        self._charts, self._holes, self._bag = charts, holes, bag_for(charts)
        self._columns, self._putts = Columns(charts, self._bag), Putts(charts)
        self._bands = len(band_starts(charts))
        self._last_putts: tuple[bytes, Floats] = b"", np.zeros(0)

    def fit_all(self, aims: Sequence[Aim]) -> list[Fitted]:
        """Fit a card to each aim.

        A rough model from a middling card gives the probe cards, and their models the rest.
        """
        course = pickle.dumps(Kit(self._charts, self._holes, {}))
        start_workers(course)
        length = float(np.median(self._columns.drives))
        shares = {c: self._columns.shares(c, np.zeros(n), length) for c, n in DIALS.items()}
        columns = {c: by_roll(self._columns.rounded(c, own)) for c, own in shares.items()}
        middling = replace(self._blank(_probe_aim(length)), columns=columns)
        rough = self._own_model(middling, PROBE_ROUNDS // 2, "rough", self._columns.turns(None))
        blends = [self._rungs(aim.figures[DRIVE]) for aim in aims]
        probes = {
            rung: [self._fit(_probe_aim(rung, apart), {rough: 1}).card for apart in PROBES]
            for rung in sorted({rung for blend in blends for rung in blend})
        }
        models = self._models(course, probes)
        losses = {
            pair: self._mismatch([(models[rung], probes[rung]) for rung in pair])
            for pair in {tuple(blend) for blend in blends}
        }
        jobs = []
        for aim, blend in zip(aims, blends, strict=True):
            lost = prod(blend.values()) * losses[tuple(blend)]
            own = {replace(models[r], edge=models[r].edge - lost): p for r, p in blend.items()}
            jobs.append((aim, own))
        batches = [jobs[first : first + _BATCH] for first in range(0, len(jobs), _BATCH)]
        done = in_parallel(self._fit_each, batches, len(batches) > 1)
        fitted = (each for batch in done for each in batch)
        return [each for _, each in zip(progress(aims, "Rating"), fitted, strict=True)]

    def _fit_each(self, jobs: Sequence[tuple[Aim, Mapping[_Model, float]]]) -> list[Fitted]:
        return [self._fit(*job) for job in jobs]

    def _mismatch(self, rungs: Sequence[tuple[_Model, Sequence[Golfer]]]) -> Floats:
        """Return what a card's figures lose by the calls of probes that are a whole rung away.

        The loss grows as the square of the distance. So a blend of two rungs, of which neither has
        the card's own length, is out by this times the product of their weights.
        """
        losses = [
            self._by_chain(card, _shares_on(card), other.chain)
            - self._by_chain(card, _shares_on(card), own.chain)
            for (own, cards), (other, _) in permutations(rungs, 2)
            for card in cards
        ]
        return np.nan_to_num(np.mean(losses, axis=0)) if losses else np.zeros(len(FITTED))

    def plays_alone(self, card: Golfer, rounds: int, seed: str) -> dict[str, float]:
        """Work out a card's figures when it is the probe, and so makes its own calls."""
        every_result = dict.fromkeys(_SWINGS, (RESULTS,))
        return self._plays(card, {self._own_model(card, rounds, seed, every_result): 1})

    def _own_model(self, card: Golfer, rounds: int, seed: str, turns: Turns) -> _Model:
        (outing,) = self._outings([card], rounds, seed, turns)
        return self._model(probe(self._charts, self._holes, outing), [card])

    def _outings(
        self, cards: Sequence[Golfer], rounds: int, seed: str, turns: Turns
    ) -> list[Outing]:
        rounds *= max(18 // len(self._holes), 1)
        in_all = len(cards) * rounds
        return [
            Outing(card, range(n * rounds, (n + 1) * rounds), in_all, f"{seed}/{n}", turns)
            for n, card in enumerate(cards)
        ]

    def _model(self, record: Record, cards: Sequence[Golfer]) -> _Model:
        """Make the model of a record, with its slopes at the mean of the cards that played."""
        chain = Chain(record, self._holes, self._bands)
        usual = np.mean([self._in_a_row(_shares_on(card)) for card in cards], axis=0)

        def figures(row: Floats) -> Floats:
            *swings, putts = np.split(row, len(RESULTS) * np.arange(1, len(_SWINGS) + 1))
            shares = {c: own / own.sum() for c, own in zip(_SWINGS, swings, strict=True)}
            draft = Draft(shares, cards[-1].averages, cards[-1].shotmaking)
            return chain.figures(draft, putts.reshape(self._bands, -1))

        nudged = np.array([*map(figures, usual + _NUDGE * np.eye(len(usual)))])
        slopes = np.nan_to_num(nudged - figures(usual)).T / _NUDGE
        return _Model(chain, np.zeros(len(FITTED)), slopes)

    def _in_a_row(self, shares: Mapping[str, Floats]) -> Floats:
        """Return the numbers in which a card's figures are nearly linear.

        For P those are not its shares, but its chances of so many putts.
        """
        putts = self._putt_chances(shares["P"].tobytes())
        return np.concatenate([*(shares[column] for column in _SWINGS), putts.ravel()])

    def _putt_chances(self, shares: bytes) -> Floats:
        if shares != self._last_putts[0]:
            self._last_putts = shares, self._putts.chances(np.frombuffer(shares))
        return self._last_putts[1]

    def _models(self, course: bytes, probes: Mapping[int, Sequence[Golfer]]) -> dict[int, _Model]:
        outings = [
            outing
            for rung, cards in probes.items()
            for outing in self._outings(
                cards, PROBE_ROUNDS, f"probe/{rung}", self._columns.turns(rung)
            )
        ]
        played = in_parallel(partial(_probe, course), outings, True)
        each = zip(progress(outings, "Trying the charts"), played, strict=True)
        records = (record for _, record in each)
        models = {
            rung: self._pooled({card: next(records) for card in cards})
            for rung, cards in probes.items()
        }
        next(records, None)  # ends the progress
        return models

    def _pooled(self, records: Mapping[Golfer, Record]) -> _Model:
        """Make one model of several probes.

        The edge is what these cards gain by their own calls, over those of the others.
        """
        everyone = Record()
        for record in records.values():
            everyone.add(record)
        model, gains = self._model(everyone, [*records]), []
        for card, own in records.items():
            chains = Chain(own.filled_from(everyone), self._holes, self._bands), model.chain
            alone, pooled = (self._by_chain(card, _shares_on(card), chain) for chain in chains)
            gains.append(alone - pooled)
        return replace(model, edge=np.nan_to_num(gains).sum(axis=0) / (len(gains) - 1))

    def _plays(self, card: Golfer, models: Mapping[_Model, float]) -> dict[str, float]:
        figures = zip(FITTED, self._figures(card, _shares_on(card), models).tolist(), strict=True)
        return {statistic: figure for statistic, figure in figures if not np.isnan(figure)}

    def _rungs(self, distance: float) -> dict[int, float]:
        """Return the probes on either side, within the driver's reach, each with its weight."""
        ends = self._columns.drives.min() + _RUNG / 3, self._columns.drives.max()
        low, high = int(np.ceil(ends[0] / _RUNG)), int(ends[1] // _RUNG)
        below, part = divmod(min(max(distance / _RUNG, low), high), 1)
        both = {_RUNG * int(below): 1 - part, _RUNG * int(below + 1): part}
        return {rung: weight for rung, weight in both.items() if weight}

    def _blank(self, aim: Aim) -> Golfer:
        averages = self._columns.averages(aim.figures[DRIVE])
        return blank_card(aim.name, aim.figures, self._bag, averages)

    def _figures(
        self, card: Golfer, shares: Mapping[str, Floats], models: Mapping[_Model, float]
    ) -> Floats:
        each = (
            part * (self._by_chain(card, shares, m.chain) + m.edge) for m, part in models.items()
        )
        return np.asarray(sum(each))

    def _by_chain(self, card: Golfer, shares: Mapping[str, Floats], chain: Chain) -> Floats:
        draft = Draft(shares, card.averages, card.shotmaking)
        return chain.figures(draft, self._putts.chances(shares["P"]))

    def _fit(self, aim: Aim, models: Mapping[_Model, float]) -> Fitted:
        """Fit one card.

        Each column in turn is made whole, and those after it make up for the rounding. The chain is
        asked once for each column, and the slopes say what changes from there.
        """
        card, columns = self._blank(aim), self._columns
        wanted = np.array([aim.figures[statistic] for statistic in FITTED])
        wanted[FITTED.index(DRIVE)] = length = columns.within_reach(aim.figures[DRIVE])
        scale = np.array([_TOLERANCES[s] * (_LOOSER if s in aim.stand_ins else 1) for s in FITTED])
        slopes = sum(part * model.slopes for model, part in models.items()) / scale[:, None]
        whole: dict[str, Floats] = {}
        chosen = {}

        def shares_at(dials: Floats) -> dict[str, Floats]:
            shares, first = dict(whole), 0
            for column in (column for column in DIALS if column not in whole):
                shares[column] = columns.shares(column, dials[first:], length)
                first += DIALS[column]
            return shares

        def improved(dials: Floats) -> tuple[Floats, Callable[[Mapping[str, Floats]], Floats]]:
            here = shares_at(dials)
            off = (self._figures(card, here, models) - wanted) / scale
            base = off - slopes @ self._in_a_row(here)

            def misses(shares: Mapping[str, Floats]) -> Floats:
                return np.asarray((base + slopes @ self._in_a_row(shares))[~np.isnan(off)])

            return _solve(lambda at: misses(shares_at(at)), dials), misses

        dials = np.zeros(sum(DIALS.values()))
        for _ in range(_CORRECTIONS):
            dials, _ = improved(dials)
        for column, tries in _ROUNDINGS.items():
            dials, misses = improved(dials)
            shares = shares_at(dials)
            ways = [
                columns.rounded(column, shares[column], (n + 0.5) / tries) for n in range(tries)
            ]
            costs = [(misses(shares | {column: shares_of(way)}) ** 2).sum() for way in ways]
            chosen[column] = by_roll(best := ways[int(np.argmin(np.round(costs, 6)))])
            whole[column], dials = shares_of(best), dials[DIALS[column] :]
        card = replace(card, columns=chosen)
        return Fitted(card, self._plays(card, models))


def _probe(course: bytes, outing: Outing) -> Record:
    charts, holes, _ = unpacked(course)
    return probe(charts, holes, outing)


def _solve(misses: Callable[[Floats], Floats], dials: Floats) -> Floats:
    """Move the dials toward the least misses, by Gauss-Newton in short steps."""
    unit = np.eye(len(dials))
    for _ in range(_STEPS):
        here = misses(dials)
        slopes = np.array([misses(dials + _NUDGE * one) - here for one in unit]).T / _NUDGE
        problem = np.vstack([slopes, _RESTRAINT * unit]), -np.r_[here, _RESTRAINT * dials]
        step = np.linalg.lstsq(*problem, rcond=None)[0]
        longest = abs(step).max()
        dials = (dials + step / max(longest / _STRIDE, 1)).clip(-_FARTHEST, _FARTHEST)
        if longest < 0.1:
            break
    return dials


def _shares_on(card: Golfer) -> dict[str, Floats]:
    return {column: shares_of(own.values()) for column, own in card.columns.items()}


def _probe_aim(distance: float, apart: Sequence[float] = (0, 0, 0)) -> Aim:
    """Return a tour golfer of about this length, `apart` from the usual one as in `PROBES`."""
    figures = {DRIVE: distance + apart[0]}
    for statistic, by in zip(("driving_accuracy_pct", "gir_pct"), apart[1:], strict=True):
        figures[statistic] = expected_figures(figures, _USUAL_DRIVE)[statistic] + by
    return Aim("Probe", expected_figures(figures, _USUAL_DRIVE) | figures)
