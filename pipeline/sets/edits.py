"""Keeps a user's edits to an extracted set from being overwritten."""

from itertools import count
from pathlib import Path

from pipeline import files
from pipeline.errors import GolfcardsError
from pipeline.messages import log
from pipeline.sets.columns import TABLES
from pipeline.sets.store import RawSet, is_set, read_set, set_contents, set_files


def replace_set(raw: RawSet, folder: Path) -> None:
    """Write a set, first putting aside any tables there that extraction did not write."""
    contents = set_contents(raw, folder)
    if is_set(folder) and not _is_as_extracted(folder):
        aside = next(p for n in count(1) if not (p := folder / f"replaced-{n}").exists())
        kept = {aside / path.name: files.read(path) for path in set_files(folder) if path.exists()}
        contents = kept | contents
        log.warning(f"{folder} held typed or edited tables. They are kept in {aside}.")
    files.write(contents)


def _is_as_extracted(folder: Path) -> bool:
    try:
        old = read_set(folder)
    except GolfcardsError:
        return False
    read = {(o["table"], o["row"], o["column"], o["value"]) for o in old.rows("origins")}
    held = {
        (table, str(number), column, value)
        for table in TABLES
        for number, row in enumerate(old.rows(table), 1)
        for column, value in row.items()
        if column != "event"
    }
    return {cell for cell in held if cell[-1]} == {cell for cell in read if cell[-1]}
