"""This game's stages, as the registry takes them. Slow libraries wait until they are needed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pipeline.base.cache import remembered
from pipeline.base.findings import Finding
from pipeline.base.options import Options, Rating, Tuning
from pipeline.base.workers import MANY_GOLFERS, in_parallel, warm_up
from pipeline.base.writing import is_ours, write
from pipeline.percentile.rate.verdict_lines import RateResult, Verdict
from pipeline.percentile.set.admission import admit, season_without
from pipeline.percentile.set.card_back import with_statistics
from pipeline.percentile.set.invented_courses import playable
from pipeline.percentile.set.places import Places
from pipeline.percentile.set.raw import RawSet, is_guest
from pipeline.percentile.set.season import Season
from pipeline.percentile.set.store import is_set, read_set, set_contents
from pipeline.percentile.tune.outcome import Outcome
from pipeline.realstats.accuracy.comparison import Build, Report, Reporter, accuracy_csv
from pipeline.sets.admission import Checked
from pipeline.tables.roster import Roster
from pipeline.tournament.play.session import Host
from pipeline.tournament.storage.saves import Saved

if TYPE_CHECKING:
    from pipeline.realstats.golfer_stats.stats import RealStats

SLOW_MODULES = [f"percentile.{m}" for m in ("review.page", "qa.report", "rate.methods")]
"""Those that take a rebuild longest to import, so are worth loading while a user corrects."""
SLOW_IN_WORKERS = "percentile.render.cards", "printing.proof", "percentile.qa.dice.ranges"
"""Likewise, for its workers."""
_MOST_TO_SEND = 1000
"""Golfers. A worker writes the report's table, unless its copies would take much memory."""


def warm_up_for_a_build() -> None:
    """Have workers do what needs no set, in the gaps that the reading of its pages leaves them."""
    from pipeline.printing import weasy

    warm_up("documents.pages", *SLOW_IN_WORKERS, weasy.load, _audit_the_engine)


def _audit_the_engine() -> None:
    from pipeline.percentile.qa.audit.run import remembered_audit

    remembered_audit()


def check(raw: RawSet) -> list[Finding]:
    """Find every error and warning in a set."""
    return _checked(raw).findings


def suites(raw: RawSet) -> dict[str, str]:
    """Return the great-expectations suites that the check of a set runs, as JSON by name."""
    return _checked(raw).suites


def frames(raw: RawSet) -> dict[str, Any]:
    """Lay a set out as the pandas frames that its suites judge."""
    from pipeline.percentile.check.frames import lay_out

    return lay_out(raw, Places(raw), {})


def _checked(raw: RawSet) -> Checked:
    def run() -> Checked:
        from pipeline.percentile.check.run import run_checks

        return run_checks(raw)

    return remembered(run, raw.tables, raw.method)


def season_to_play(path: Path, skip_invalid: bool) -> Season:
    """Read and check a set for play. One that has no course is played on the invented ones."""
    raw = read_set(path)
    return admit(playable(raw), check(raw), skip_invalid)


def rate(
    paths: Sequence[Path], how: Rating, earlier: RawSet | None = None, add: bool = False
) -> tuple[RawSet, Verdict]:
    """Rate a set from statistics. With `add`, its cards join those of the `earlier` set."""
    from pipeline.percentile.rate.run import rate_set

    return rate_set(paths, how, lambda raw: admit(raw, check(raw)), earlier, add)


def rate_into(paths: Sequence[Path], out: Path, how: Rating, add: bool = False) -> RateResult:
    """Write a rated set at `out` or, with `add`, put more cards in the one that is there."""
    raw, verdict = rate(paths, how, read_set(out) if add or is_set(out) else None, add)
    contents = set_contents(raw, out)
    carried_on = [p for p in contents if add and (is_ours(p, "rate") or is_ours(p, "extract"))]
    job, added_to = ("add", out) if add else ("rate", None)
    write(contents, job, inputs=paths, ours=carried_on, whole=True, versioned=added_to)
    return RateResult(
        golfers=sum(not is_guest(row) for row in raw.rows("golfers")),
        events=len(raw.rows("events")),
        estimates=len(raw.rows("estimates")),
        left_out=[f"{row['who']}: {row['reason']}" for row in raw.rows("omitted")],
        **verdict,
    )


def tune(
    raw: RawSet, season: Season, stats: "RealStats | None", how: Tuning
) -> tuple[RawSet, Outcome]:
    """Return a copy of an admitted set that plays true, and what each remedy achieves."""
    from pipeline.percentile.tune.run import tune_season

    return tune_season(raw, season, stats, how)


def has_enough(stats: "RealStats") -> bool:
    """Say whether there are round scores, or enough statistics of any golfer, to rate from."""
    from pipeline.realstats.catalogue import can_rate

    return bool(stats.results) or any(map(can_rate, stats.golfers.values()))


def admitted(season: Season) -> Roster:
    """List the golfers and events that can be printed."""
    return Roster.of_names(season.names, {event.number: event.name for event in season.events})


def with_real(season: Season, stats: "RealStats") -> Season:
    """Return the season to print, with what the statistics beside it say of its golfers."""
    rated = with_statistics(season.rated, season.golfers, season.formerly, stats)
    return replace(season, rated=rated)


def if_sound(raw: RawSet) -> Season | None:
    """Return the season that a large set will be if it passes, so that workers can start on it."""
    if sum(not is_guest(row) for row in raw.rows("golfers")) >= MANY_GOLFERS:
        with suppress(Exception):  # the check will say what is wrong
            return season_without(raw, [])
    return None


def start_report(season: Season, options: Options, told: bool) -> Reporter:
    """Start playing the cards, and return what finishes the report.

    Workers begin before the rest of the report is even imported.
    """
    from pipeline.percentile.qa.dice.trials import start_trials
    from pipeline.percentile.qa.strategies import HoleTable

    guests, season = [card.name for card in season.guests], season.without_guests
    trials, table = start_trials(season, options.rounds, options.seed), HoleTable(season)

    def finish(findings: list[Finding], stats: "RealStats | None", build: Build | None) -> Report:
        from pipeline.percentile.qa.assessment import assess
        from pipeline.percentile.qa.report import report_html
        from pipeline.percentile.rate.methods import rate_again

        found = assess(season, stats, options, trials, table, rate_again, guests)
        shared = MANY_GOLFERS <= len(season.golfers) <= _MOST_TO_SEND
        csv = in_parallel(partial(accuracy_csv, found.ranges), [found.besides_ranges], shared)
        made = report_html(found, findings, build), next(csv)
        left_out = [*season.left_out]
        return Report(found.passed, found.verdict, left_out, *made, found.wary, found.verdicts)

    return finish


def host(saved: Saved) -> Host:
    """Return what a session needs to play a saved game of this kind."""
    from pipeline.percentile.play.by_hand import SeatedCourse, hole_odds
    from pipeline.percentile.play.course import dice_for

    return Host(SeatedCourse, dice_for, lambda result: {}, hole_odds)
