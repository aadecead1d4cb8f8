"""Finds golfer cards on a sheet by their labels, and reads the values beside and below them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from statistics import median

from pipeline.extract.labels import Label, Labels, Name
from pipeline.extract.readings import Card, Note, UnreadableError, Value, Values, doubt_nearest
from pipeline.extract.sheet import Box, Sheet, Word, around, lines, text_of
from pipeline.extract.titles import read_title
from pipeline.sets.cells import plain_dashes
from pipeline.sets.columns import (
    APPROACH,
    DRIVE,
    GOLFERS,
    PIN_HUNT,
    PUTTING,
    SAFE_PLAY,
    SHORT_GAME,
    Form,
)

_RANGE_ROWS = (
    (Name.FAIRWAY, "5", Name.GIR),
    (Name.FIRST_CUT, "-5", Name.FRINGE),
    (Name.ROUGH, "-10", Name.ROUGH),
    (Name.BUNKER, "-15", Name.BUNKER),
    (Name.PENALTY, None, Name.PENALTY),
)
"""The left label, the lie's adjustment printed after it, and the right label."""


def read_cards(sheet: Sheet, labels: Labels) -> Iterator[Card | Note]:
    """Each card in printed order, or a note of why it could not be read."""
    anchors = {label.words[0]: label for label in labels[Name.PAR_4S]}
    for anchor in (anchors[word] for line in lines(anchors) for word in line):
        try:
            reader = _CardReader(sheet, labels, anchor)
        except UnreadableError:
            continue  # its labels stay untaken, and `pages` reports them
        try:
            card = reader.read()
        except UnreadableError as error:
            reader.take_everything()
            whose = (
                f"the card of {reader.values['name'].text}" if "name" in reader.values else "a card"
            )
            yield Note("golfers", "error", f"{whose} cannot be read: {error}")
        else:
            blank = not any(card.values[c].text for c in (*DRIVE[:-1], *SHORT_GAME, *PUTTING))
            yield (
                Note("golfers", "warning", "a blank card was left out")
                if blank and not card.values["name"].text
                else card
            )


def _may_be_misread(words: Sequence[Word]) -> bool:
    """A fixed figure that a scan has blurred is no reason to lose the card."""
    return any(word.scanned for word in words)


