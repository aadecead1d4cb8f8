"""A set as text, right or wrong, and how it is read from and written to a folder."""

import json
import re
import tomllib
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from pipeline import files
from pipeline.errors import GolfcardsError
from pipeline.sets.cells import canonical
from pipeline.sets.columns import SHORT_GAME, TABLES
from pipeline.sets.csvfile import Row, Table, csv_bytes, read_table

FORMAT = 1
GAME = "percentile"

RECORDS = {
    "doubts": ["table", "row", "column", "who", "value", "page", "reason"],
    "unread": ["table", "severity", "file", "page", "reason"],
    "origins": [
        *("table", "row", "column", "who", "value"),
        *("file", "page", "x0", "top", "x1", "bottom", "turn"),
    ],
}
"""What extraction records beside the three tables."""

FILES = ["set.toml", *(f"{name}.csv" for name in (*TABLES, *RECORDS))]

Cell = tuple[str, int, str]
"""A table, a row counted from 1, and a column."""


@dataclass
class RawSet:
    tables: dict[str, Table] = field(default_factory=dict)
    method: str = ""

    def rows(self, table: str) -> list[Row]:
        return self.tables[table].rows if table in self.tables else []

    def attach(self, records: str) -> dict[Cell, Row]:
        """The doubts or origins by the cell that each belongs to now, even after a sort."""
        rows_of = defaultdict(list)
        for table in TABLES:
            for number, row in enumerate(self.rows(table), 1):
                rows_of[table, who(table, row)].append(number)
        attached = {}
        for record in self.rows(records):
            table, column = record["table"], record["column"]
            numbers = rows_of[table, record["who"]]
            if len(numbers) > 1:
                numbers = [n for n in numbers if str(n) == record["row"]] or numbers
            for number in numbers:
                attached[table, number, column] = record
        return attached

    def open_doubts(self) -> dict[Cell, Row]:
        """The doubts whose cells still hold the value that was doubted."""
        return {
            (table, number, column): doubt
            for (table, number, column), doubt in self.attach("doubts").items()
            if column in TABLES[table]
            and self.rows(table)[number - 1].get(column, "")
            == canonical(doubt["value"], TABLES[table][column].form)
        }


def who(table: str, row: Row) -> str:
    """What tells a row from the others, wherever it stands."""
    if table == "golfers":
        return row.get("name", "")
    event = f"event {row.get('event', '')}"
    return event if table == "events" else f"{event}, hole {row.get('hole', '')}"


def is_set(folder: Path) -> bool:
    return any((folder / f"{table}.csv").is_file() for table in TABLES)


def set_files(folder: Path) -> list[Path]:
    return [folder / name for name in FILES]


def read_set(folder: Path) -> RawSet:
    if not folder.exists():
        raise GolfcardsError(f"{folder}: there is no such folder. Check the name.")
    if not is_set(folder):
        raise GolfcardsError(
            f"{folder} is not a set, which is a folder with a golfers.csv. "
            "To make one from a PDF, use `golfcards extract` or `golfcards build`."
        )
    raw = RawSet(method=_read_method(folder / "set.toml"))
    for name, columns in TABLES.items():
        if (path := folder / f"{name}.csv").exists():
            raw.tables[name] = table = read_table(path, columns)
            for row in table.rows:
                for column in row.keys() & columns:
                    row[column] = canonical(row[column], columns[column].form)
    for name, headings in RECORDS.items():
        if (path := folder / f"{name}.csv").exists():
            raw.tables[name] = table = read_table(path, headings)
            if missing := [heading for heading in headings if heading not in table.columns]:
                raise GolfcardsError(f"{path} has lost its column {missing[0]}. Put it back.")
    _restore_brackets(raw)
    return raw


def _restore_brackets(raw: RawSet) -> None:
    """A spreadsheet saves the rating (22) as -22. A -22 that the PDF printed stays an error."""
    origins = raw.attach("origins")
    for number, row in enumerate(raw.rows("golfers"), 1):
        for column in SHORT_GAME:
            printed = origins.get(("golfers", number, column), {}).get("value")
            if re.fullmatch(r"-[0-9]+", row.get(column, "")) and row[column] != printed:
                row[column] = f"({row[column][1:]})"


def _read_method(path: Path) -> str:
    if not path.exists():
        return ""
    try:
        settings = tomllib.loads(files.read(path).decode("utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise GolfcardsError(f"{path} is not valid TOML in UTF-8: {error}.") from None
    version = settings.get("format", FORMAT)
    if type(version) is not int or version < 1:
        raise GolfcardsError(f"{path}: format is {version!r}; it should read `format = {FORMAT}`.")
    if version > FORMAT:
        raise GolfcardsError(
            f"{path}: this set is in format {version}, and this golfcards reads up to "
            f"format {FORMAT}. Upgrade golfcards."
        )
    if settings.get("game", GAME) != GAME:
        raise GolfcardsError(f'{path}: game is {settings["game"]!r}; only "{GAME}" is known.')
    return str(settings.get("method", ""))


def set_contents(raw: RawSet, folder: Path) -> dict[Path, bytes | None]:
    """The set's files, for `files.write`."""
    contents: dict[Path, bytes | None] = dict.fromkeys(set_files(folder))
    for name, table in raw.tables.items():
        contents[folder / f"{name}.csv"] = csv_bytes(table.columns, table.rows)
    method = json.dumps(raw.method, ensure_ascii=False)
    contents[folder / "set.toml"] = (
        f'format = {FORMAT}\ngame = "{GAME}"\nmethod = {method}\n'.encode()
    )
    return contents
