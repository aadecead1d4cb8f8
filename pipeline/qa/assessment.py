"""All three comparisons for a season, and the verdict on them."""

from dataclasses import dataclass

from pipeline.messages import count
from pipeline.qa.comparison import Comparison, Verdict
from pipeline.qa.ranges import Ranges, compare_ranges
from pipeline.qa.real import RealLife, compare_with_real
from pipeline.qa.simulated import compare_statistics
from pipeline.qa.stats_file import RealStats
from pipeline.qa.trial import Trial, run_trials
from pipeline.sets.season import Season


@dataclass(frozen=True)
class Assessment:
    season: Season
    rounds: int
    seed: int
    strict: bool
    trials: dict[str, Trial]
    ranges: Ranges
    statistics: list[Comparison]
    real: RealLife | None

    @property
    def comparisons(self) -> list[Comparison]:
        real = self.real.printed + self.real.played if self.real else []
        return self.ranges.comparisons + self.statistics + real

    @property
    def failures(self) -> list[Comparison]:
        return [row for row in self.comparisons if row.verdict is Verdict.FAIL]

    @property
    def gaps(self) -> list[Comparison]:
        return self.real.gaps if self.real else []

    @property
    def passed(self) -> bool:
        return not self.failures and not (self.strict and self.gaps)

    @property
    def verdict(self) -> str:
        if failures := self.failures:
            return (
                f"Fail: the cards do not play as printed in {count(len(failures), 'comparison')}."
            )
        counts = (
            (len(self.season.left_out), "part", "left out for errors"),
            (len(self.season.doubts), "value", "in doubt"),
            (len(self.gaps), "gap", "from real life"),
        )
        buts = " and ".join(f"{count(n, noun)} {what}" for n, noun, what in counts if n)
        outcome = "Pass" if self.passed else "Fail under --strict"
        return f"{outcome}: the cards play as printed{f', with {buts}' if buts else ''}."


def assess(
    season: Season, stats: RealStats | None, rounds: int, seed: int, strict: bool = False
) -> Assessment:
    trials = dict(zip(season.names, run_trials(season, rounds, seed), strict=True))
    cards = dict(zip(season.names, season.golfers, strict=True))
    real = compare_with_real(cards, trials, stats) if stats else None
    ranges, statistics = compare_ranges(trials), compare_statistics(trials)
    return Assessment(season, rounds, seed, strict, trials, ranges, statistics, real)
