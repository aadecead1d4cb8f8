"""Results of slow work, kept on disk so that after a small change only that part is done again."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Self, TypeVar, cast

from pipeline.base import files

T = TypeVar("T")

MOST_BYTES = 100_000_000
"""Beyond this, the results that were stored first are dropped."""


class Cache:
    """The results in the user's cache folder, which all of their processes share.

    Use it in a `with`. A key must tell all that its result depends on, but for our code. A cache
    that cannot be read or written only costs time, and a damaged one is begun again.
    """

    def __init__(self) -> None:
        self._folder = files.cache_folder() / "results"
        self._store: Any = None
        self._is_damaged = False

    def __enter__(self) -> Self:
        import diskcache

        with self._at_no_risk():
            self._store = diskcache.Cache(
                self._folder, timeout=1, size_limit=MOST_BYTES, sqlite_synchronous=0
            )
        return self

    def __exit__(self, *_: object) -> None:
        if self._store is not None:
            self._store.close()
        if self._is_damaged:
            shutil.rmtree(self._folder, ignore_errors=True)

    def recall(self, key: str) -> Any:
        """Return the result that is kept under a key, or None."""
        if self._store is not None:
            with self._at_no_risk():
                own, result = self._store.get(files.code_digest() + key, (key, None))
                return result if own == key else None
        return None

    def keep(self, key: str, result: object) -> None:
        """Store a result, with its key: the disk is not waited for, so a power cut may mix rows."""
        if self._store is not None:
            with self._at_no_risk():
                self._store.set(files.code_digest() + key, (key, result))

    @contextmanager
    def _at_no_risk(self) -> Iterator[None]:
        with suppress(Exception):  # a damaged pickle raises all sorts
            try:
                yield
            except sqlite3.DatabaseError as error:
                self._is_damaged |= not isinstance(error, sqlite3.OperationalError)


def remembered(work: Callable[[], T], *inputs: object) -> T:
    """Return what `work` gives, doing it only if no result is kept for these inputs."""
    key = files.digest(*inputs)
    with Cache() as cache:
        if (result := cache.recall(key)) is None:
            cache.keep(key, result := work())
    return cast(T, result)


def note_first_time(*inputs: object) -> bool:
    """Note these inputs, and say whether they were new: a guess that slow work lies ahead."""
    with Cache() as cache:
        is_known = cache.recall(key := files.digest("asked", *inputs))
        cache.keep(key, True)
    return not is_known
