"""Reads the header above a scorecard: dates, tournament and course, winner, points."""

import re
from collections.abc import Iterator, Sequence
from math import inf

from pipeline.extract.labels import Label, Labels, Name
from pipeline.extract.readings import Header, Value, Values
from pipeline.extract.sheet import Box, Sheet, Word, around, lines, runs, text_of
from pipeline.sets.columns import EVENTS

_HEADINGS = (Name.DATE, Name.WINNER, Name.POINTS)
_ENDINGS = (Name.ADJUSTMENTS, Name.THREE_SHOT, Name.REACHABLE, Name.HOLE)
_MONEY = re.compile(r"[$£€].*|[\d,. ]+")


def read_headers(sheet: Sheet, labels: Labels) -> Iterator[Header]:
    for tournament in sorted(labels[Name.TOURNAMENT], key=lambda label: (label.y, label.x)):
        if len(tournament.run) > len(tournament.words):  # "Tournament of Champions"
            continue
        headings = {Name.TOURNAMENT: tournament}
        for name in _HEADINGS:
            beside = [
                o
                for o in labels[name]
                if o.level_with(tournament) and (o.x < tournament.x) == (name is Name.DATE)
            ]
            if beside:
                headings[name] = min(beside, key=lambda o: abs(o.x - tournament.x))
        if len(headings) > 1:
            yield _read(sheet, labels, headings)


def _read(sheet: Sheet, labels: Labels, headings: dict[Name, Label]) -> Header:
    top = around(headings.values())
    endings = [
        label.top
        for name in _ENDINGS
        for label in labels[name]
        if label.top > top.bottom
        and top.overlap(label) > -top.height * 4
        and (name is not Name.HOLE or label.words[0].text.isupper())
    ]
    band = Box(-inf, top.bottom, inf, min([*endings, top.bottom + 8 * top.height]))
    sheet.taken.update(word for label in headings.values() for word in label.run)

    columns: dict[Name, list[Word]] = {name: [] for name in (Name.TOURNAMENT, *_HEADINGS)}
    for run in runs(w for w in sheet.words if band.holds(w) and w.height < 2.2 * top.height):
        box = around(run)
        if top.overlap(box) > -top.height * 4:
            name = min(headings, key=lambda name: _misalignment(box, headings[name]))
            columns[name] += sheet.take(band, run)

    def zone(name: Name) -> Box:
        heading = headings.get(name, top)
        return Box(heading.x0, band.top, heading.x1, band.bottom)

    def value(column: str, words: Sequence[Word], name: Name) -> Value:
        return Value.of(words, zone(name), EVENTS[column].form)

    winner = lines(columns[Name.WINNER])
    prize = [word for line in winner if _MONEY.fullmatch(text_of(line)) for word in line]
    values = {
        "dates": value("dates", columns[Name.DATE], Name.DATE),
        **_tournament(lines(columns[Name.TOURNAMENT]), zone(Name.TOURNAMENT)),
        "winner": value("winner", [w for w in columns[Name.WINNER] if w not in prize], Name.WINNER),
        "prize": value("prize", prize, Name.WINNER),
        "points": value("points", columns[Name.POINTS], Name.POINTS),
    }
    for name, column in zip(_HEADINGS, ("dates", "winner", "points"), strict=True):
        if name not in headings and columns[Name.TOURNAMENT]:
            values[column] = values[column].doubted(f'the heading "{name}" was not found')
    return Header(Box(top.x0, top.top, top.x1, band.bottom), values)


def _misalignment(text: Box, heading: Box) -> float:
    return min(abs(text.x0 - heading.x0), abs(text.x - heading.x), abs(text.x1 - heading.x1))


def _tournament(text: list[list[Word]], zone: Box) -> Values:
    """The name, and under it "Course, Town, State • Purse: $1,000". Either may wrap."""
    detail = [n for n, line in enumerate(text) if n and re.search(r",|purse", text_of(line), re.I)]
    split = detail[0] if detail else 1
    words = [word for line in text[split:] for word in line]
    at = next((n for n, word in enumerate(words) if re.match(r"\W*purse", word.text, re.I)), None)
    venue, money = (words, []) if at is None else (words[:at], words[at:])
    if money and venue and re.fullmatch(r"\W+|\(cid:\d+\)", venue[-1].text):
        venue.pop()  # the bullet, whatever the font calls it
    parts = text_of(venue).strip(" •·|-–—").split(",")
    cut = max(len(parts) - 2, 1)
    at = next((n for n in range(len(venue)) if text_of(venue[:n]).count(",") >= cut), len(venue))

    def value(column: str, words: Sequence[Word], text: str | None = None) -> Value:
        return Value.of(words, zone, EVENTS[column].form, text)

    values = {
        "name": value("name", [word for line in text[:split] for word in line]),
        "course": value("course", venue[:at], ",".join(parts[:cut])),
        "location": value(
            "location", venue[at:] or venue[-1:] * (len(parts) > 1), ",".join(parts[cut:])
        ),
        "purse": value("purse", money, re.sub(r"(?i)^\W*purse\s*:?", "", text_of(money))),
    }
    if len(parts) > 3 or split > 1:
        for column in ("name", "course", "location")[split == 1 :]:
            values[column] = values[column].doubted("it is unclear where it begins and ends")
    return values
