"""The choices that commands and functions share, with their defaults."""

from dataclasses import dataclass

from pipeline.errors import GolfcardsError
from pipeline.render.sheets import paper_size

PAPER = "letter"
ROUNDS = 2000
MOST_ROUNDS = 1_000_000
SEED = 1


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
