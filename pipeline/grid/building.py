"""A grid set, through every stage that is out of date."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pipeline import files
from pipeline.check.findings import errors, findings_csv
from pipeline.grid.assemble import GridSet
from pipeline.grid.check import admit_checked, check_grid
from pipeline.grid.printing import cards_pdf, charts_pdf, maps_pdf
from pipeline.grid.report import grid_report
from pipeline.grid.tables import read_grid
from pipeline.messages import log
from pipeline.options import Options, Printing, Rating
from pipeline.qa.report import refusal_html
from pipeline.rate.run import load_stats
from pipeline.workflow.ledger import Ledger


def _cards(grid: GridSet, printing: Printing) -> bytes:
    """A build's flags may be meant for the other game's cards, which have backs."""
    layout = "sheets" if printing.as_pictures else printing.layout
    return cards_pdf(grid, replace(printing, backs="none", layout=layout))[1]


_PRINTED: dict[str, Callable[[GridSet, Printing], bytes]] = {
    "cards": _cards,
    "charts": charts_pdf,
    "courses": maps_pdf,
}


def update(
    ledger: Ledger,
    folder: Path,
    inputs: Mapping[str, str],
    stats: Sequence[Path],
    choices: tuple[Options, Printing, Rating],
) -> None:
    options, printing, rating = choices
    raw = read_grid(folder)
    real = load_stats(stats, rating) if stats else None
    parsed, findings = check_grid(raw)
    ledger.commit("review", inputs["review"], {"findings.csv": findings_csv(findings)})
    if errors(findings):
        for stage in _PRINTED:
            ledger.commit(stage, "", {f"{stage}.pdf": None})
        ledger.commit("report", "", {"report.html": refusal_html(raw.name, findings, review=False)})
    grid = admit_checked(raw, parsed, findings)
    stale = [stage for stage in _PRINTED if not ledger.is_current(stage, inputs[stage])]
    files.write(dict.fromkeys(path for stage in stale for path in ledger.outputs(stage)))
    for stage in stale:
        log.info(f"Printing the {stage} of {ledger.folder}")
        ledger.commit(stage, inputs[stage], {f"{stage}.pdf": _PRINTED[stage](grid, printing)})
    if not ledger.is_current("report", inputs["report"]):
        log.info(f"Playing the cards for {ledger.folder / 'report.html'}")
        report = grid_report(grid, findings, real, options)
        ledger.commit("report", inputs["report"], report.files, (report.passed, report.verdict, []))
