"""Results as pages that work offline. What is on them is in `templates/results/content.html`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import groupby, repeat
from typing import NamedTuple

from pipeline.base.templating import inline_fonts, offline_page
from pipeline.tournament.outcomes.history import rows_of
from pipeline.tournament.outcomes.result_types import (
    EventResult,
    HistoryRow,
    RecordRow,
    Summary,
    WholeEvent,
)
from pipeline.tournament.views import boards, lead_chart, playoff_race, scorecards, story
from pipeline.tournament.views.boards import Cells

WEEK_PAGES = "week-[0-9]*.html"
"""A pattern for the names of the pages of a season's events."""
_LETTERS = "".join(map(chr, [*range(0x20, 0x180), *range(0x2010, 0x2027)])) + "▲▼"
"""Whole fonts would be a megabyte on every page. Other letters are in the reader's own font."""


class Links(NamedTuple):
    """The addresses of a season's page, of a golfer by name, and of an event by its order."""

    home: str
    golfer: Callable[[str], str]
    event: Callable[[int], str]


@dataclass(frozen=True)
class View:
    """What the macros of `content.html` are given. A lone event has no `links`.

    If the summary has only its events' outlines, `whole` gives each in full.
    """

    summary: Summary
    links: Links | None = None
    whole: WholeEvent | None = None

    boards = boards
    charts = lead_chart
    races = playoff_race
    scorecards = scorecards
    stories = story

    @cached_property
    def mine(self) -> set[str]:
        """The names whose rows are marked as the user's."""
        return boards.names_of_mine(self.summary)

    def event(self, order: int) -> EventResult:
        """Return an event in full, by its order from 1."""
        return self.whole(order) if self.whole else self.summary["events"][order - 1]

    @cached_property
    def _golfers(self) -> set[str]:
        return {row["name"] for row in self.summary["standings"]}

    def addresses(self, cells: Cells, orders: Sequence[int]) -> dict[str, list[str]]:
        """Give, by heading, where a table's golfers lead, and its events that have these `orders`.

        A team that shares a ball has no history to lead to.
        """
        if not (links := self.links):
            return {}
        found = {"Event": [*map(links.event, orders)]} if orders else {}
        if "Golfer" in cells[0]:
            names = (row[cells[0].index("Golfer")] for row in cells[1:])
            found["Golfer"] = [links.golfer(n) if n in self._golfers else "" for n in names]
        return found

    @staticmethod
    def boxes(
        cells: Cells, classes: Sequence[str], links: Mapping[str, Sequence[str]]
    ) -> list[list[tuple[str, str, str]]]:
        """Give each cell below a table's headings with its column's class, and its address."""
        headings, *rows = cells
        addresses = zip(*(links.get(heading, repeat("")) for heading in headings), strict=False)
        return [[*zip(row, classes, next(addresses), strict=True)] for row in rows]

    def records(self) -> list[list[RecordRow]]:
        """Group the holders of each record."""
        return [[*rows] for _, rows in groupby(self.summary["records"], lambda r: r["record"])]

    def history(self, golfer: str) -> Sequence[HistoryRow]:
        """Give one golfer's rows of the history."""
        return rows_of(golfer, self.summary["history"])


def event_page(summary: Summary) -> bytes:
    """Make the page of a lone event."""
    return _page(View(summary), "event")


def season_pages(
    summary: Summary, home: str, whole: WholeEvent | None = None
) -> dict[str, Callable[[], bytes]]:
    """Give what makes a season's pages. Each event has one, so none is too much for a phone."""
    numbers = {row["name"]: number for number, row in enumerate(summary["standings"], 1)}
    weeks = [f"week-{week:02}.html" for week in boards.weeks(summary)]
    links = Links(home, lambda name: f"golfers.html#g{numbers[name]}", lambda n: weeks[n - 1])
    view = View(summary, links, whole)
    return {
        home: partial(_page, view, "season"),
        "golfers.html": partial(_page, view, "golfers"),
        **{name: partial(_page, view, "event", order) for order, name in enumerate(weeks, 1)},
    }


def _page(view: View, page: str, order: int = 1) -> bytes:
    shell = {"title": view.summary["title"], "fonts": inline_fonts(_LETTERS)}
    return offline_page("results/results.html", **shell, view=view, page=page, order=order)
