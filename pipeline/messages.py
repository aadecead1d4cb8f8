"""What the stages say while they work. The command line sends it to standard error."""

import logging
from collections.abc import Collection, Iterable
from typing import TypeVar

log = logging.getLogger("golfcards")

T = TypeVar("T")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def progress(items: Collection[T], doing: str) -> Iterable[T]:
    """`items`, with a progress bar if the work is slow and someone at a terminal is listening."""
    from tqdm import tqdm

    disable = None if log.isEnabledFor(logging.INFO) else True
    bar: Iterable[T] = tqdm(items, desc=doing, leave=False, delay=1, disable=disable)
    return bar
