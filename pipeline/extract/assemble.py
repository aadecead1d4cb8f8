"""Puts the pages of a season together as a set."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from pipeline.extract.pages import Page
from pipeline.extract.readings import Header, Note, Scorecard, Value, Values, texts
from pipeline.extract.suspicion import doubt_event, doubt_golfers
from pipeline.render.face import FITTED
from pipeline.sets.columns import EVENTS, GOLFERS, HOLES
from pipeline.sets.csvfile import Table
from pipeline.sets.store import RECORDS, RawSet, who

_Row = dict[str, tuple[Page, Value]]


def _on(page: Page, values: Values) -> _Row:
    return {column: (page, value) for column, value in values.items()}


def _texts(row: _Row) -> dict[str, str]:
    return texts({column: value for column, (_, value) in row.items()})


@dataclass(eq=False)
class _Entry:
    """A golfer, or an event with its holes."""

    page: Page
    row: _Row
    holes: list[_Row] = field(default_factory=list)

    @property
    def name(self) -> str:
        return _texts(self.row).get("name", "")

    @property
    def content(self) -> Any:
        return tuple(tuple(sorted(_texts(row).items())) for row in (self.row, *self.holes))


def assemble(pages: Sequence[Page]) -> RawSet:
    records = "doubts", "unread", "rejected", "origins"
    raw = RawSet({name: Table([*RECORDS[name]]) for name in records}, "publisher")
    raw.tables |= {"golfers": Table([*GOLFERS]), "events": Table([*EVENTS])}
    doubt_golfers([card.values for page in pages for card in page.cards])
    golfers = [_Entry(page, _on(page, card.values)) for page in pages for card in page.cards]
    if golfers and all("method" in golfer.row for golfer in golfers):  # our own print says so
        raw.method = FITTED
        for golfer in golfers:
            del golfer.row["method"]
    elif any("method" in golfer.row for golfer in golfers):
        raw.tables["golfers"].columns.append("method")
    for golfer in _without_repeats(golfers, "golfers"):
        _add(raw, "golfers", golfer.row)

    events = _without_repeats(list(_events(pages)), "events")
    rated = {column for event in events for hole in event.holes for column in hole}
    raw.tables["holes"] = Table([c for c in HOLES if c not in ("r1", "r2") or c in rated])
    for number, event in enumerate(events, 1):
        _add(raw, "events", event.row, event=str(number))
        for hole in event.holes:
            _add(raw, "holes", hole, event=str(number))

    raw.tables["unread"].rows = [
        {"file": page.file, "page": str(page.number), **vars(note)}
        for page in pages
        for note in page.notes
    ]
    return raw


def _events(pages: Sequence[Page]) -> Iterator[_Entry]:
    """A page may end between a header and its scorecard, and a scorecard may come in two nines."""
    events: list[_Entry] = []
    for page in pages:
        for part in page.courses:
            header = part if isinstance(part, Header) else part.header
            if header:
                events.append(_Entry(page, _on(page, header.values)))
            if isinstance(part, Scorecard):
                if not events or not _continues(events[-1], part):
                    name = Value("", part.box, "no header was found above the scorecard")
                    events.append(_Entry(page, _on(page, {"name": name})))
                events[-1].row |= _on(page, part.totals)
                events[-1].holes += [_on(page, hole) for hole in part.holes]
    for event in events:
        if event.holes:
            rows = [event.row, *event.holes]
            values = [{column: value for column, (_, value) in row.items()} for row in rows]
            doubt_event(values[0], values[1:])
            for row, doubted in zip(rows, values, strict=True):
                row.update({column: (row[column][0], value) for column, value in doubted.items()})
            yield event
        else:
            reason = f"the scorecard of {event.name or 'an event'} was not found or cannot be read"
            event.page.notes.append(Note("events", "error", reason))


def _continues(event: _Entry, scorecard: Scorecard) -> bool:
    return not event.holes or scorecard.holes[0]["hole"].text == str(len(event.holes) + 1)


def _without_repeats(entries: list[_Entry], table: str) -> list[_Entry]:
    """Drops identical repeats, and example cards on opening pages of rules. Keeps what differs."""
    proper = [entry for entry in entries if not entry.page.is_rules] or entries
    kept: dict[Any, _Entry] = {}
    for entry in proper:
        kept.setdefault(entry.content, entry)
    names = {entry.name for entry in proper}
    for entry in entries:
        if entry.content in kept:
            continue
        if entry.name in names or entries.index(proper[0]) < entries.index(entry) or entry.holes:
            kept[entry.content] = entry
        else:
            reason = f"{entry.name} was left out as the example on a rules page"
            entry.page.notes.append(Note(table, "warning", reason))
    return [entry for entry in entries if kept.get(entry.content) is entry]


def _add(raw: RawSet, table: str, cells: _Row, **known: str) -> None:
    row = dict.fromkeys(raw.tables[table].columns, "") | known | _texts(cells)
    raw.rows(table).append(row)
    for column, (page, value) in cells.items():
        box = {edge: f"{getattr(value.box, edge):.1f}" for edge in ("x0", "top", "x1", "bottom")}
        record = {
            "table": table,
            "row": str(len(raw.rows(table))),
            "column": column,
            "who": who(table, row),
            "value": value.text,
            "page": str(page.number),
        }
        raw.rows("origins").append(record | {"file": page.file, "turn": str(90 * page.turns)} | box)
        if value.doubt:
            raw.rows("doubts").append(record | {"reason": value.doubt})
