"""The choices that commands and functions share, with their defaults."""

from __future__ import annotations  # `settings` reads the fields' types as text

import math
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from engine.percentile.positions import Lie
from pipeline.errors import GolfcardsError
from pipeline.render.sizes import LARGE_PRINT, POKER, Size, card_size, paper_size

ROUNDS, GRID_ROUNDS = 2000, 50
MOST_ROUNDS = 1_000_000
SEED = 1
RUNS, MOST_RUNS = 2000, 100_000
CADDIE = "caddie"
"""The strategy of following the caddie's advice."""
LIES = {lie.name.lower().replace("_", "-"): lie for lie in Lie}
METHODS = ("fitted", "publisher")
CHOICES = {
    "ink": ("colour", "low"),
    "backs": ("none", "long-edge", "short-edge", "fold"),
    "layout": ("sheets", "single", "png", "tts"),
    "sort": ("set", "rank", "name"),
}
DESIGNS = "templates.toml"
"""The file that marks a folder of a user's own designs, and holds their format."""
_MOST_BLEED = _MOST_OFFSET = 10


def fresh_seed() -> int:
    """Short enough to type when playing the same game again."""
    return secrets.randbelow(1_000_000)


def is_designs(path: Path) -> bool:
    return (path / DESIGNS).is_file()


@dataclass(frozen=True)
class Options:
    rounds: int = ROUNDS
    seed: int = SEED
    strict: bool = False
    skip_invalid: bool = False

    def __post_init__(self) -> None:
        if not 1 <= self.rounds <= MOST_ROUNDS:
            raise GolfcardsError(f"--rounds is {self.rounds}; use 1 to {MOST_ROUNDS:,}.")
        if self.seed < 0:
            raise GolfcardsError(f"--seed is {self.seed}; use 0 or more.")


@dataclass(frozen=True)
class Rating:
    """How a set is made from statistics. Each field is a flag of `rate`."""

    season: int | None = None
    method: str = METHODS[0]
    golfer: Sequence[str] = ()
    courses: Path | None = None
    pin: Sequence[str] = ()
    mark: Sequence[str] = ()
    map: Sequence[str] = ()
    same: Sequence[str] = ()

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise GolfcardsError(f"There is no method {self.method!r}. Use {' or '.join(METHODS)}.")


@dataclass(frozen=True)
class Printing:
    """How a set is printed. Each field is a flag of `cards` or `courses`."""

    paper: str = "letter"
    size: str | None = None
    large_print: bool = False
    ink: str = "colour"
    bleed: float = 0
    backs: str = "none"
    back_offset: str = "0,0"
    layout: str = "sheets"
    top: int | None = None
    golfer: Sequence[str] = ()
    differs_from: Path | None = None
    sort: str = "set"
    event: Sequence[str] = ()
    templates: Path | None = None

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                raise GolfcardsError(f"--{name} is {value!r}; use {', '.join(choices)}.")
        if not 0 <= self.bleed <= _MOST_BLEED:
            raise GolfcardsError(f"--bleed is {self.bleed:g}; use 0 to {_MOST_BLEED} millimetres.")
        if self.top is not None and self.top < 1:
            raise GolfcardsError(f"--top is {self.top}; use 1 or more.")
        if self.large_print and self.size:
            raise GolfcardsError(f"--large-print cards are {LARGE_PRINT}. Leave out --size.")
        if self.backs == "fold" and (self.bleed or self.layout != "sheets"):
            raise GolfcardsError("--backs fold needs --layout sheets, and no --bleed.")
        if self.layout == "tts" and self.bleed:
            raise GolfcardsError("Tabletop Simulator would show the bleed. Leave out --bleed.")
        _ = self.sheet, self.card, self.offset

    @property
    def sheet(self) -> Size:
        return paper_size(self.paper)

    @property
    def card(self) -> Size:
        return LARGE_PRINT if self.large_print else card_size(self.size or "poker")

    @property
    def scale(self) -> float:
        """Of a card's type, where a poker card's is 1."""
        return min(self.card.width / POKER.width, self.card.height / POKER.height)

    @property
    def has_backs(self) -> bool:
        return self.backs != "none" or self.layout == "tts"

    @property
    def as_pictures(self) -> bool:
        return self.layout in ("png", "tts")

    @property
    def offset(self) -> tuple[float, float]:
        try:
            right, down = map(float, self.back_offset.split(","))
        except ValueError:
            right = down = math.nan
        if not (abs(right) <= _MOST_OFFSET and abs(down) <= _MOST_OFFSET):
            raise GolfcardsError(
                f"--back-offset is {self.back_offset!r}; it should be like 0.5,-1: millimetres to "
                f"the right and down, up to {_MOST_OFFSET}."
            )
        return right, down
