"""Runs the checks of the audit, and turns disagreements into failures of the report."""

import platform
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.percentile.hole import Hole
from engine.percentile.play import turns_of
from pipeline.base import files
from pipeline.base.cache import Cache
from pipeline.percentile.qa.audit.bulk import bulk_play
from pipeline.percentile.qa.audit.player import every_throw, quick_play, whole_holes
from pipeline.percentile.qa.audit.points import Disagreement, Points
from pipeline.percentile.qa.audit.solvers import (
    caddies_averages,
    field_solver,
    one_card_solver,
    own_cards,
    totals,
)
from pipeline.percentile.qa.dice.trials import Trial
from pipeline.realstats.accuracy.comparison import EVERYONE, Comparison, Verdict

CHECKS: dict[str, Callable[[], Points]] = {
    "Shot-by-shot play, throw by throw": every_throw,
    "Shot-by-shot play, whole holes": whole_holes,
    "Bulk play, as in this report": bulk_play,
    "Exact odds of one card": one_card_solver,
    "Exact odds of a field, as in rating": field_solver,
    "The caddie's average scores": caddies_averages,
    "Quick play, as in seasons": quick_play,
    "Totals of several holes, as in forecasts": totals,
}
"""These play the test cards, so they are the same for every set."""
OWN_CARDS = "Exact statistics of this set's cards"


@dataclass(frozen=True)
class Check:
    """The outcome of comparing one part of the engine with the rulebook."""

    name: str
    points: int
    """How many were compared: none if the check was not reached."""
    disagreements: list[Disagreement]


@dataclass(frozen=True)
class Audit:
    """The checks of the engine, in the order in which they were made."""

    checks: list[Check]

    @property
    def failures(self) -> list[Comparison]:
        """Every disagreement, as a failed row of `accuracy.csv`."""
        return [
            Comparison("second reading", golfer, what, None, said, got, None, None, Verdict.FAIL)
            for check in self.checks
            for golfer, what, said, got in check.disagreements
        ]

    def with_check(self, name: str, points: Callable[[], Points]) -> "Audit":
        """Return the audit with one more check, which is run only if none has failed."""
        return Audit([*self.checks, Check(name, 0, []) if self.failures else _run(name, points)])


def on_test_cards() -> Audit:
    """Run the checks on the test cards.

    It stops at the first that fails, since the later ones would only echo its fault.
    """
    audit = Audit([])
    for name, points in CHECKS.items():
        audit = audit.with_check(name, points)
    turns_of.cache_clear()  # so that the next audit asks the rules again
    return audit


def remembered_audit() -> Audit:
    """Return the audit on the test cards, which is not run again once this very code has passed."""
    key = files.digest("audit", [*CHECKS], sys.version, np.__version__, platform.machine())
    with Cache() as cache:
        audit: Audit = (kept := cache.recall(key)) or on_test_cards()
        if not kept and not audit.failures:
            cache.keep(key, audit)
    return audit


def with_own_cards(audit: Audit, trials: Mapping[str, Trial], holes: Mapping[Hole, int]) -> Audit:
    """Return the audit with a check of the exact statistics of the set's own cards."""
    if exact := {name: (t.golfer, t.exact) for name, t in trials.items() if not t.misreadings}:
        return audit.with_check(OWN_CARDS, partial(own_cards, exact, holes))
    return audit


def _run(name: str, points: Callable[[], Points]) -> Check:
    found: list[Disagreement | None] = []
    try:
        found.extend(points())
    except Exception as error:  # the test cards are legal, so this too is the engine's fault
        found.append(Disagreement(EVERYONE, name, "plays on", f"stops with {error!r}"))
    return Check(name, len(found), [*filter(None, found)])
