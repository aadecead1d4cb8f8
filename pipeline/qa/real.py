"""Comparison 3, card against real life."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import inf, sqrt

from engine.percentile.golfer import ChipForm, ChipRating, Golfer
from engine.statistics import Tally
from pipeline.qa.comparison import STATISTICS, Comparison, Verdict
from pipeline.qa.trial import Trial
from pipeline.rate.recipe import Copied, recipe
from pipeline.sets.season import Season
from pipeline.stats.golfers import Figures, RealStats

UNUSUAL, GAP = 2, 3
"""Standard errors."""


@dataclass(frozen=True)
class RealLife:
    file: str
    printed: list[Comparison]
    played: list[Comparison]
    figures: dict[str, Figures]
    """Of each golfer who has statistics."""
    without_statistics: list[str]
    without_a_card: list[str]
    proposals: list[tuple[str, str]]
    """A card without statistics, and a name in the statistics that is much like it."""

    @property
    def rounds(self) -> dict[str, float | None]:
        return {name: figures.get("rounds") for name, figures in self.figures.items()}

    @property
    def gaps(self) -> list[Comparison]:
        return [row for row in self.printed + self.played if row.verdict is Verdict.GAP]


def recorded_stats(season: Season) -> RealStats | None:
    """The statistics that a rated set was made from, by the names of its cards."""
    keys = {n: (g.season, g.name) for n, g in zip(season.names, season.golfers, strict=True)}
    figures, cases = (
        {name: record[key] for name, key in keys.items() if key in record}
        for record in (season.rated.figures, season.rated.cases)
    )
    return RealStats("the set's own record", figures, cases) if figures else None


def compare_with_real(season: Season, trials: Mapping[str, Trial], stats: RealStats) -> RealLife:
    cards = dict(zip(season.names, season.golfers, strict=True))
    matched = stats.match(list(cards))
    known = {n: f for n, f in stats.golfers.items() if f.keys() - {"rounds", "rank", "points"}}
    real = {name: known[matched[name]] for name in cards if matched.get(name) in known}
    spare = [name for name in known if name not in matched.values()]
    return RealLife(
        stats.file,
        [
            _printed(name, cards[name], copied, graded=cards[name] not in season.fitted)
            for name in real
            for copied in recipe(real[name], cards[name])
        ],
        [row for name in real for row in against_real(name, trials[name].exact, real[name])],
        real,
        [name for name in cards if name not in real],
        spare,
        [(name, near) for name in cards if name not in matched for near in stats.near(name, spare)],
    )


def _printed(name: str, card: Golfer, copied: Copied, graded: bool) -> Comparison:
    printed, wanted = str(getattr(card, copied.column)), str(copied.number)
    rating = getattr(card, copied.column)
    plain = not isinstance(rating, ChipRating) or rating.form is ChipForm.PLAIN
    if copied.slack is None or not plain or not graded:
        verdict = Verdict.UNGRADED
    elif printed.isdecimal() and wanted.isdecimal():
        verdict = Verdict.OK if abs(int(printed) - int(wanted)) <= copied.slack else Verdict.GAP
    else:
        same = printed == wanted or (printed, wanted) == ("A", "A(0)")
        verdict = Verdict.OK if same else Verdict.GAP
    comparison = "printed against real", name, copied.column
    return Comparison(*comparison, None, wanted, printed, None, None, verdict, copied.source)


def against_real(
    name: str, exact: Mapping[str, Tally], real: Figures, simulated_holes: float = inf
) -> Iterator[Comparison]:
    """If the card were the golfer's true self, how far could a season this long stray from it?

    `exact` is weighted for one hole. If it was simulated, that error is allowed for too.
    """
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
        error *= sqrt(1 + 18 * real["rounds"] / simulated_holes)
        errors = abs(observed - tally.figure) / error
        verdict = (
            Verdict.GAP if errors > GAP else Verdict.UNUSUAL if errors > UNUSUAL else Verdict.OK
        )
        low, high = tally.figure - UNUSUAL * error, tally.figure + UNUSUAL * error
        if statistic.endswith("_pct"):
            low, high = max(low, 0), min(high, 100)
        yield Comparison(*row, float(round(cases)), tally.figure, observed, low, high, verdict)
