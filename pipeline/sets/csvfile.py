"""CSV as people and spreadsheets save it, and as spreadsheets can safely open it."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from operator import eq
from pathlib import Path

from pipeline import files, limits
from pipeline.errors import GolfcardsError
from pipeline.sets.cells import tidy

Row = dict[str, str]

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 30  # lines
_FORMULA = re.compile(r"'*[-+=@]")
_SIGNED_NUMBER = re.compile(r"[-+][0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?")


@dataclass
class Table:
    """Rows of text, in which every row has every column."""

    columns: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)


def read_table(path: Path, known: Collection[str]) -> Table:
    """Read a CSV file whose header is the line that names most of the `known` columns."""
    text = _decode(files.read(path, limits.TABLE_BYTES), path)
    if not text.strip():
        raise GolfcardsError(f"{path} is empty. It needs a header line: {','.join(known)}")
    lines = io.StringIO(text, newline="").readlines()
    delimiter, top = max(
        ((d, top) for top in range(min(len(lines), _HEADER_WITHIN)) for d in _DELIMITERS),
        key=lambda guess: _names_known(re.split(re.escape(guess[0]), lines[guess[1]]), known),
    )
    reader = csv.reader(lines[top:], delimiter=delimiter, skipinitialspace=True)
    records: list[tuple[str, list[str]]] = []
    line = top + 1
    try:
        for record in reader:
            if any("\n" in cell and cell.count(delimiter) >= len(known) / 2 for cell in record):
                raise csv.Error('a quotation mark (") opens here and swallows the next lines')
            records.append((f"{path}, line {line}", record))
            line = top + reader.line_num + 1
    except csv.Error as error:
        raise GolfcardsError(f"{path}, line {line}: {error}. Mend that line.") from None
    return table_from(records, known)


def table_from(records: Sequence[tuple[str, Sequence[str]]], known: Collection[str]) -> Table:
    """A table from lines of cells, each with its place. Those above the header are a title."""
    top = max(
        range(len(records[:_HEADER_WITHIN])), key=lambda n: _names_known(records[n][1], known)
    )
    (place, header), records = records[top], records[top:]
    if not _names_known(header, known):
        raise GolfcardsError(f"{place}: no header found. The first line must be {','.join(known)}")
    names = [_name(cell) if _name(cell) in known else _text(cell) for cell in header]
    for name, times in Counter(filter(None, names)).items():
        if times > 1:
            raise GolfcardsError(f"{place}: {times} columns are called {name}. Keep one.")
    table = Table([name for name in names if name])
    first_named = names.index(table.columns[0])
    for place, record in records[1:]:
        cells = [_text(cell) for cell in record]
        if not any(cells) or _repeats(cells, header):
            continue
        row = dict.fromkeys(table.columns, "")
        for index, cell in enumerate(cells):
            if index < len(names) and names[index]:
                row[names[index]] = cell
            elif cell and index > first_named:
                raise GolfcardsError(
                    f"{place}: {cell!r} stands under no heading. Give its column one, or, "
                    'if a name or number holds a comma, put it in "quotation marks".'
                )
        table.rows.append(row)
    return table


def _repeats(cells: Sequence[str], header: Sequence[str]) -> bool:
    return len(cells) == len(header) and all(map(eq, map(_name, cells), map(_name, header)))


def _decode(content: bytes, path: Path) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif content.startswith(codecs.BOM_UTF8) or _has_utf8_accents(content):
        encodings = ["utf-8-sig"]
    else:
        encodings = ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.rstrip("\x1a")
    raise GolfcardsError(f'{path} is not text in one known encoding. Save it as "CSV UTF-8".')


def _has_utf8_accents(content: bytes) -> bool:
    return re.search(rb"[\xc3-\xc5][\x80-\xbf]|\xe2\x80[\x80-\xbf]", content) is not None


@lru_cache(maxsize=4096)
def _name(heading: str) -> str:
    return re.sub(r"[ -]+", "_", tidy(heading).strip('"').strip().lower())


def _names_known(header: Iterable[str], known: Collection[str]) -> int:
    return len({*map(_name, header)} & {*known})


@lru_cache(maxsize=4096)
def _text(cell: str) -> str:
    cell = tidy(cell)
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def csv_bytes(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    """A CSV file. Text that a spreadsheet would run gets an apostrophe, which reading removes."""

    return cells_as_csv(chain([columns], (map(row.get, columns) for row in rows)))


def cells_as_csv(lines: Iterable[Iterable[object]]) -> bytes:
    output = io.BytesIO()
    with io.TextIOWrapper(output, "utf-8", newline="") as text:
        csv.writer(text, lineterminator="\n").writerows(map(_inert, line) for line in lines)
        text.flush()
        return output.getvalue()


def _inert(value: object) -> object:
    risky = isinstance(value, str) and value[:1] in "'-+=@" and _FORMULA.match(value)
    return f"'{value}" if risky and not _SIGNED_NUMBER.fullmatch(str(value)) else value
