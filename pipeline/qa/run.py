"""The report's two files, from a season."""

from pipeline.check.findings import Finding
from pipeline.options import Options
from pipeline.qa.assessment import Assessment, assess
from pipeline.qa.comparison import accuracy_csv
from pipeline.qa.playing import Playing
from pipeline.qa.report import report_html
from pipeline.sets.season import Season
from pipeline.stats.golfers import RealStats


def run_qa(
    season: Season,
    findings: list[Finding],
    stats: RealStats | None,
    options: Options,
    started: Playing | None = None,
) -> tuple[Assessment, dict[str, bytes]]:
    assessment = assess(season, stats, options.rounds, options.seed, options.strict, started)
    return assessment, {
        "report.html": report_html(assessment, findings),
        "accuracy.csv": accuracy_csv(assessment.comparisons),
    }
