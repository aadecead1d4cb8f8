"""Holes in words, and calls as a player types them."""

import re

from engine.grid.course import HoleMap
from engine.grid.geometry import read_sideways, sideways
from engine.grid.situation import AGGRESSIVE, NORMAL, SAFE, Call

_SIDEWAYS = r"(0|[0-9]{1,3} ?(?:left|right|l|r))"
_WORDS = re.compile(
    rf"(aim|work) ?{_SIDEWAYS}\b|(to|pitch) ?([0-9]{{1,3}})\b|(\S+)",
)
_FLAGS = {"kd": "knock_down", "around": "around", "point": "point"}


def notes_on(hole: HoleMap) -> str:
    notes = [f"Par {hole.par}", f"{hole.yards} yards"]
    if bend := hole.dogleg:
        notes.append(f"dogleg {'right' if bend.turn > 0 else 'left'} ({bend.grade}) at {bend.y}")
    return ", ".join(notes + [f"wind times {hole.wind}"] * (hole.wind != 1))


def call_in_words(call: Call) -> str:
    parts = [
        call.club,
        call.mode != NORMAL and call.mode,
        call.aim is not None and f"aim {sideways(call.aim)}",
        call.to is not None and f"to {call.to}",
        call.work and f"work {sideways(call.work)}",
        call.pitch and f"pitch {call.pitch}",
        *(word for word, field in _FLAGS.items() if getattr(call, field)),
    ]
    return " ".join(str(part) for part in parts if part) or "pin"


def parse_call(text: str, clubs: tuple[str, ...]) -> Call:
    """The inverse of `call_in_words`. Raises ValueError."""
    names = {name.lower(): name for name in clubs}
    fields: dict[str, object] = {}
    for across, side, along, yards, word in _WORDS.findall(text.lower()):
        value: object
        if across:
            field, value = across, read_sideways(side)
        elif along:
            field, value = along, int(yards)
        elif word in names:
            field, value = "club", names[word]
        elif word in (SAFE, AGGRESSIVE):
            field, value = "mode", word
        elif word in _FLAGS:
            field, value = _FLAGS[word], True
        elif word == "pin":
            continue
        else:
            raise ValueError(f'"{word}" is not a club or a whole call')
        if fields.setdefault(field, value) != value:
            raise ValueError(f"the {field} is called twice")
    return Call(**fields)  # type: ignore[arg-type]
