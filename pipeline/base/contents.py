"""The contents of many files, held so that only the one in hand need be in memory."""

import os
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping
from tempfile import SpooledTemporaryFile, gettempdir
from typing import TypeVar

from pipeline.base.errors import NotWrittenError

K = TypeVar("K")

_IN_MEMORY = 8 * 2**20
"""Bytes. Most jobs write less, and so need no temporary file."""


class OnDemand(Mapping[str, bytes]):
    """Files by name, each of which is made whenever it is asked for."""

    def __init__(self, makers: Mapping[str, Callable[[], bytes]]) -> None:
        self._makers = makers

    def __getitem__(self, name: str) -> bytes:
        return self._makers[name]()

    def __contains__(self, name: object) -> bool:
        return name in self._makers

    def __iter__(self) -> Iterator[str]:
        return iter(self._makers)

    def __len__(self) -> int:
        return len(self._makers)


class Spool(Mapping[K, bytes | None]):
    """Contents that have been made, and that wait in a temporary file if they are large."""

    def __init__(self, contents: Iterable[tuple[K, bytes | None]] = ()) -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        self._places: dict[K, tuple[int, int] | None] = {}
        weakref.finalize(self, self._file.close)
        self.update(contents)

    def update(self, contents: Iterable[tuple[K, bytes | None]]) -> None:
        """Take more contents, one at a time."""
        for key, content in contents:
            self[key] = content

    def __setitem__(self, key: K, content: bytes | None) -> None:
        try:
            start = self._file.seek(0, os.SEEK_END)
            if content and len(content) > _IN_MEMORY:
                self._file.rollover()  # or it would be copied in memory first, twice
            self._places[key] = None if content is None else (start, self._file.write(content))
            self._file.flush()
        except OSError as error:
            raise NotWrittenError(
                f"{gettempdir()}: a temporary file cannot be written ({error.strerror})."
            ) from None

    def __getitem__(self, key: K) -> bytes | None:
        if (place := self._places[key]) is None:
            return None
        self._file.seek(place[0])
        return self._file.read(place[1])

    def __iter__(self) -> Iterator[K]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)
