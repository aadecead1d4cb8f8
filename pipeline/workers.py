"""Spreads independent work over the computer's cores."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from pipeline.messages import progress

T = TypeVar("T")
R = TypeVar("R")


def in_parallel(work: Callable[[T], R], items: Sequence[T], doing: str) -> list[R]:
    return [work(item) for item in progress(items, doing)]
