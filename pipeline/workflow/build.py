"""Taking one source of any game through every stage that is out of date."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, dataclass, fields, replace
from enum import Enum, auto
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypedDict

from pipeline.base import files
from pipeline.base.errors import (
    GolfcardsError,
    InvalidSetError,
    NoPangoError,
    UnprintableError,
    message_of,
    option_error,
)
from pipeline.base.findings import Finding, errors
from pipeline.base.ledger import TUNED, HeldLedger, Ledger, Outputs
from pipeline.base.messages import Message, log
from pipeline.base.options import Options, Rating, Tuning
from pipeline.base.source import RESULTS, Source
from pipeline.base.workers import in_parallel, workers
from pipeline.base.writing import refuse_inputs
from pipeline.games import CORRECTOR, Game, Review, game_of, is_set
from pipeline.migrations.designs import retired_designs
from pipeline.printing.options import Printing
from pipeline.printing.printer import CARDS, ERRATA
from pipeline.realstats.accuracy.comparison import (
    PAGE,
    TABLE,
    Build,
    Report,
    Reporter,
    refusal_files,
)
from pipeline.tables.mentions import mentions_in, place_of, without
from pipeline.tables.reading import csv_bytes
from pipeline.tables.roster import Roster
from pipeline.workflow.fingerprints import fingerprints
from pipeline.workflow.print_job import print_what_can_be
from pipeline.workflow.settings import read_settings

Overrides = Mapping[str, Mapping[str, Any]]
"""By section and key, as in a source's settings."""
Follower = Callable[[Source, Ledger, Mapping[str, Roster]], None]
"""Makes a source's settings follow renames, given the things that each of their sections names."""


class BuildResult(TypedDict):
    """The verdict of a build's report. `changed` is False if everything was up to date."""

    passed: bool
    verdict: str
    plays_as_printed: bool | None
    true_to_life: bool | None
    left_out: list[str]
    changed: bool


class Stage(Enum):
    """The steps of a build that a watcher is told of, in their order."""

    READING = auto()
    CHECKING = auto()
    PRINTING = auto()
    PLAYING = auto()
    TUNING = auto()
    """Tuning the season, and printing and playing the tuned one, if the settings ask for it."""


@dataclass(frozen=True)
class Watcher:
    """Someone who follows a build, and may end its process whenever `writing` is free."""

    reached: Callable[[Stage], None]
    writing: AbstractContextManager[object]


REFUSED = "refused:"
"""Before the fingerprint of a report that only lists errors, so that it is never current."""
UNPRINTED = "unprinted:"
"""Likewise for a print that could not be made, or not whole, so that it is tried again."""


@dataclass(frozen=True)
class Plan:
    """What a build of a source would read, and with which choices."""

    game: Game[Any, Any]
    source: Source
    stats: list[Path]
    options: Options
    printing: Printing
    rating: Rating
    tuning: Tuning | None
    """How the season is also to be tuned, if it is."""

    @classmethod
    def of(cls, source: Source, overrides: Overrides, stats_file: Path | None = None) -> "Plan":
        """Gather a source's game, statistics and settings. `overrides` win over its settings."""
        game, settings = game_of(source.path), read_settings(source.beside(".toml"))
        if "tune" in settings and not game.tune:
            raise GolfcardsError(
                f"{source.beside('.toml')}: a season of {game.title} cannot be tuned. "
                "Take out the section [tune]."
            )
        return cls(
            game,
            source,
            [stats_file] if stats_file else [] if source.is_stats else source.stats,
            Options(**{"rounds": game.rounds, **settings["build"], **overrides.get("build", {})}),
            Printing(**{**settings["print"], **overrides.get("print", {})}),
            Rating(**settings["rate"]),
            Tuning(**settings["tune"]) if "tune" in settings else None,
        )

    def files(self) -> list[Path]:
        """List every file and folder that the build reads."""
        courses = filter(None, [self.rating.courses])
        return [*self.game.files(self.source), *self.stats, *self.printing.inputs, *courses]

    def fingerprints(self) -> dict[str, str]:
        """Give the fingerprint of what each stage depends on, by the stage's name."""
        choices = self.options, self.printing, self.rating, self.tuning
        return fingerprints(self.game, self.source, self.stats, *choices)


