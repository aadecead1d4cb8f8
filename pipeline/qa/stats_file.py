"""Reads golfers' real statistics, and matches them to the cards."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pipeline.errors import GolfcardsError
from pipeline.messages import log
from pipeline.sets.cells import plain_dashes
from pipeline.sets.csvfile import read_table
from pipeline.sets.names import fold

Figures = dict[str, float]

_PERCENTAGES = (
    *("driving_accuracy", "gir", "go_for_green", "go_hit_green", "scrambling", "scrambling_rough"),
    *("scrambling_fringe", "scrambling_sand", "sand_save", "birdie_conversion", "three_putt"),
)
LIMITS = {
    "rounds": (1, 10_000),
    **{f"{name}_pct": (0, 100) for name in _PERCENTAGES},
    "putts_per_round": (10, 72),
    "scoring_average": (50, 150),
    "to_par_per_round": (-25, 75),
}
_NO_FIGURE = ("", "-", "--", "na", "n/a", "#n/a", "nan", "null", "none")


@dataclass(frozen=True)
class RealStats:
    file: str
    golfers: dict[str, Figures]

    def match(self, names: Sequence[str]) -> dict[str, str]:
        """Each card's name in this file: the same, or the only one alike but for accents."""
        matched = {name: name for name in names if name in self.golfers}
        cards = [(fold(name), name) for name in names if name not in matched]
        rows = [(fold(name), name) for name in self.golfers if name not in matched]
        for key, name in cards:
            alike = [row for folded, row in rows if folded == key]
            if len(alike) == 1 and sum(folded == key for folded, _ in cards) == 1:
                matched[name] = alike[0]
        return matched


def read_stats(path: Path) -> RealStats:
    table = read_table(path, ["name", *LIMITS])
    known = [column for column in table.columns if column in LIMITS]
    if "name" not in table.columns or not set(known) - {"rounds"}:
        raise GolfcardsError(
            f"{path} needs a column called name, and at least one of: {', '.join([*LIMITS][1:])}."
        )
    if unknown := [column for column in table.columns if column not in ("name", *known)]:
        log.warning(f"{path}: these columns are not known, so not used: {', '.join(unknown)}")

    golfers: dict[str, Figures] = {}
    for number, row in enumerate(table.rows, 1):
        place = f"{path}, row {number} ({row['name'] or 'no name'})"
        if not row["name"] or row["name"] in golfers:
            raise GolfcardsError(f"{place}: each row needs a name of its own.")
        cells = {c: plain_dashes(row[c]) for c in known}
        golfers[row["name"]] = {
            c: _figure(text, c, place)
            for c, text in cells.items()
            if text.lower() not in _NO_FIGURE
        }
    for column in ("driving_accuracy_pct", "gir_pct", "scrambling_pct"):
        if 0 < max((figures.get(column, 0) for figures in golfers.values()), default=0) <= 1:
            raise GolfcardsError(f"{path}: {column} holds fractions. Write 61.8, not 0.618.")
    return RealStats(path.name, golfers)


def _figure(text: str, column: str, place: str) -> float:
    low, high = LIMITS[column]
    match = re.fullmatch(r"([-+]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?) ?%?", text)
    if not match or not low <= (figure := float(match[1].replace(",", "."))) <= high:
        raise GolfcardsError(f'{place}: {column} is "{text}", not a number from {low} to {high}.')
    return figure
