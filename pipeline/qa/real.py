"""Comparison 3, card against real life."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import sqrt

from engine.percentile.golfer import ChipForm, ChipRating, Golfer
from engine.percentile.statistics import Tally
from pipeline.qa.comparison import STATISTICS, Comparison, Verdict
from pipeline.qa.recipe import Copied, recipe
from pipeline.qa.stats_file import Figures, RealStats
from pipeline.qa.trial import Trial

UNUSUAL, GAP = 2, 3
"""Standard errors."""


@dataclass(frozen=True)
class RealLife:
    file: str
    printed: list[Comparison]
    played: list[Comparison]
    rounds: dict[str, float | None]
    """Of each golfer who has statistics."""
    without_statistics: list[str]
    without_a_card: list[str]

    @property
    def gaps(self) -> list[Comparison]:
        return [row for row in self.printed + self.played if row.verdict is Verdict.GAP]


def compare_with_real(
    cards: Mapping[str, Golfer], trials: Mapping[str, Trial], stats: RealStats
) -> RealLife:
    matched = stats.match(list(cards))
    real = {name: stats.golfers[matched[name]] for name in cards if name in matched}
    real = {name: figures for name, figures in real.items() if figures.keys() - {"rounds"}}
    return RealLife(
        stats.file,
        [_printed(name, cards[name], c) for name in real for c in recipe(real[name], cards[name])],
        [row for name in real for row in _played(name, trials[name].exact, real[name])],
        {name: figures.get("rounds") for name, figures in real.items()},
        [name for name in cards if name not in real],
        [name for name in stats.golfers if name not in matched.values()],
    )


def _printed(name: str, card: Golfer, copied: Copied) -> Comparison:
    printed, wanted = str(getattr(card, copied.column)), str(copied.number)
    rating = getattr(card, copied.column)
    if copied.slack is None or (isinstance(rating, ChipRating) and rating.form != ChipForm.PLAIN):
        verdict = Verdict.UNGRADED
    elif printed.isdecimal() and wanted.isdecimal():
        verdict = Verdict.OK if abs(int(printed) - int(wanted)) <= copied.slack else Verdict.GAP
    else:
        same = printed == wanted or (printed, wanted) == ("A", "A(0)")
        verdict = Verdict.OK if same else Verdict.GAP
    comparison = "printed against real", name, copied.column
    return Comparison(*comparison, None, wanted, printed, None, None, verdict, copied.source)


def _played(name: str, exact: Mapping[str, Tally], real: Figures) -> Iterator[Comparison]:
    """If the card were the golfer's true self, how far could a season this long stray from it?"""
    for statistic in STATISTICS:
        if statistic not in real:
            continue
        tally, observed = exact[statistic], real[statistic]
        row = "played against real", name, statistic
        if tally.figure is None or "rounds" not in real:
            yield Comparison(*row, None, tally.figure, observed, None, None, Verdict.UNGRADED)
            continue
        cases = 18 * real["rounds"] * tally.cases
        # A card that always or never saves par still leaves room for half a case.
        error = tally.scale * sqrt(max(tally.variance, 0.5 / cases) / cases)
        errors = abs(observed - tally.figure) / error
        verdict = (
            Verdict.GAP if errors > GAP else Verdict.UNUSUAL if errors > UNUSUAL else Verdict.OK
        )
        low, high = tally.figure - UNUSUAL * error, tally.figure + UNUSUAL * error
        if statistic.endswith("_pct"):
            low, high = max(low, 0), min(high, 100)
        yield Comparison(*row, float(round(cases)), tally.figure, observed, low, high, verdict)
