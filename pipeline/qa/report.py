"""The report as one HTML file that needs nothing else."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from engine.percentile.wording import STRATEGY_NAMES
from pipeline.check.findings import Finding, summary
from pipeline.qa.comparison import EVERYONE, LABELS, STATISTICS, Comparison, Verdict
from pipeline.render.face import card_face
from pipeline.sets.columns import GOLFERS
from pipeline.templating import offline_page

if TYPE_CHECKING:
    from pipeline.qa.assessment import Assessment

_AS_PRINTED = re.compile(
    r"(G4G! par 4|G4G! par 5 from the (fairway|rough)|Drive|(Approach|Going for it) from the tee"
    r"|Chip from the \w+|\S+ putt)(, rated \S+)?: (?!perfect|PENALTY|the same|does not|missed)"
)
"""The ranges that can be read straight off a card. A golfer's detail shows these, and failures."""


def _by_golfer(rows: Iterable[Comparison]) -> dict[str, list[Comparison]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.golfer].append(row)
    return grouped


def _page(template: str, findings: list[Finding], **values: object) -> bytes:
    return offline_page(
        f"report/{template}", findings=findings, summary=summary(findings), **values
    )


def refusal_html(title: str, findings: list[Finding], review: bool = True) -> bytes:
    """The report on a set whose errors stopped the cards."""
    return _page("refusal.html", findings, title=title, review=review)


def report_html(assessment: "Assessment", findings: list[Finding]) -> bytes:
    from pipeline.qa.chance import FALSE_ALARMS, POWER
    from pipeline.qa.charts import charts

    real = assessment.real
    shown = (
        row
        for row in assessment.ranges.by_golfer
        if row.verdict is Verdict.FAIL or _AS_PRINTED.match(row.measure)
    )
    failures = assessment.failures
    return _page(
        "report.html",
        findings,
        title=assessment.season.title,
        a=assessment,
        charts=charts(assessment),
        failures=failures,
        failed=_by_golfer(failures),
        gaps=_by_golfer(assessment.gaps),
        ranges=_by_golfer(shown),
        statistics=_by_golfer(assessment.statistics),
        printed=_by_golfer(real.printed if real else []),
        played=_by_golfer(real.played if real else []),
        labels=LABELS | {name: column.label for name, column in GOLFERS.items()},
        measures=list(STATISTICS),
        everyone=EVERYONE,
        strategies=STRATEGY_NAMES,
        false_alarms=FALSE_ALARMS,
        power=POWER,
        face=card_face,
    )
