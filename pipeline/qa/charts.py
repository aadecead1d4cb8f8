"""The report's charts, as SVG to be put inline."""

import io
from collections.abc import Sequence

import matplotlib
import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pipeline.qa.assessment import Assessment
from pipeline.qa.comparison import EVERYONE, STATISTICS, Comparison, Verdict

_GREEN, _AMBER, _RED, _PALE = "#17452f", "#b26a00", "#b3261e", "#b9d3bd"
_LOOKS = {
    Verdict.OK: (_GREEN, "o"),
    Verdict.UNGRADED: ("#777777", "o"),
    Verdict.UNUSUAL: (_AMBER, "s"),
    Verdict.GAP: (_RED, "X"),
    Verdict.FAIL: (_RED, "X"),
}
_MOST_NAMED = 6


def charts(assessment: Assessment) -> dict[str, Markup]:
    style = {
        "svg.fonttype": "none",
        "svg.hashsalt": "golfcards",
        "text.parse_math": False,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "font.size": 10,
    }
    to_par = [
        row
        for row in assessment.statistics
        if row.measure == "to_par_per_round" and row.golfer != EVERYONE
    ]
    with matplotlib.rc_context(style):  # type: ignore[arg-type]
        drawn = {
            "ranges": _strays(
                assessment.ranges.pooled, "On the card (%)", "Dice less card (points)"
            ),
            "statistics": _strays(to_par, "Exact score to par, a round", "Simulated less exact"),
        }
        if assessment.real and assessment.real.played:
            drawn["real"] = _real(assessment.real.played)
    return drawn


def _figures(rows: Sequence[Comparison], *names: str) -> np.ndarray:
    return np.array([[getattr(row, name) for row in rows] for name in names], dtype=float)


def _dots(axes: Axes, rows: Sequence[Comparison], x: np.ndarray, y: np.ndarray) -> None:
    for verdict, (colour, marker) in _LOOKS.items():
        chosen = np.array([row.verdict is verdict for row in rows], dtype=bool)
        size = 3 if len(rows) > 40 and marker == "o" else 6
        axes.plot(x[chosen], y[chosen], marker, color=colour, markersize=size, zorder=3)


def _strays(rows: Sequence[Comparison], across: str, up: str) -> Markup:
    figure = Figure(figsize=(10, 2.9), layout="constrained")
    axes = figure.subplots()
    expected, observed, low, high = _figures(rows, "expected", "observed", "low", "high")
    axes.vlines(expected, low - expected, high - expected, color=_PALE, linewidth=2.5)
    axes.axhline(0, color="#555555", linewidth=0.6)
    _dots(axes, rows, expected, observed - expected)
    axes.set(xlabel=across, ylabel=up)
    return _svg(figure)


def _real(played: Sequence[Comparison]) -> Markup:
    measures = [name for name in STATISTICS if any(row.measure == name for row in played)]
    down = -(-len(measures) // 4)
    figure = Figure(figsize=(10, 2.5 * down + 0.3), layout="constrained")
    for place, measure in enumerate(measures, 1):
        axes = figure.add_subplot(down, 4, place)
        rows = [row for row in played if row.measure == measure and row.expected is not None]
        card, real, low, high = _figures(rows, "expected", "observed", "low", "high")
        axes.hlines(card, low, high, color=_PALE, linewidth=4 if len(rows) <= 40 else 0.5)
        _dots(axes, rows, real, card)
        if len(rows) <= _MOST_NAMED:
            for row, x, y in zip(rows, real, card, strict=True):
                above = 6 if y >= np.median(card) else -12
                surname = row.golfer.split()[-1].encode("latin-1", "ignore").decode("latin-1")
                axes.annotate(
                    surname, (x, y), (0, above), textcoords="offset points", ha="center", size=8
                )
        edges = np.array([axes.get_xlim(), axes.get_ylim()])
        span = edges.min() - np.ptp(edges) * 0.1, edges.max() + np.ptp(edges) * 0.1
        axes.plot(span, span, color="#555555", linewidth=0.6)
        axes.set(xlim=span, ylim=span)
        axes.set_title(STATISTICS[measure], size=10)
    figure.supxlabel("Real season", size=10)
    figure.supylabel("Played by the card", size=10)
    return _svg(figure)


def _svg(figure: Figure) -> Markup:
    text = io.StringIO()
    nothing = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    figure.savefig(text, format="svg", metadata=nothing, transparent=True)
    return Markup(text.getvalue()[text.getvalue().index("<svg") :])
