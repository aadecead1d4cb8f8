"""The report's quick ways give what the plain ones do."""

from dataclasses import replace
from functools import reduce

import numpy as np
import pytest
from scipy import stats
from support import DEMO, KOEPKA, VARIED

from engine.percentile.bulk import random_dice
from engine.percentile.chart import Chart
from engine.percentile.hole import Hole
from engine.percentile.odds import odds_by_hole, round_odds
from pipeline.base.options import Options
from pipeline.percentile import stages
from pipeline.percentile.qa import by_card, strategies
from pipeline.percentile.qa.audit import run, solvers
from pipeline.percentile.qa.audit.points import Disagreement
from pipeline.percentile.qa.dice import chance, trials
from pipeline.percentile.set.admission import admit
from pipeline.percentile.set.store import read_set


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("GOLFCARDS_CACHE", str(tmp_path))


@pytest.mark.parametrize("tail", [2e-3, 3e-8, 7e-11])
def test_the_limits_are_the_binomial_quantiles(tail):
    luck = np.random.default_rng(0)
    cases = np.append(np.floor(10 ** luck.uniform(0, 7.5, 600)), [0, 5, 5, 2000])
    odds = np.append(luck.choice([1e-5, 0.01, 0.13, 0.5, 0.98], 600), [0, 0, 1, 1])
    low, high = chance.count_limits(cases, cases * odds, tail)
    assert low.tolist() == stats.binom.ppf(tail, cases, odds).tolist()
    assert high.tolist() == stats.binom.isf(tail, cases, odds).tolist()


def test_every_face_has_as_many_of_the_random_bits():
    class EveryValueOnce:
        def __init__(self):
            self.bit_generator, self.values = self, np.arange(2**16 + 4).astype("<u2")

        def random_raw(self, size):
            values, self.values = self.values, np.zeros(2**16, "<u2")
            return values.view("<u8")[:size]

    throws = random_dice(EveryValueOnce())(np.arange(2**16), None)
    assert np.bincount(throws).tolist() == [655 + 36, *[655] * 99]  # thrown again, as 00


@pytest.mark.parametrize("card", [KOEPKA, *VARIED[:2], replace(KOEPKA, putt_gimme=5)])
def test_a_rounds_odds_are_those_of_its_holes_added_up(card):
    odds = odds_by_hole(Chart(card, [Hole(3, difficulty=-40), Hole(4), Hole(5, difficulty=30)]))
    rounds = np.array([[0, 1, 2] * 6, [2] * 18])
    for found, holes in zip(round_odds(odds, rounds), rounds, strict=True):
        plain = reduce(np.convolve, odds[holes])
        assert plain[len(found) :].sum() < 1e-12
        assert found[: len(plain)] == pytest.approx(plain[: len(found)], abs=1e-12)


def test_after_a_correction_only_that_card_is_worked_on(monkeypatch, tmp_path):
    def report(season):
        return stages.start_report(season, Options(rounds=5), True)([], None, None).files

    def counting(module, name, cards):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a: done.append(len(a[cards])) or real(*a))

    monkeypatch.setattr(by_card, "MANY_GOLFERS", 2)
    season, done = admit(read_set(DEMO), []), []
    first, *others = season.golfers
    mended = replace(season, golfers=[replace(first, putt_gir=first.putt_gir + 1), *others])
    before = report(season)
    counting(trials, "_trials", -1)
    counting(strategies, "_start", -1)
    counting(solvers, "Reckoning", 0)
    again = report(mended)
    assert done == [1, 1, 1]
    monkeypatch.setenv("GOLFCARDS_CACHE", str(tmp_path / "empty"))
    assert report(mended) == again != before


def test_only_an_audit_that_passes_is_remembered(monkeypatch):
    outcomes = [[Disagreement("A card", "a throw", 1, 2)], [None]]
    monkeypatch.setattr(run, "CHECKS", {"A check": lambda: outcomes.pop(0)})
    assert [len(run.remembered_audit().failures) for _ in range(3)] == [1, 0, 0]
    monkeypatch.setattr("pipeline.base.files.code_digest", lambda: "other code")
    outcomes.append([Disagreement("A card", "a throw", 1, 2)])
    assert run.remembered_audit().failures