class _CardReader:
    """Works down one card. Every distance is measured from the card's own labels."""

    def __init__(self, sheet: Sheet, labels: Labels, par4s: Label) -> None:
        self.sheet = sheet
        self.labels = labels
        self.values: Values = {}
        self.par4s = par4s
        self.par5s = self._nearest(
            Name.PAR_5S, par4s, lambda o: o.level_with(par4s) and o.x > par4s.x
        )
        self.g4g = self._nearest(
            Name.G4G, par4s, lambda o: abs(o.y - par4s.y) < 2 * par4s.size and o.x < par4s.x
        )
        self.column = (self.par5s.x - par4s.x) / 2
        below = [
            other.top
            for other in labels[Name.PAR_4S]
            if other.top > par4s.bottom and abs(other.x - par4s.x) < 3 * self.column
        ]
        # Until its other labels are found, this is the most that the card can cover.
        self.frame = Box(
            self.g4g.x0 - self.column,
            par4s.top - 10 * par4s.size,
            self.par5s.x1 + 2.5 * self.column,
            min([*below, par4s.bottom + 45 * par4s.size]),
        )
        self.words: Sequence[Word] = []
        self.found: list[Label] = [par4s, self.par5s, self.g4g]

    def read(self) -> Card:
        rank = self._rank_label()
        self.values = read_title(self.sheet, rank, around([self.g4g, self.par4s]), self.column)
        on_green = self._below(Name.ON_GREEN, self.par4s, self.par5s.x)
        pin_hunt = self._below(Name.PH, on_green, self.g4g.x)
        safe_play = self._beside(Name.SP, pin_hunt)
        ranges: list[tuple[Label, Label]] = []
        for left_name, _, right_name in _RANGE_ROWS:
            left = self._below(left_name, ranges[-1][0] if ranges else pin_hunt, self.g4g.x)
            ranges.append((left, self._beside(right_name, left)))
        short_game = self._headings((Name.R_STAR, Name.F_STAR, Name.B_STAR), ranges[-1][0])
        putting = self._headings((Name.GIR, Name.SG, Name.GIMME), short_game[0])

        # From the short game's headings to the putting's is two rows.
        row = (putting[0].y - short_game[0].y) / 2
        edges = around(self.found)
        right = max(rank.x, putting[-1].x) + 0.5 * (putting[-1].x - putting[-2].x)
        self.frame = Box(edges.x0, rank.top, max(right, edges.x1), putting[0].y + 1.5 * row)
        self._take_labels()

        self._cell("g4g_par4", self._between(self.par4s, self.par5s.x0))
        self._cell("g4g_par5", self._between(self.par5s, self._right_end(self.par5s)))
        self._cell("on_green", self._between(on_green, self._right_end(on_green)))
        self._changes(PIN_HUNT, self._between(pin_hunt, safe_play.x0))
        self._changes(SAFE_PLAY, self._between(safe_play, self._right_end(safe_play)))
        self._ranges(ranges)
        self._under(SHORT_GAME, short_game, putting[0].top)
        self._under(PUTTING, putting, self.frame.bottom)
        for stray in self.words:
            if self.frame.holds(stray) and stray not in self.sheet.taken:
                doubt_nearest(stray, [self.values], self.par4s.size)
        return Card(self.frame, {column: self.values[column] for column in GOLFERS})

    def take_everything(self) -> None:
        """Claim a card that failed, so that it is reported once."""
        edges = around(self.found)
        zone = Box(edges.x0, edges.top, max(edges.x1, self.par5s.x1), self.frame.bottom)
        for label in (label for labels in self.labels.values() for label in labels):
            if (
                label.name is not Name.RANK
                and zone.overlap(label) > 0
                and zone.top <= label.y < zone.bottom
            ):
                self.sheet.taken.update(label.words)

    # Labels

    def _nearest(self, name: Name, to: Box, fits: Callable[[Label], bool]) -> Label:
        fitting = [o for o in self.labels[name] if o.words[0] not in self.sheet.taken and fits(o)]
        if not fitting:
            raise UnreadableError(f'its label "{name}" is missing or out of place')
        return min(fitting, key=lambda o: abs(o.x - to.x) + 3 * abs(o.y - to.y))

    def _claim(self, name: Name, to: Box, fits: Callable[[Label], bool]) -> Label:
        label = self._nearest(name, to, lambda o: self.frame.holds(o) and fits(o))
        self.found.append(label)
        return label

    def _below(self, name: Name, above: Box, x: float) -> Label:
        return self._claim(
            name,
            Box(x, above.top, x, above.bottom),
            lambda o: o.y > above.bottom and o.x < self.par5s.x1 + self.column / 2,
        )

    def _beside(self, name: Name, left: Label) -> Label:
        return self._claim(name, left, lambda o: o.level_with(left) and o.x > left.x1)

    def _headings(self, names: Sequence[Name], above: Box) -> list[Label]:
        found = [self._below(names[0], above, self.par4s.x + self.column)]
        for name in names[1:]:
            found.append(self._beside(name, found[-1]))
        return found

    def _rank_label(self) -> Label:
        """A golfer can be called Rank too, but his name is not in a cell of its own."""
        return self._claim(
            Name.RANK,
            self.par5s,
            lambda o: (
                o.bottom < self.par4s.top
                and o.x > self.par5s.x0
                and (len(o.run) == 1 or o.words[0].text.isupper())
            ),
        )

    def _take_labels(self) -> None:
        band = replace(self.frame, x0=self.frame.x0 - self.column, x1=self.frame.x1 + self.column)
        self.words = [w for w in self.sheet.words if band.holds(w)]
        titles = (Name.DRIVE, Name.APPROACH, Name.SHORT_GAME, Name.PUTTING)
        own = [o for name in titles for o in self.labels[name] if self.frame.holds(o)]
        self.sheet.taken.update(word for label in self.found + own for word in label.words)

    # Values

    def _take(self, zone: Box) -> list[Word]:
        return self.sheet.take(zone, self.words, self.par4s.size)

    def _cell(self, column: str, zone: Box) -> None:
        words = self._take(zone)
        self.values[column] = Value.of(words, zone, GOLFERS[column].form)

    def _between(self, label: Label, right: float) -> Box:
        return Box(label.x1, label.top - 0.1 * label.size, right, label.bottom + 0.1 * label.size)

    def _right_end(self, label: Label) -> float:
        """The card's edge, or the label of a neighbouring card if that comes sooner."""
        labels = (
            other for name in (Name.G4G, Name.ON_GREEN, Name.PH) for other in self.labels[name]
        )
        beside = [other.x0 for other in labels if other.level_with(label) and other.x > label.x1]
        return min([self.frame.x1 + self.column / 2, *beside])

    def _changes(self, columns: Sequence[str], zone: Box) -> None:
        words = self._take(zone)
        parts = text_of(words).split("/")
        if not words:
            parts *= len(columns)
        if len(parts) != len(columns):
            label = GOLFERS[columns[0]].label.split()[0]
            raise UnreadableError(f'{label} shows "{text_of(words)}", which is not three numbers')
        apart = [word for word in words if word.text != "/"]
        for index, (column, part) in enumerate(zip(columns, parts, strict=True)):
            own = apart[index : index + 1] if len(apart) == len(columns) else words
            self.values[column] = Value.of(own, zone, Form.NUMBER, part)

    def _ranges(self, rows: Sequence[tuple[Label, Label]]) -> None:
        zones = [self._between(left, right.x0) for left, right in rows]
        for zone, (left, _), (_, adjustment, _) in zip(zones, rows, _RANGE_ROWS, strict=True):
            if adjustment:
                self._expect_adjustment(left, adjustment, zone)
        found = [[w for w in self.words if z.holds(w) and w not in self.sheet.taken] for z in zones]
        middles = [(row[0].x + row[1].x) / 2 for row in found if len(row) == 2]
        if not middles:
            raise UnreadableError("its two columns of ranges cannot be told apart")
        middle = median(middles)
        for zone, drive, approach in zip(zones, DRIVE, APPROACH, strict=False):
            self._cell(drive, replace(zone, x1=middle))
            self._cell(approach, replace(zone, x0=middle))
        penalties = text_of(shown := self._take(zones[-1]))
        if penalties != "99 99" and not _may_be_misread([rows[-1][0].words[0], *shown]):
            raise UnreadableError(f'PENALTY? shows "{penalties}" where the rules have 99 and 99')

    def _expect_adjustment(self, label: Label, expected: str, zone: Box) -> None:
        """The engine plays the rules' adjustments, so a card must not show others."""
        after = list(label.run[label.run.index(label.words[-1]) + 1 :]) or sorted(
            filter(zone.holds, self.words), key=lambda word: word.x0
        )
        closing = next((n for n, word in enumerate(after, 1) if word.text.endswith(")")), 0)
        closing = closing or sum(word.text.startswith("(") for word in after[:1])
        self.sheet.taken.update(after[:closing])
        shown = "".join(word.text for word in after[:closing])
        if plain_dashes(shown).replace("+", "") != f"({expected})" and not _may_be_misread(after):
            raise UnreadableError(
                f'it shows "{label.name} {shown}" where the rules have ({expected})'
            )

    def _under(self, columns: Sequence[str], headings: Sequence[Label], bottom: float) -> None:
        half = (headings[-1].x - headings[0].x) / 4
        for column, heading in zip(columns, headings, strict=True):
            self._cell(column, Box(heading.x - half, heading.bottom, heading.x + half, bottom))
