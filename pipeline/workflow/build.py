"""One source, through every stage that is out of date."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from pipeline import files
from pipeline.check.findings import Finding, errors, findings_csv
from pipeline.check.verdict import admit, check_set
from pipeline.errors import GolfcardsError, InvalidSetError
from pipeline.grid.location import is_grid_set
from pipeline.messages import log
from pipeline.options import GRID_ROUNDS, ROUNDS, Options, Printing, Rating
from pipeline.review.corrections import Corrected, read_corrections
from pipeline.sets.season import Season
from pipeline.sets.store import read_set
from pipeline.settings import read_settings
from pipeline.workflow import built_set, printed
from pipeline.workflow.ledger import Ledger
from pipeline.workflow.sources import Source, files_in

if TYPE_CHECKING:
    from pipeline.stats.golfers import RealStats


class BuildResult(TypedDict):
    """`changed` is False if everything was up to date."""

    passed: bool
    verdict: str
    left_out: list[str]
    changed: bool


def build(
    source: Source,
    out: Path,
    overrides: Mapping[str, Mapping[str, Any]],
    stats_file: Path | None = None,
    password: str | None = None,
    edits: str | None = None,
) -> BuildResult:
    """`overrides` are by section and key, as in the source's settings."""
    if source.path.resolve() == (out / "set").resolve():
        raise GolfcardsError(f"{source.path} would be its own output. Choose another --out.")
    settings = read_settings(source.beside(".toml"))
    is_grid = is_grid_set(source.path)
    options = Options(
        **{"rounds": GRID_ROUNDS if is_grid else ROUNDS, **settings["build"], **overrides["build"]}
    )
    printing = Printing(**{**settings["print"], **overrides["print"]})
    rating = Rating(**settings["rate"])
    ledger = Ledger(out)
    built_set.settle_edits(ledger, edits)
    stats_files = [stats_file] if stats_file else [] if source.is_stats else source.stats
    corrections_file = source.beside(".corrections.csv")
    inputs = _inputs(source, corrections_file, stats_files, rating, options, printing)
    if is_grid:
        inputs["charts"] = inputs.pop("extras")
        del inputs["source"], inputs["set"]
        if corrections_file:
            raise GolfcardsError(f"{corrections_file}: a grid set is corrected in its own tables.")

    changed = not all(ledger.is_current(stage, inputs[stage]) for stage in inputs)
    if changed and is_grid:
        from pipeline.grid import building

        building.update(ledger, source.path, inputs, stats_files, (options, printing, rating))
    elif changed:
        from pipeline.rate.run import load_stats

        reported = ledger.is_current("report", inputs["report"])
        stats = load_stats(stats_files, rating) if stats_files and not reported else None
        corrections = read_corrections(corrections_file)
        built_set.update_source(ledger, source, inputs["source"], password, rating)
        built = Corrected(read_set(out / built_set.SOURCE), corrections)
        if not ledger.is_current("set", inputs["set"]):
            printed.withdraw(ledger)
            files.write(dict.fromkeys(ledger.outputs("review") + ledger.outputs("report")))
            keep_in = corrections_file or source.sibling(".corrections.csv")
            built_set.write_set(ledger, built, inputs["set"], keep_in)
        _from_the_set(ledger, source.name, built, stats, (options, printing), inputs)
    passed, verdict, left_out = ledger.result("report")
    return BuildResult(passed=passed, verdict=verdict, left_out=left_out, changed=changed)


def _inputs(
    source: Source,
    corrections: Path | None,
    stats: list[Path],
    rating: Rating,
    options: Options,
    printing: Printing,
) -> dict[str, str]:
    """A fingerprint of all that each stage depends on."""

    def templates(*folders: str) -> str:
        return files.digest(*files.own_files(*(f"templates/{folder}" for folder in folders)))

    read = files.digest(files.code_digest(), *source.files)
    if source.is_stats:
        read = files.digest(read, rating, *files_in([rating.courses] if rating.courses else []))
    corrected = files.digest(read, source.name, corrections)
    admitted = files.digest(corrected, templates("fonts", "print"), options.skip_invalid)
    beside = files_in(path for path in (printing.templates, printing.differs_from) if path)
    return {
        "source": read,
        "set": corrected,
        "review": files.digest(corrected, templates("fonts", "report", "review")),
        **dict.fromkeys(printed.STAGES, files.digest(admitted, printing, *beside)),
        "report": files.digest(
            admitted, templates("report", "grid"), options, rating, *files_in(stats)
        ),
    }


def _review(
    ledger: Ledger, name: str, built: Corrected, findings: list[Finding], inputs: str
) -> None:
    if not ledger.is_current("review", inputs):
        from pipeline.review.page import review_html

        page = review_html(name, built, findings, ledger.folder / built_set.SOURCE)
        ledger.commit(
            "review", inputs, {"review.html": page, "findings.csv": findings_csv(findings)}
        )


def _admit(
    ledger: Ledger, name: str, built: Corrected, findings: list[Finding], options: Options
) -> Season:
    advice = f"Open {ledger.folder / 'review.html'} to see each beside the original and correct it."
    try:
        season = admit(built.set, findings, options.skip_invalid)
    except InvalidSetError as error:
        from pipeline.qa.report import refusal_html

        printed.withdraw(ledger)
        refusal = {"report.html": refusal_html(name, findings), "accuracy.csv": None}
        ledger.commit("report", "", refusal)
        raise InvalidSetError(f"{error}\n{advice}") from None
    if season.doubts:
        log.warning(f"Some values are in doubt. {advice}")
    return season


def _from_the_set(
    ledger: Ledger,
    name: str,
    built: Corrected,
    stats: "RealStats | None",
    choices: tuple[Options, Printing],
    inputs: Mapping[str, str],
) -> None:
    """Workers play the cards and then print them, while the review and report are written here."""
    from pipeline.qa.playing import Playing

    options, printing = choices
    findings = check_set(built.set)
    if errors(findings):
        _review(ledger, name, built, findings, inputs["review"])
    season = _admit(ledger, name, built, findings, options)
    reported = ledger.is_current("report", inputs["report"])
    playing = None if reported else Playing(season, options.rounds, options.seed)
    finish_printing = printed.start(ledger, season, printing, inputs["cards"])
    _review(ledger, name, built, findings, inputs["review"])
    if playing is None:
        finish_printing()
        return

    from pipeline.qa.run import run_qa

    log.info(f"Playing the cards for {ledger.folder / 'report.html'}")
    assessment, outputs = run_qa(season, findings, stats, options, playing)
    finish_printing()
    result = assessment.passed, assessment.verdict, list(season.left_out)
    ledger.commit("report", inputs["report"], outputs, result)
