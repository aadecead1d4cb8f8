"""Finds the tables among files and folders, and splits them into cells."""

import codecs
import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from pipeline import files, limits
from pipeline.errors import GolfcardsError
from pipeline.sets.cells import tidy
from pipeline.stats.headings import is_landmark
from pipeline.stats.words import title_words, year_in

_TEXT = (".csv", ".tsv", ".txt")
_OTHER_TABLES = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".json", ".html", ".pdf", ".zip")
_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 30  # lines


@dataclass
class Row:
    number: int
    """Counted from 1 below the header."""
    cells: list[str]
    short: bool = False
    """It had fewer cells than there are headings."""
    numbers: dict[int, int] = field(default_factory=dict)
    """By column, the rows that the cells came from, when gathered from a long table."""


@dataclass
class Sheet:
    """A file's table. Its rows are split only when asked for, as many files are passed over."""

    path: Path
    label: str
    """The shortest end of the path that tells it from the other files."""
    year: int | None
    """As the name of the file or a folder gives it."""
    columns: list[str]
    delimiter: str
    lines: list[str]

    @property
    def title(self) -> str:
        """The file's name, or its folder's when that says more: Scrambling/2019.csv."""
        stem, folder = self.path.stem, self.path.absolute().parent.name
        return folder if not title_words(stem) and year_in(stem) else stem

    @cached_property
    def decimal_comma(self) -> bool:
        found = (re.fullmatch(r"-?\d*,\d\d? ?%?", c) for row in self.rows[:50] for c in row.cells)
        return any(found)

    @cached_property
    def rows(self) -> list[Row]:
        rows, width, number = [], len(self.columns), 0
        reader = csv.reader(self.lines, delimiter=self.delimiter, skipinitialspace=True)
        try:
            for number, record in enumerate(reader, 1):
                cells = [cell.strip() if cell.isascii() else tidy(cell) for cell in record]
                if any("\n" in cell and self.delimiter in cell for cell in record):
                    raise GolfcardsError(
                        f'{self.path}, row {number}: a quotation mark (") opens here and swallows '
                        "the next lines. Mend that row."
                    )
                if extra := [cell for cell in cells[width:] if cell]:
                    raise GolfcardsError(
                        f"{self.path}, row {number}: {extra[0]!r} stands under no heading. If a "
                        'name or number holds a comma, put it in "quotation marks".'
                    )
                if any(cells) and cells[:width] != self.columns:
                    rows.append(Row(number, (cells + [""] * width)[:width], len(cells) < width))
        except csv.Error as error:
            raise GolfcardsError(f"{self.path}, row {number + 1}: {error}. Mend it.") from None
        return rows


def read_sheets(paths: Sequence[Path]) -> tuple[list[Sheet], list[str]]:
    """Every table in some files and folders, and a sentence for each file that was not read."""
    found: dict[Path, tuple[Path, Path]] = {}
    for given in paths:
        for path in _files_in(given) if given.is_dir() else [given]:
            found.setdefault(path.resolve(), (path, given))
    names = [path.name for path, _ in found.values()]
    sheets, notes = [], []
    for path, given in found.values():
        label = path.name if names.count(path.name) == 1 else "/".join(path.parts[-2:])
        content = b"\0" if path.suffix.lower() in _OTHER_TABLES and path != given else None
        text = _decode(content or files.read(path, limits.TABLE_BYTES))
        if "\0" in text or not text.strip():
            trouble = 'is not CSV text. Save it as "CSV UTF-8".' if "\0" in text else "is empty."
            if path == given:
                raise GolfcardsError(f"{path} {trouble}")
            notes.append(f"{label} was not read: it {trouble}")
            continue
        folders = path.absolute().parts[-1 - max(1, len(path.parts) - len(given.parts) + 1) : -1]
        year = next(filter(None, map(year_in, [path.stem, *reversed(folders)])), None)
        sheets.append(Sheet(path, label, year, *_split(text)))
    return sheets, notes


def _files_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith((".", "~$", "__")) for part in path.relative_to(folder).parts)
        if path.suffix.lower() in _TEXT + _OTHER_TABLES and not hidden and path.is_file():
            yield path


def _decode(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace")
    content = content.removeprefix(codecs.BOM_UTF8).rstrip(b"\x1a")
    with suppress(UnicodeDecodeError):
        return content.decode()
    return "".join(map(_decode_line, content.splitlines(keepends=True)))


def _decode_line(line: bytes) -> str:
    """Files that were pasted together can change their encoding from line to line."""
    with suppress(UnicodeDecodeError):
        return line.decode()
    return line.decode("cp1252", "replace")


def _split(text: str) -> tuple[list[str], str, list[str]]:
    """The headings, the delimiter and the lines below. Lines above the headings are a title."""
    lines = io.StringIO(text, newline="").readlines()

    def likeness(guess: tuple[int, str]) -> tuple[int, int]:
        cells = lines[guess[0]][:5000].split(guess[1])[:40]
        landmarks = sum(is_landmark(cell) for cell in cells if not cell[:2].isdigit())
        return landmarks if len(cells) > 1 else 0, len(cells) > 1

    tops = range(min(len(lines), _HEADER_WITHIN))
    top, delimiter = max(((top, d) for top in tops for d in _DELIMITERS), key=likeness)
    reader = csv.reader(lines[top:], delimiter=delimiter, skipinitialspace=True)
    try:
        columns = [tidy(cell) for cell in next(reader)]
    except csv.Error:
        columns = []
    return columns, delimiter, lines[top + reader.line_num :]
