"""The grid game's stages, as the registry takes them. Slow libraries wait until they are needed."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pipeline.base.cache import note_first_time, remembered
from pipeline.base.errors import GolfcardsError
from pipeline.base.findings import Finding
from pipeline.base.ledger import Ledger, Outputs
from pipeline.base.messages import listed, log
from pipeline.base.options import GRID_ROUNDS, Options, Rating
from pipeline.base.source import Source
from pipeline.base.workers import warm_up
from pipeline.base.writing import write_if_unchanged
from pipeline.grid.check.folding import with_blanks_folded, with_wide_rows_folded
from pipeline.grid.rate.verdict import GridRateResult
from pipeline.grid.render.printer import TAKES
from pipeline.grid.set.admission import Wanted, admit_whole_parts
from pipeline.grid.set.assemble import GridSet
from pipeline.grid.set.parsing import Parsed
from pipeline.grid.set.rated import card_marks
from pipeline.grid.set.roster import roster_of
from pipeline.grid.set.store import (
    SAMPLE,
    STORE,
    RawGrid,
    contents_of,
    open_grid,
    read_grid,
    save_grid,
)
from pipeline.printing.options import Printing, Scope
from pipeline.printing.printer import CARDS
from pipeline.realstats.accuracy.comparison import Reporter
from pipeline.sets.admission import Checked
from pipeline.tables.roster import Roster
from pipeline.tournament.play.session import Host
from pipeline.tournament.storage.saves import Saved

if TYPE_CHECKING:
    from pipeline.realstats.golfer_stats.stats import RealStats


def check(raw: RawGrid) -> list[Finding]:
    """Find every error and warning in a set. A part's many blanks, or too wide rows, are one."""
    return with_wide_rows_folded(raw, with_blanks_folded(raw, every_fault(raw)))


def every_fault(raw: RawGrid) -> list[Finding]:
    """Find what `check` does, with each cell apart."""
    return _checked(raw).findings


def suites(raw: RawGrid) -> dict[str, str]:
    """Return the great-expectations suites that the check of a set runs, as JSON by name."""
    return _checked(raw).suites


def frames(raw: RawGrid) -> dict[str, Any]:
    """Lay a set out as the pandas frames that its suites judge."""
    from pipeline.grid.check.frames import Evidence

    return Evidence(raw).lay_out({})


def check_as_a_box(raw: RawGrid) -> list[Finding]:
    """Find what `check` does, in words that name cards, charts and holes instead of files."""

    def run() -> list[Finding]:
        from pipeline.grid.check.suite import check_box

        return check_box(raw)

    return remembered(run, "box", raw)


def _checked(raw: RawGrid) -> Checked:
    def run() -> Checked:
        from pipeline.grid.check.suite import check_grid

        return check_grid(raw)

    return remembered(run, raw)


def admit(raw: RawGrid, findings: list[Finding], skip_invalid: bool) -> GridSet:
    """Return all of a checked set that is whole, or refuse it."""
    return admit_whole_parts(raw, findings, check, skip_invalid, Wanted())


def load(path: Path, wanted: Wanted, skip_invalid: bool = False) -> GridSet:
    """Read, check and admit a set, for a command that needs only some of it."""
    raw = read_grid(path)
    return admit_whole_parts(raw, check(raw), check, skip_invalid, wanted)


def load_printable(path: Path, skip_invalid: bool) -> GridSet:
    """Load all of a set that can be printed: its cards and holes, even if it cannot be played."""
    return load(path, Wanted(charts=False), skip_invalid)


def prepare(_: Ledger, source: Source, *unused: object) -> tuple[RawGrid, Callable[..., Outputs]]:
    """Read a build's set. It has no corrections, and no pages for mending it."""
    if corrections := source.beside(".corrections.csv"):
        raise GolfcardsError(f"{corrections}: a grid set is corrected in its own tables.")
    return read_grid(source.path), lambda findings: {}


def rosters(_: Ledger, __: Source, raw: RawGrid) -> dict[str, Roster]:
    """Give the golfers and courses that the settings may name."""
    return {"print": roster_of(raw)}


