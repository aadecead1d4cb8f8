"""A source of the first game, through every stage that is out of date."""

import gc
from collections.abc import Mapping
from pathlib import Path

from pipeline import files
from pipeline.check.findings import Finding, errors, findings_csv
from pipeline.check.verdict import admit, check_set
from pipeline.errors import InvalidSetError
from pipeline.messages import log
from pipeline.options import Options, Printing, Rating
from pipeline.qa.playing import Playing
from pipeline.review.corrections import Corrected, read_corrections
from pipeline.sets.season import Season
from pipeline.sets.store import read_set
from pipeline.workflow import built_set, printed
from pipeline.workflow.ledger import Ledger
from pipeline.workflow.sources import Source


def update(
    ledger: Ledger,
    source: Source,
    inputs: Mapping[str, str],
    stats_files: list[Path],
    choices: tuple[Options, Printing, Rating],
    password: str | None,
) -> None:
    """Workers play the cards and then print them, while the review and report are written here."""
    from pipeline.rate.run import load_stats

    options, printing, rating = choices
    reported = ledger.is_current("report", inputs["report"])
    stats = load_stats(stats_files, rating) if stats_files and not reported else None
    built = _corrected(ledger, source, inputs, password, rating)
    findings = check_set(built.set)
    if errors(findings):
        _review(ledger, source.name, built, findings, inputs["review"])
    season = _admit(ledger, source.name, built, findings, options)
    playing = None if reported else Playing(season, options.rounds, options.seed)
    finish_printing = printed.start(ledger, season, printing, inputs["cards"])
    _review(ledger, source.name, built, findings, inputs["review"])
    del built  # it holds the box of every value, twice
    if playing is None:
        finish_printing()
        return

    from pipeline.qa.run import run_qa

    log.info(f"Playing the cards for {ledger.folder / 'report.html'}")
    assessment, outputs = run_qa(season, findings, stats, options, playing)
    finish_printing()
    result = assessment.passed, assessment.verdict, list(season.left_out)
    ledger.commit("report", inputs["report"], outputs, result)


def _corrected(
    ledger: Ledger, source: Source, inputs: Mapping[str, str], password: str | None, rating: Rating
) -> Corrected:
    corrections_file = source.beside(".corrections.csv")
    corrections = read_corrections(corrections_file)
    built_set.update_source(ledger, source, inputs["source"], password, rating)
    gc.collect()  # the PDF's objects refer to each other
    built = Corrected(read_set(ledger.folder / built_set.SOURCE), corrections)
    if not ledger.is_current("set", inputs["set"]):
        printed.withdraw(ledger)
        files.write(dict.fromkeys(ledger.outputs("review") + ledger.outputs("report")))
        keep_in = corrections_file or source.sibling(".corrections.csv")
        built_set.write_set(ledger, built, inputs["set"], keep_in)
    return built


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
