"""The choices that commands and functions share, with their defaults."""

from __future__ import annotations  # `settings` reads the fields' types as text

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pipeline.errors import GolfcardsError
from pipeline.render.sheets import paper_size

PAPER = "letter"
ROUNDS = 2000
MOST_ROUNDS = 1_000_000
SEED = 1
METHODS = ("fitted", "publisher")


@dataclass(frozen=True)
class Options:
    paper: str = PAPER
    rounds: int = ROUNDS
    seed: int = SEED
    strict: bool = False
    skip_invalid: bool = False

    def __post_init__(self) -> None:
        paper_size(self.paper)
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
