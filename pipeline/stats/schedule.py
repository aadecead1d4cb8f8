"""A season's events, with the real scoring of each hole."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Scoring:
    average: float
    birdie_pct: float | None
    bogey_pct: float | None
    stand_in: bool


@dataclass(frozen=True)
class RealHole:
    number: int
    par: int
    yards: int
    kind: str | None
    rounds: dict[int, Scoring]


@dataclass(frozen=True)
class RealEvent:
    header: dict[str, str]
    holes: list[RealHole]


@dataclass(frozen=True)
class Schedule:
    events: list[RealEvent]
    left_out: list[str]
    year: int | None
    notes: list[str]


def read_schedule(paths: Sequence[Path], year: int | None) -> Schedule | None:
    raise NotImplementedError
