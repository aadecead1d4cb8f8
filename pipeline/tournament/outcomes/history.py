"""Each golfer's events, one by one."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any

from pipeline.tournament.outcomes.real_life import real_places
from pipeline.tournament.outcomes.result_types import EventResult, HistoryRow

Awards = Sequence[tuple[str, int | None, bool, int, float]]
"""Each golfer's name, position, whether they withdrew or were disqualified, prize and points."""
_KEYS = tuple(HistoryRow.__annotations__)
_NAME = itemgetter(_KEYS.index("name"))
_ABSENT = ...
"""Stands for an optional key that a row lacks."""


class History(Sequence[HistoryRow]):
    """Every golfer's rows, in order of name.

    A long league has a hundred thousand. So a row is kept as a tuple, in the order of the keys of
    `HistoryRow`, and equal values share one object.
    """

    def __init__(self) -> None:
        self._rows: list[tuple[Any, ...]] = []
        self._shared: dict[tuple[type, Any], Any] = {}

    def add(self, rows: Iterable[HistoryRow]) -> None:
        """Add the rows of the next event."""
        for row in rows:
            values = (row.get(key, _ABSENT) for key in _KEYS)
            shared = tuple(self._shared.setdefault((type(each), each), each) for each in values)
            insort(self._rows, shared, key=_NAME)

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return [self[each] for each in range(len(self))[at]]
        row = zip(_KEYS, self._rows[at], strict=True)
        return {key: value for key, value in row if value is not _ABSENT}


def rows_of(golfer: str, history: Sequence[HistoryRow]) -> Sequence[HistoryRow]:
    """Find one golfer's rows in a history that is in order of name."""
    name = itemgetter("name")
    return history[bisect_left(history, golfer, key=name) : bisect_right(history, golfer, key=name)]


def history_of(event: EventResult, awards: Awards, order: int) -> list[HistoryRow]:
    """List how each golfer did in an event, which has this `order` among those of a summary."""
    rows = []
    sides = {golfer: row for row in event["leaderboard"] for golfer in row["golfers"]}
    really = real_places(event)
    for golfer, _, _, prize, points in awards:
        side, real = sides[golfer], really.get(golfer)
        rows.append(
            HistoryRow(
                name=golfer,
                order=order,
                event=event["event"],
                event_name=event["name"],
                format=event["format"],
                team=side["name"] if len(side["golfers"]) > 1 else "",
                place=side["place"],
                to_par=side.get("to_par"),
                prize=prize,
                points=points,
                real_place=real["place"] if real else "",
                real_to_par=real["to_par"] if real else None,
            )
        )
        if "net_to_par" in side:
            rows[-1]["net_to_par"] = side["net_to_par"]
    return rows