def is_up_to_date(ledger: Ledger, inputs: Mapping[str, str]) -> bool:
    """Say whether each stage last ran on these inputs, and no unwanted tuned season is left."""
    is_current = all(ledger.is_current(stage, inputs[stage]) for stage in inputs)
    return is_current and not any(
        map(ledger.has_files, _of_the_tuned(ledger.stages) - inputs.keys())
    )


def _of_the_tuned(stages: Iterable[str]) -> set[str]:
    return {stage for stage in stages if stage.startswith(f"{TUNED}/")}


def run_stages(
    source: Source,
    out: Path,
    overrides: Overrides,
    stats_file: Path | None = None,
    password: str | None = None,
    edits: str | None = None,
    watcher: Watcher | None = None,
    *,
    follow: Follower,
) -> BuildResult:
    """Run each stage of a source's build whose inputs have changed, and return the verdict.

    With a `watcher`, the earlier build stays whole until this one has ended.
    """
    plan = Plan.of(source, overrides, stats_file)
    read = plan.files()
    for folder in (out, *[out / TUNED] * bool(plan.tuning)):
        _refuse_own_output(plan.game, source, folder, read)
    ledger = HeldLedger(out, read, watcher.writing) if watcher else Ledger(out, read)
    CORRECTOR.settle_edits(ledger, edits)  # the folder may hold a build of another game
    if plan.game.corrector:
        plan.game.corrector.merge_downloads(source)
    source.mention_lookalikes()
    inputs = plan.fingerprints()
    changed = not is_up_to_date(ledger, inputs)
    if changed:
        with ledger if isinstance(ledger, HeldLedger) else nullcontext():
            told, used = {*overrides.get("print", ())}, None
            while inputs != used:  # again, if settings or corrections have followed a rename
                update = _Update(plan.game, source, ledger, used := inputs, watcher, told)
                update.read(plan, password, follow)
                plan = Plan.of(source, overrides, stats_file)
                inputs = plan.fingerprints()
            update.run(plan)
    passed, verdict, left_out, _, (as_printed, _), (true, _) = ledger.result("report")
    return BuildResult(
        passed=passed,
        verdict=verdict,
        plays_as_printed=as_printed,
        true_to_life=true,
        left_out=left_out,
        changed=changed,
    )


def _refuse_own_output(game: Game[Any, Any], source: Source, out: Path, read: list[Path]) -> None:
    """Refuse to write over an input, or into a folder whose files the next build would read."""
    gathered = source.path.is_dir() and (source.is_stats or not is_set(source.path))
    if source.path.resolve() in [(out / "set").resolve(), *[out.resolve()] * gathered]:
        raise option_error("{} would be its own output. Choose another {out}.", source.path)
    for stage in game.prints:
        refuse_inputs([out / f"{stage}.pdf"], stage, read)
    refuse_inputs([out / PAGE, out / TABLE], "report", read)


@dataclass(frozen=True)
class _Work:
    """The prints and the report that have been started."""

    printing: Printing
    stages: list[str]
    early: int
    """How many of the printing stages are finished before the report."""
    made: Iterator[tuple[Outputs, str]]
    reporter: Reporter | None


