"""Golfers' real statistics, from any number of files."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

Figures = dict[str, float]


@dataclass(frozen=True)
class RealStats:
    file: str
    golfers: dict[str, Figures]
    cases: dict[str, dict[str, float]] = field(default_factory=dict)
    year: int | None = None
    recognised: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def match(self, names: Sequence[str]) -> dict[str, str]:
        raise NotImplementedError

    def near(self, name: str, among: Sequence[str]) -> list[str]:
        raise NotImplementedError


def read_stats(
    paths: Sequence[Path],
    year: int | None = None,
    mapped: Sequence[str] = (),
    same: Sequence[str] = (),
) -> RealStats:
    raise NotImplementedError
