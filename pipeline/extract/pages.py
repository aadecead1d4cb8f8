"""Reads one page, and accounts for whatever on it looks like a card or scorecard."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from pipeline.extract.cards import read_cards
from pipeline.extract.headers import read_headers
from pipeline.extract.labels import Labels, Name, find_labels, is_prose
from pipeline.extract.own import read_own
from pipeline.extract.readings import Card, Header, Note, Scorecard, Values
from pipeline.extract.scorecards import read_scorecards
from pipeline.extract.sheet import Sheet, lines, runs, text_of

_ONLY_ON_CARDS = (
    *(Name.G4G, Name.PAR_4S, Name.PAR_5S, Name.ON_GREEN, Name.PH, Name.SP, Name.DRIVE),
    *(Name.APPROACH, Name.FIRST_CUT, Name.PENALTY, Name.R_STAR, Name.F_STAR, Name.B_STAR),
    *(Name.SG, Name.GIMME, Name.RANK),
)
_LINES_OF_RULES = 3
_OF_PLAY = re.compile(r"(?i)\b(dice|roll|throw|range|fairway|putt|GIR|example|G4G)")


@dataclass
class Page:
    """What was found on a page, in printed order, with boxes in the page's own coordinates."""

    file: str
    number: int
    cards: list[Card] = field(default_factory=list)
    courses: list[Header | Scorecard] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    has_prose: bool = False
    explains_play: bool = False
    turns: int = 0
    """Quarter turns anticlockwise that make it upright."""

    @property
    def is_rules(self) -> bool:
        """Sentences about play around one card or scorecard, which is then an example."""
        shown = len(self.cards) + sum(isinstance(part, Scorecard) for part in self.courses)
        return self.has_prose and self.explains_play and shown <= 1


def read_sheet(sheet: Sheet, page: Page) -> None:
    """Add what a sheet holds to its page."""
    own = [*read_own(sheet)]
    sheet = replace(sheet, words=[word for word in sheet.words if word not in sheet.taken])
    labels = find_labels(sheet.words)
    found = [*own, *read_cards(sheet, labels), *read_scorecards(sheet, labels)]
    courses: list[Header | Scorecard] = [
        *read_headers(sheet, labels),
        *(f for f in found if isinstance(f, Header | Scorecard)),
    ]
    cards = [f for f in found if isinstance(f, Card)]
    page.cards += cards
    page.courses += _paired(courses)
    page.notes += [f for f in found if isinstance(f, Note)]
    page.notes += _remains(sheet, labels)

    untaken = [word for word in sheet.words if word not in sheet.taken]
    legends = {label.run[0] for name in (Name.THREE_SHOT, Name.REACHABLE) for label in labels[name]}
    sentences = [run for run in runs(untaken) if is_prose(run) and run[0] not in legends]
    page.has_prose |= len(sentences) >= _LINES_OF_RULES
    page.explains_play |= sum(bool(_OF_PLAY.search(text_of(run))) for run in sentences) > 1

    def place(values: Values) -> None:
        scanned = any(value.scanned for value in values.values())  # then so are its blanks
        for column, value in values.items():
            box = sheet.turning.on_page(value.box)
            values[column] = replace(
                value, box=box, scanned=value.scanned if value.text else scanned
            )

    for part in (*cards, *courses):
        for values in [part.totals, *part.holes] if isinstance(part, Scorecard) else [part.values]:
            place(values)


def _paired(parts: list[Header | Scorecard]) -> list[Header | Scorecard]:
    """Scorecards with the headers above them, and the headers that are left over."""
    spare = [part for part in parts if isinstance(part, Header)]
    paired: list[Header | Scorecard] = []
    for card in (part for part in parts if isinstance(part, Scorecard)):
        above = [p for p in parts if p.box.y < card.box.top and p.box.overlap(card.box) > 0]
        nearest = max(above, key=lambda part: part.box.y, default=None)
        if isinstance(nearest, Header) and nearest in spare:
            card.header = nearest
            spare.remove(nearest)
        paired.append(card)
    for header in spare:
        paired.insert(sum(part.box.top <= header.box.top for part in paired), header)
    return paired


def _remains(sheet: Sheet, labels: Labels) -> Iterator[Note]:
    """Labels and rows of numbers that no card or scorecard accounts for."""
    left = [o for name in _ONLY_ON_CARDS for o in labels[name] if o.words[0] not in sheet.taken]
    alone = {label.name for label in left if len(label.run) - len(label.words) < 6}
    untaken = [word for word in sheet.words if word not in sheet.taken]
    if len(alone) >= 3 and any(run[0].text.isdecimal() for run in runs(untaken) if len(run) == 1):
        seen = ", ".join(f'"{name}"' for name in _ONLY_ON_CARDS if name in alone)
        yield Note("golfers", "error", f"part of a card cannot be read (its labels: {seen})")
        return
    figures = [word for run in runs(untaken) if not is_prose(run) for word in run]
    if sum(word.scanned and word.text.isdecimal() for word in figures) >= 15:
        yield Note("golfers", "error", "the picture has numbers that fit no card or scorecard")
        return
    for line in lines(figures):
        if sum(bool(re.fullmatch(r"\W?\d+", w.text)) for w in line) >= max(9, 0.7 * len(line)):
            start = " ".join(word.text for word in line[:5])
            yield Note("holes", "error", f'a row like a scorecard\'s cannot be read ("{start} …")')
            return
