"""Reads the top of a card: season, name and rank, which have no labels beside them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from math import inf

from pipeline.extract.labels import Label
from pipeline.extract.readings import UnreadableError, Value, Values
from pipeline.extract.sheet import Box, Sheet, Word, around, runs
from pipeline.sets.columns import Form


def read_title(sheet: Sheet, rank: Label, first_row: Box, column: float) -> Values:
    """`first_row` is that of G4G!, and `column` the width of one of the card's cells."""
    words = [word for word in sheet.words if word not in rank.words]
    band = Box(-inf, rank.bottom, inf, first_row.top)
    reach = max(rank.width, column) * 0.6
    zone = replace(band, x0=rank.x - reach, x1=rank.x + reach)

    # A long name may run on, hidden, under the rank.
    alone = {run[0].run for run in runs(words) if len(run) == 1}
    inside = [w for w in words if zone.holds(w) and w.height < 2 * band.height]
    numbers = [w for w in inside if re.search(r"\d", w.text)]
    ranked = numbers or [w for w in inside if w.run in alone and w.x0 > zone.x0]
    values = {"rank": Value.of(sheet.take(zone, ranked, rank.size), zone, Form.NUMBER)}
    if re.fullmatch(r"\D{3,}\d+", values["rank"].text):
        raise UnreadableError("its name runs into its rank")

    top = replace(band, top=rank.y - 1.2 * rank.size, bottom=rank.bottom)
    for name, strip, level in (("name", band, values["rank"].box), ("season", top, rank)):
        zone = replace(strip, x0=first_row.x0, x1=rank.x0)
        free = [w for w in words if strip.holds(w) and w not in sheet.taken]
        values[name] = _text(sheet, [run for run in runs(free) if _is_ours(run, zone)], zone, level)
    if re.search(r"\d{4}", values["name"].text):
        values["name"] = values["name"].doubted("part of the season may have run into it")
    return values


def _is_ours(run: list[Word], zone: Box) -> bool:
    """A neighbour's long name may reach in here, but is mostly outside."""
    box = around(run)
    return zone.overlap(box) > 0.5 * min(box.width, zone.width) or zone.x0 <= box.x < zone.x1


def _text(sheet: Sheet, found: Sequence[list[Word]], zone: Box, level: Box) -> Value:
    """Lines of one size are a wrapped name. Otherwise a stamp has strayed in, and one run is it."""
    clash = any(
        abs(a[0].height - b[0].height) > (0.3 if a[0].scanned else 0.05) * a[0].height
        or (a[0].level_with(b[0]) and around(a).overlap(around(b)) > 0)
        for a, b in combinations(found, 2)
    )
    if clash:
        found = [min(found, key=lambda r: abs(r[0].y - level.y) + abs(r[0].height - level.height))]
    words = [word for run in found for word in run]
    sheet.taken.update(words)
    value = Value.of(words, zone, Form.TEXT)
    return value.doubted("other text lies over or beside it") if clash else value
