"""One source, through every stage that is out of date."""

from dataclasses import asdict, fields
from pathlib import Path
from typing import TypedDict

from pipeline import files
from pipeline.check.findings import Finding
from pipeline.check.verdict import admit, check_set
from pipeline.errors import GolfcardsError, InvalidSetError
from pipeline.messages import log
from pipeline.options import Options
from pipeline.qa.stats_file import RealStats, read_stats
from pipeline.sets.csvfile import csv_bytes
from pipeline.sets.season import Season
from pipeline.sets.store import read_set, set_contents
from pipeline.workflow.ledger import Ledger
from pipeline.workflow.sources import Source

PRODUCTS = ("cards.pdf", "courses.pdf", "report.html", "accuracy.csv", "findings.csv")


class BuildResult(TypedDict):
    """`changed` is False if everything was up to date."""

    passed: bool
    verdict: str
    left_out: list[str]
    changed: bool


def build(
    source: Source, out: Path, options: Options, stats_file: Path | None, password: str | None
) -> BuildResult:
    ledger = Ledger(out)
    stats_file = stats_file or source.beside(".stats.csv")
    source_inputs = files.digest(files.code_digest(), *source.files)
    design = files.digest(*files.own_files("templates/fonts", "templates/print"))
    report_inputs = files.digest(
        source_inputs, design, *files.own_files("templates/report"), options, stats_file
    )
    print_inputs = files.digest(source_inputs, design, options.paper, options.skip_invalid)
    changed = any(map(ledger.altered, ("set", "check"))) or not (
        ledger.is_current("report", report_inputs)
        and all(ledger.is_current(name, print_inputs) for name in ("cards.pdf", "courses.pdf"))
    )
    if changed:
        stats = read_stats(stats_file) if stats_file else None
        _update_set(ledger, source, source_inputs, password)
        season, findings = _check(ledger, source, options)
        _print(ledger, season, options, print_inputs)
        _report(ledger, season, findings, stats, options, report_inputs)
    passed, verdict, left_out = ledger.result("report")
    return BuildResult(passed=passed, verdict=verdict, left_out=left_out, changed=changed)


def refuse_if_edited(ledger: Ledger) -> None:
    if edited := [path for path in ledger.altered("set") if path.exists()]:
        folder = edited[0].parent
        raise GolfcardsError(
            f"{edited[0]} has been edited, and the edits would be lost. To keep them, "
            f"move {folder} into raw/ under a new name; to drop them, delete it."
        )


def _update_set(ledger: Ledger, source: Source, inputs: str, password: str | None) -> None:
    folder = ledger.folder / "set"
    if source.path.resolve() == folder.resolve():
        return
    refuse_if_edited(ledger)
    if ledger.is_current("set", inputs):
        return
    if source.is_set:
        raw = read_set(source.path)
    else:
        from pipeline.extract.run import extract_set

        raw = extract_set(source.files, password)
    files.write(dict.fromkeys(ledger.folder / name for name in PRODUCTS))
    contents = {f"set/{path.name}": data for path, data in set_contents(raw, folder).items()}
    ledger.commit("set", inputs, contents)


def _check(ledger: Ledger, source: Source, options: Options) -> tuple[Season, list[Finding]]:
    raw = read_set(ledger.folder / "set")
    findings = check_set(raw)
    table = csv_bytes([field.name for field in fields(Finding)], map(asdict, findings))
    ledger.commit("check", "", {"findings.csv": table})
    try:
        return admit(raw, findings, options.skip_invalid), findings
    except InvalidSetError:
        from pipeline.qa.report import refusal_html

        refusal = {"report.html": refusal_html(source.name, findings), "findings.csv": table}
        ledger.commit("report", "", dict.fromkeys(PRODUCTS) | refusal)
        raise


def _print(ledger: Ledger, season: Season, options: Options, inputs: str) -> None:
    from pipeline.render.run import cards_pdf, courses_pdf

    for name, make, parts in (
        ("cards.pdf", cards_pdf, season.golfers),
        ("courses.pdf", courses_pdf, season.events),
    ):
        if not ledger.is_current(name, inputs):
            if parts:
                log.info(f"Printing {ledger.folder / name}")
            ledger.commit(name, inputs, {name: make(season, options.paper) if parts else None})


def _report(
    ledger: Ledger,
    season: Season,
    findings: list[Finding],
    stats: RealStats | None,
    options: Options,
    inputs: str,
) -> None:
    if not ledger.is_current("report", inputs):
        from pipeline.qa.run import run_qa

        log.info(f"Playing the cards for {ledger.folder / 'report.html'}")
        assessment, outputs = run_qa(season, findings, stats, options)
        result = assessment.passed, assessment.verdict, list(season.left_out)
        ledger.commit("report", inputs, outputs, result)