@dataclass
class _Update:
    game: Game[Any, Any]
    source: Source
    ledger: Ledger
    inputs: Mapping[str, str]
    watcher: Watcher | None
    told: Collection[str]
    """The print options that the caller gave, and so are not from the settings."""
    within: str = ""
    """What begins the names of its stages and files. For the tuned season, that is its folder."""
    _read: tuple[Any, Review, Any] | None = None
    """The set, what makes its review, and the real statistics, from `read` until `run`."""

    def _reach(self, stage: Stage) -> None:
        if self.watcher and not self.within:
            self.watcher.reached(stage)

    def _is_stale(self, stage: str) -> bool:
        return not self.ledger.is_current(self.within + stage, self.inputs[self.within + stage])

    def _commit(self, stage: str, outputs: Outputs, result: Any = None, mark: str = "") -> None:
        """Write a stage's files. A `mark` before its fingerprint keeps it from being current."""
        own = {self.within + name: content for name, content in outputs.items()}
        inputs = mark + self.inputs[self.within + stage]
        self.ledger.commit(self.within + stage, inputs, own, result, whole=stage == "set")

    @property
    def _tuned(self) -> "_Update":
        return replace(self, within=f"{TUNED}/", _read=None)

    @property
    def _afresh(self) -> bool:
        return not self.ledger.was_made_from("review", self.inputs["review"])

    def read(self, plan: Plan, password: str | None, follow: Follower) -> None:
        """Read the real statistics and the set, and let the settings follow the set's names."""
        from pipeline.realstats.golfer_stats.stats import load_stats

        to_report = self._afresh or self._is_stale("report")
        readers = ["set", "report", *[CARDS] * plan.printing.has_backs]
        is_needed = to_report or (plan.tuning and any(map(self._tuned._is_stale, readers)))
        is_needed = is_needed or (plan.printing.has_backs and self._is_stale(CARDS))
        real = load_stats(plan.stats, plan.rating) if plan.stats and is_needed else None
        raw, review = plan.game.prepare(
            self.ledger, self.source, self.inputs, plan.rating, password
        )
        follow(self.source, self.ledger, plan.game.rosters(self.ledger, self.source, raw))
        self._read = raw, review, real

    def run(self, plan: Plan) -> None:
        """Check, print and play what was read. Workers start on a large set in case it passes."""
        assert self._read
        (raw, review, real), self._read = self._read, None
        game, ledger, afresh = self.game, self.ledger, self._afresh
        options, printing = plan.options, plan.printing
        to_report = afresh or self._is_stale("report")
        self._withdraw_tuned(plan)
        if afresh:
            self._withdraw(*ledger.stages.keys() - game.own_stages - _of_the_tuned(ledger.stages))
        self._copy_results()
        self._reach(Stage.CHECKING)
        start = partial(self._start, printing, options if to_report else None, real)
        hoped_for = game.if_sound(raw) if workers() > 1 else None
        work = start(hoped_for, True) if hoped_for else None
        findings = game.check(raw)
        if findings:
            self._review(raw, review, findings)
        if errors(findings):
            work = None  # which calls it off
        ready = self._admit(raw, findings, options)
        if not self.watcher and any(finding.check == "doubt" for finding in findings):
            log.warning(f"Some values are in doubt.{self._advice}")
        work = work or start(ready, bool(hoped_for))
        self._review(raw, review, findings)
        bought = (raw, ready) if plan.tuning else None
        del raw, review  # they hold the box of every value, twice
        unprinted = self._finish(work, findings, real)
        if bought and any(map(self._is_stale, _of_the_tuned(self.inputs))):
            self._reach(Stage.TUNING)
            of_the_tuned = self._tuned._tune(plan, *bought, real)
            unprinted = unprinted or of_the_tuned
        if unprinted:
            raise unprinted

    def _report(self, finish: Reporter, findings: list[Finding], real: Any) -> Report:
        self._reach(Stage.PLAYING)
        log.info(f"Playing the cards for {self.ledger.folder / self.within / PAGE}")
        has_review = bool(self._advice) and not self.within
        return finish(findings, real, Build(self.source.name, has_review))

    def _tune(self, plan: Plan, raw: object, ready: object, real: Any) -> GolfcardsError | None:
        """Tune the bought set, and print and play the tuned one. Give any fault of its prints."""
        game, folder = self.game, self.ledger.folder / self.within
        assert game.tune
        assert plan.tuning
        if self._is_stale("set"):
            log.info(f"Tuning the season for {folder}")
            raw, _ = game.tune(raw, ready, real, plan.tuning)
            contents = game.store.contents(raw, folder / "set")
            self._commit("set", {f"set/{path.name}": data for path, data in contents.items()})
        else:
            raw = game.read(folder / "set")
        self._copy_results()
        findings = game.check(raw)
        ready = game.admit(raw, errors(findings), plan.options.skip_invalid)  # and warn only once
        options = plan.options if self._is_stale("report") else None
        is_large = workers() > 1 and bool(game.if_sound(raw))
        work = self._start(plan.printing, options, real, ready, is_large)
        return self._finish(work, findings, real)

    def _withdraw_tuned(self, plan: Plan) -> None:
        """Remove the tuned season if it is not wanted, or was not made from what there is now."""
        stage = f"{TUNED}/set"
        if not (plan.tuning and self.ledger.was_made_from(stage, self.inputs[stage])):
            for stage in sorted(_of_the_tuned(self.ledger.stages)):
                self.ledger.withdraw(stage, f"{stage}.pdf")

    def _copy_results(self) -> None:
        """Copy the real results to beside the built set, where its tournaments look for them."""
        if not (results := self.source.beside(RESULTS)):
            self.ledger.withdraw(f"{self.within}results", f"{self.within}set{RESULTS}")
        elif self._is_stale("results"):
            self._commit("results", {f"set{RESULTS}": files.read(results)})

    def _withdraw(self, *others: str) -> None:
        """Remove the report and prints. The verdict goes first, in case another file is locked."""
        self.ledger.withdraw("report", TABLE)
        for stage in (*self.game.prints, *sorted(others)):
            self.ledger.withdraw(stage, f"{stage}.pdf")

    def _review(self, raw: object, review: Review, findings: list[Finding]) -> None:
        if self._is_stale("review"):
            table = csv_bytes([field.name for field in fields(Finding)], map(asdict, findings))
            pages = review(findings)
            suites = {f"suites/{n}.json": s.encode() for n, s in self.game.suites(raw).items()}
            outputs = {**pages, "findings.csv": table, **suites}
            self._commit("review", outputs, [*pages])

    @property
    def _advice(self) -> str:
        pages = [self.ledger.folder / name for name in self.ledger.result("review")]
        return "".join(
            f" Open {page} to see each beside the original and correct it." for page in pages
        )

    def _admit(self, raw: object, findings: list[Finding], options: Options) -> Any:
        try:
            return self.game.admit(raw, findings, options.skip_invalid)
        except InvalidSetError as error:
            self._withdraw(*_of_the_tuned(self.ledger.stages))
            page = refusal_files(self.source.name, findings, bool(self._advice))
            self._commit("report", page, mark=REFUSED)
            raise InvalidSetError(
                Message("{}{}", message_of(error), self._advice), findings
            ) from None

    def _naming_somebody(self, printing: Printing, ready: object) -> Printing:
        """Pass over each golfer or event in the settings that is not there to be printed."""
        roster = self.game.admitted(ready)
        lost = [m for m in mentions_in(printing) if m.key not in self.told and m.fault(roster)]
        for mention in lost:
            place = place_of(f"{self.source.name}.toml", "print")
            log.warning(f"{place}: {mention} is not used. {mention.fault(roster)}")
        return without(printing, lost)

    def _start(
        self, printing: Printing, options: Options | None, real: Any, ready: object, is_large: bool
    ) -> _Work:
        """Start the prints, and then the report's play."""
        stale = [*filter(self._is_stale, [*self.game.prints, *[ERRATA] * bool(self.within)])]
        printing = self._naming_somebody(printing, ready) if stale else printing
        for notice in retired_designs(printing.templates, self.game.name) if stale else ():
            log.warning(notice)
        with_real = self.game.with_real if real and printing.has_backs else None
        printed = with_real(ready, real) if with_real else ready
        jobs = [partial(self.game.printer.outputs, stage, printed, printing) for stage in stale]
        made = in_parallel(print_what_can_be, jobs, is_large)
        reporter = self.game.start_report(ready, options, False) if options else None
        return _Work(printing, stale, 1 if is_large else len(jobs), made, reporter)

    def _finish(self, work: _Work, findings: list[Finding], real: Any) -> GolfcardsError | None:
        """Write the prints and the report, and give any fault of the prints."""
        self._reach(Stage.PRINTING)
        prints = self._prints(work)
        faults = [*islice(prints, work.early)]
        try:
            report = self._report(work.reporter, findings, real) if work.reporter else None
        except Exception:
            list(prints)  # they do not depend on it
            raise
        faults += prints
        if report:  # last, since it says that the build is whole
            result = report.passed, report.verdict, report.left_out, report.wary, *report.verdicts
            self._commit("report", report.files, result)
        no_pango = (fault for fault in faults if isinstance(fault, NoPangoError))
        return next(chain(no_pango, filter(None, faults)), None)

    def _prints(self, work: _Work) -> Iterator[GolfcardsError | None]:
        """Write each print in turn, and give its fault if it has one."""
        folder = self.ledger.folder / self.within
        words = "The report is written, and so is every print that could be made."
        try:
            for stage in work.stages:
                log.info(f"Printing the {stage} of {folder}")
                outputs, fault = next(work.made)
                if stage == CARDS and not (outputs or fault):
                    log.warning(f"No card differs from those of {work.printing.differs_from}.")
                self._commit(stage, outputs, mark=UNPRINTED * bool(fault))
                yield UnprintableError(f"{fault} {words}") if fault else None
        except NoPangoError as error:
            for stage in filter(self._is_stale, work.stages):
                self._commit(stage, {}, mark=UNPRINTED)
            yield NoPangoError(f"{folder} is built, but for its PDFs. {error}")
