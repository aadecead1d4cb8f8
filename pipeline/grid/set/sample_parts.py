"""Which golfers, holes and charts of a set are still our sample's, known by what they hold."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from typing import NamedTuple

from pipeline.base import files
from pipeline.base.cache import remembered
from pipeline.base.messages import count
from pipeline.grid.set.parsing import Key, Parsed, called
from pipeline.grid.set.schema import TABLES
from pipeline.grid.set.store import SAMPLE, STORE, RawGrid, read_grid
from pipeline.tables.numbers import plain_number
from pipeline.tables.reading import Table

_EARLIER = files.HOME / "templates" / "grid" / "earlier-samples.txt"
"""The `fingerprints` and `stretches` of earlier releases' samples, which users' sets still hold."""
_UNDER_ANY_NAME = ("golfers", "cards", "maps")
_CHARTS = tuple(name for name in TABLES if TABLES[name].covers and name != "cards")
_IN_STRETCHES, _STRETCH = ("cards", "club_charts", "approach_charts"), 9
"""So many cells down a column of these are not the same as ours by chance."""


@dataclass(frozen=True)
class FromSample:
    """The parts of a set that are still our sample's. It is true if there are any.

    By table, `keys` are those of the charts that are ours, and `totals` how many it has in all. In
    the key of a map, the course is named even where its rows leave that blank.
    """

    keys: Mapping[str, Sequence[Key]]
    totals: Mapping[str, int]
    partly: Mapping[tuple[str, Key], Sequence[str]]
    """By table and key, the columns of other charts in which some of our numbers are left."""
    holes: Mapping[str, int]
    """How many each course has."""

    def __bool__(self) -> bool:
        return any(self.keys.values())

    def golfer(self, name: str) -> bool:
        """Tell whether a golfer's card is ours."""
        return self.chart("cards", name)

    def hole(self, course: str, number: int) -> bool:
        """Tell whether a hole's map is ours."""
        return self.chart("maps", course, number)

    def chart(self, table: str, *key: object) -> bool:
        """Tell whether a chart is ours or, given less of a key, any that begins so."""
        return any(each[: len(key)] == key for each in self.keys.get(table, ()))

    def names(self) -> dict[str, list[str]]:
        """Name the charts that are ours, by table."""
        return {
            table: [called(table, key) or table for key in keys]
            for table, keys in self.keys.items()
            if keys
        }

    def lines(self) -> list[str]:
        """Say in a few sentences what is left to type in."""
        names = self.names()
        whole = [table for table in names if len(names[table]) == self.totals[table]]
        if names and whole == [table for table, total in self.totals.items() if total]:
            return ["All of this set is still our invented sample."]
        lines = [f"all of {', '.join(f'{table}.csv' for table in whole)}"] if whole else []
        for table in (table for table in names if table not in whole):
            some = f"{len(names[table])} of the {self._total(table)} in {table}.csv"
            which = self._holes() if table == "maps" else names[table]
            lines.append(f"{some} ({'; '.join(which)})")
        partly = [f"{called(*chart)} in {chart[0]}.csv" for chart in self.partly]
        return [f"Still our invented sample: {line}." for line in lines] + [
            f"Some of our sample's numbers are left for {'; '.join(partly)}."
        ] * bool(partly)

    def _holes(self) -> Iterator[str]:
        for course, total in self.holes.items():
            numbers = [str(number) for its, number in self.keys["maps"] if its == course]
            if len(numbers) == total:
                yield f"all of {course}"
            elif numbers:
                yield f"{course}, hole {', '.join(numbers)}"

    def _total(self, table: str) -> str:
        nouns = {"golfers": "golfer", "cards": "card", "maps": "hole"}
        return count(self.totals[table], nouns.get(table, "chart"))