def admitted(grid: GridSet) -> Roster:
    """List the golfers and courses that can be printed."""
    return Roster.of_names(grid.golfers, {course.number: course.name for course in grid.courses})


def rate(
    stats: Sequence[Path], out: Path, how: Rating, course: str | None = None
) -> GridRateResult:
    """Rate cards into the set at `out`, or a new one.

    Only its charts and that course need be right. If a rated card is replaced by another, the
    tables are first copied to `replaced-N/`.
    """
    from pipeline.grid.rate.rows import with_one_plain_golfer, without_golfers
    from pipeline.grid.rate.run import rate_into, refuse_other_options
    from pipeline.realstats.golfer_stats.stats import read_stats

    refuse_other_options(how)
    real = read_stats(stats, how.season, how.map, how.same, how.par, how.golfer)
    opened = open_grid(out) if any(path.exists() for path in STORE.paths(out)) else None
    raw = opened.raw if opened else without_golfers(read_grid(SAMPLE))
    bare, wanted = with_one_plain_golfer(raw), Wanted(courses=[course or ""])
    grid = admit_whole_parts(bare, check(bare), check, False, wanted).on(course)
    changed, verdict = rate_into(raw, grid, real, how.golfer)
    listed_clubs = (club for (club,) in Parsed(bare).groups("clubs"))
    if lacking := listed(club for club in listed_clubs if club not in grid.charts.clubs):
        verdict["warnings"].append(f"To get {lacking} into these bags, finish each and rate again.")
    if opened:
        before, after = (card_marks(Parsed(each)) for each in (raw, changed))
        save_grid(opened, changed, keep=not before.items() <= after.items())
    else:
        write_if_unchanged({}, contents_of(changed, out))
    return verdict


def has_enough(stats: "RealStats") -> bool:
    """Say whether any golfer has enough statistics, or round scores, to be rated."""
    from pipeline.grid.rate.aims import can_rate

    return any(map(can_rate, stats.golfers.values())) or bool(
        stats.results and stats.results.events
    )


def load_to_print(path: Path, stage: str, printing: Printing, scope: Scope) -> GridSet:
    """Load the part of a set that one command prints, and refuse options that it cannot follow."""
    taken = Printing.options(*TAKES[stage])
    for option in Printing.options():
        if option not in taken and getattr(printing, option.name) != option.default:
            raise GolfcardsError(f"The grid game's {stage} take no {option.keyword}. Leave it out.")
    if printing.large_print and "deck" not in TAKES[stage]:
        log.warning(f"The grid game's {stage} have no large print, so are at their usual size.")
    if stage == CARDS:
        others = bool(printing.top or not printing.golfer)
        wanted = Wanted(printing.golfer, others, courses=(), charts=False)
    elif stage == "charts":
        wanted = Wanted(other_golfers=False, courses=())
    else:
        courses = [scope.course] if scope.course else None
        wanted = Wanted(other_golfers=False, courses=courses, holes=scope.hole, charts=False)
    is_a_book = stage in ("courses", "charts") and not scope.hole
    if is_a_book and (
        printing.templates or note_first_time(stage, scope.course, printing.ink, *STORE.paths(path))
    ):
        from pipeline.printing import weasy

        warm_up("printing.boards", weasy.load)
    grid = load(path, wanted, scope.skip_invalid).on(scope.course)
    return grid.with_holes(scope.hole) if scope.hole else grid


def start_report(grid: GridSet, options: Options, told: bool) -> Reporter:
    """Return what makes a set's report.

    The usual rounds are fewer for a large set, unless the report was `told` to play them.
    """
    from pipeline.grid.qa.report import grid_report

    thrifty = options.rounds == GRID_ROUNDS and not told
    return lambda findings, stats, _: grid_report(grid, options, findings, stats, thrifty)


def host(saved: Saved) -> Host:
    """Return what a session needs to play a saved game of this kind."""
    from pipeline.grid.play.course import GridCourse, dice_for
    from pipeline.grid.play.events import set_in
    from pipeline.grid.play.holes_page import holes_pages

    grid = set_in(saved)
    return Host(partial(GridCourse, grid), dice_for, partial(holes_pages, grid))
