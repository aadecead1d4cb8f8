"""The fixed words that are printed on every card and scorecard, and where a sheet has them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from pipeline.extract.sheet import Box, Word, around, runs


class Name(Enum):
    """Each label as printed, then any other wordings."""

    RANK = ("RANK",)
    G4G = ("G4G!",)
    PAR_4S = ("Par 4's",)
    PAR_5S = ("Par 5's",)
    ON_GREEN = ("On the Green!",)
    PH = ("PH?",)
    SP = ("SP?",)
    DRIVE = ("Drive/Fairway",)
    APPROACH = ("Par 3 Tee/Approach",)
    FAIRWAY = ("Fairway",)
    FIRST_CUT = ("First Cut",)
    ROUGH = ("Rough",)
    BUNKER = ("Bunker",)
    PENALTY = ("PENALTY?",)
    GIR = ("GIR",)
    FRINGE = ("Fringe",)
    SHORT_GAME = ("Short Game",)
    R_STAR = ("R*",)
    F_STAR = ("F*",)
    B_STAR = ("B*",)
    PUTTING = ("Putting",)
    SG = ("SG",)
    GIMME = ("Gim+",)

    DATE = ("DATE", "DATES")
    TOURNAMENT = ("TOURNAMENT",)
    WINNER = ("WINNER / PRIZE MONEY", "WINNER")
    POINTS = ("FEDEX CUP POINT", "FEDEX CUP POINTS", "POINTS")
    ADJUSTMENTS = ("HOLE ADJUSTMENTS",)
    THREE_SHOT = ("3-shot Par 5", "three-shot Par 5")
    REACHABLE = ("Reachable Par 4",)
    HOLE = ("HOLE",)
    PAR = ("PAR",)
    YARDS = ("YARDS", "YDS", "YARDAGE")
    R1 = ("R1",)
    R2 = ("R2",)
    R3 = ("R3",)
    R4 = ("R4",)

    def __str__(self) -> str:
        return str(self.value[0])


@dataclass(frozen=True, eq=False)
class Label(Box):
    """`run` is all the words of the run that holds it."""

    name: Name
    words: tuple[Word, ...]
    run: tuple[Word, ...]

    @property
    def in_prose(self) -> bool:
        """In a sentence of the rules, and so no part of a card."""
        return is_prose(self.run) and self.name not in (Name.THREE_SHOT, Name.REACHABLE)


Labels = dict[Name, list[Label]]


def squash(text: str) -> str:
    """A label without the case, spaces and punctuation in which printings differ."""
    return re.sub(r"[^\w*]", "", text.lower().replace("\u2217", "*"))


_NAMES = {squash(wording): name for name in Name for wording in name.value}
_LONGEST = max(len(wording.split()) for name in Name for wording in name.value) + 1


def is_prose(run: Iterable[Word]) -> bool:
    ordinary = [word for word in run if re.fullmatch(r"[a-z]{2,}[.,;:]?", word.text)]
    return len(ordinary) >= 2


def find_labels(words: Iterable[Word]) -> Labels:
    """The longest label that starts at each word. Those in sentences are left out."""
    found = defaultdict(list)
    for run in runs(words):
        squashed = [squash(word.text) for word in run]
        start = 0
        while start < len(run):
            for end in range(min(start + _LONGEST, len(run)), start, -1):
                name = _NAMES.get("".join(squashed[start:end]))
                if name and squashed[start] and squashed[end - 1]:
                    while end < len(run) and run[end].text in ("!", "?", "+", ":"):
                        end += 1
                    box = around(own := tuple(run[start:end]))
                    label = Label(box.x0, box.top, box.x1, box.bottom, name, own, tuple(run))
                    if not label.in_prose:
                        found[name].append(label)
                    break
            start = end
    return found