def from_sample(raw: RawGrid) -> FromSample:
    """Find what in a set is still our sample's. The set may have errors."""
    keys: dict[str, list[Key]] = {table: [] for table in (*_UNDER_ANY_NAME, *_CHARTS)}
    totals, parsed = dict.fromkeys(keys, 0), Parsed(raw)
    ours, rebagged = _ours().fingerprints, {*_ours_but_for_the_bag(raw)}
    for table, key, fingerprint in fingerprints(raw, parsed):
        totals[table] += 1
        if fingerprint in ours or (table, key) in rebagged:
            keys[table].append((key[0] or raw.name, key[1]) if table == "maps" else key)
    partly: dict[tuple[str, Key], list[str]] = defaultdict(list)
    for table, key, column, fingerprint in stretches(parsed):
        if key not in keys[table] and fingerprint in ours:
            partly[table, key] += [column] * (column not in partly[table, key])
    holes = Counter(course or raw.name for course, _ in parsed.groups("maps"))
    return FromSample(keys, totals, dict(partly), holes)


def fingerprints(raw: RawGrid, parsed: Parsed) -> Iterator[tuple[str, Key, str]]:
    """Yield the table, key and fingerprint of each chart.

    Spacing, case, notes, and the order and spans of rows make no difference. A chart that does
    nothing at all is nobody's, so has none.
    """
    for table in (*_UNDER_ANY_NAME, *_CHARTS):
        schema, rows = TABLES[table], raw.tables[table].rows
        columns = [c for c in schema.columns if c not in (*schema.group, *schema.index, "style")]
        for key, records in parsed.groups(table).items():
            content = []
            for record in records:
                texts = (plain_number(rows[record.number - 1].get(c, "")) for c in columns)
                said = "|".join(texts).replace(" ", "").lower().rstrip("|")
                content += [(n, said) for n in record.covered or [0]]
            if any(said != "none" for _, said in content):
                name = () if table in _UNDER_ANY_NAME else key
                yield table, key, files.digest(table, name, sorted(content))[:12]


def _ours_but_for_the_bag(raw: RawGrid) -> Iterator[tuple[str, Key]]:
    """Find the golfers whose ratings are ours, though a club may have left every bag."""
    golfers, nothing = raw.tables["golfers"], dict.fromkeys(TABLES, Table([]))
    for bag in _ours().bags:
        rows = [row | {"bag": bag} for row in golfers.rows]
        alone = replace(raw, tables=nothing | {"golfers": Table(golfers.columns, rows)})
        found = fingerprints(alone, Parsed(alone))
        yield from ((table, key) for table, key, its in found if its in _ours().fingerprints)


def stretches(parsed: Parsed) -> Iterator[tuple[str, Key, str, str]]:
    """Yield the table, chart, column and fingerprint of each run of cells that are unalike."""
    for table in _IN_STRETCHES:
        schema = TABLES[table]
        columns = [c for c in schema.columns if c not in (*schema.group, *schema.index)]
        for key, records in parsed.groups(table).items():
            rows = sorted(records, key=lambda record: record.covered)
            for column, first in product(columns, range(0, len(rows), _STRETCH)):
                cells = tuple(row[column] for row in rows[first : first + _STRETCH])
                if None not in cells and len({*cells}) > _STRETCH / 2:
                    yield table, key, column, files.digest(table, column, repr(cells))[:12]


class _Sample(NamedTuple):
    """What our sample is known by."""

    fingerprints: frozenset[str]
    bags: frozenset[str]


@cache
def _ours() -> _Sample:
    return remembered(_read_ours, "sample", _EARLIER, *STORE.paths(SAMPLE))


def _read_ours() -> _Sample:
    sample = read_grid(SAMPLE)
    parsed = Parsed(sample)
    present = [its for _, _, its in fingerprints(sample, parsed)]
    present += [its for _, _, _, its in stretches(parsed)]
    bags = frozenset(row["bag"] for row in sample.tables["golfers"].rows)
    return _Sample(frozenset([*present, *files.read(_EARLIER).decode().split()]), bags)
