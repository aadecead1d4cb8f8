"""Keeps tables that a user typed or edited from being overwritten."""

import contextlib
import re
from itertools import count
from pathlib import Path

from pipeline import files
from pipeline.errors import GolfcardsError
from pipeline.messages import log
from pipeline.sets.columns import TABLES
from pipeline.sets.store import RawSet, is_set, is_workbook, read_set, set_contents, set_files


def replace_set(raw: RawSet, path: Path) -> None:
    files.write(put_aside(path, raw) | set_contents(raw, path))


def is_put_aside(path: Path) -> bool:
    return path.is_dir() and re.fullmatch(r"replaced-[0-9]+", path.name) is not None


def put_aside(path: Path, replacement: RawSet | None = None) -> dict[Path, bytes | None]:
    """Copies of a set's files, for `files.write`, unless replacing it would lose nothing."""
    if not is_set(path):
        return {}
    with contextlib.suppress(GolfcardsError):
        old = read_set(path)
        if old == replacement or old.seal == old.fingerprint() or _is_as_extracted(old):
            return {}
    home = path.parent if is_workbook(path) else path
    aside = next(p for n in count(1) if not (p := home / f"replaced-{n}").exists())
    log.warning(f"{path} held typed or edited tables. They are kept in {aside}.")
    return {aside / file.name: files.read(file) for file in set_files(path) if file.exists()}


def _is_as_extracted(old: RawSet) -> bool:
    read = {(o["table"], o["row"], o["column"], o["value"]) for o in old.rows("origins")}
    held = {
        (table, str(number), column, value)
        for table in TABLES
        for number, row in enumerate(old.rows(table), 1)
        for column, value in row.items()
        if column != "event"
    }
    return {cell for cell in held if cell[-1]} == {cell for cell in read if cell[-1]}
