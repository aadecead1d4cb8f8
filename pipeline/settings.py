"""`NAME.toml`: the settings of one source's build. docs/commands.md lists the keys."""

import difflib
from collections.abc import Iterable, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from pipeline import files
from pipeline.errors import GolfcardsError
from pipeline.options import Options, Printing, Rating

FORMAT = 1
_SECTIONS: dict[str, Any] = {"build": Options, "print": Printing, "rate": Rating}
_KINDS: dict[str, tuple[Any, str]] = {
    "bool": (bool, "true or false"),
    "int": (int, "a whole number"),
    "float": (int | float, "a number"),
    "str": (str, "text in quotation marks"),
    "Path": (str, "a file's name in quotation marks"),
    "Sequence[str]": (list, "text in quotation marks, or a [list] of such"),
}


def read_settings(path: Path | None) -> dict[str, dict[str, Any]]:
    """By section, the keys that the file gives. A path in it starts from the file's folder."""
    found: dict[str, dict[str, Any]] = {name: {} for name in _SECTIONS}
    if path is None:
        return found
    written = _plain_keys(files.read_toml(path), str(path))
    version = written.pop("format", FORMAT)
    if str(version) != str(FORMAT):
        raise GolfcardsError(f"{path}: format is {version!r}, and this golfcards reads {FORMAT}.")
    for name, section in written.items():
        if name not in _SECTIONS or not isinstance(section, dict):
            homes = [s for s, kind in _SECTIONS.items() if name in kind.__dataclass_fields__]
            advice = f"Put it under a line [{homes[0]}]." if homes else _advice(name, _SECTIONS)
            raise GolfcardsError(f"{path}: {name} is not a section. {advice}")
        kinds = {f.name: str(f.type).removesuffix(" | None") for f in fields(_SECTIONS[name])}
        place = f"{path}, [{name}]"
        for key, value in _plain_keys(section, place).items():
            if key not in kinds:
                raise GolfcardsError(f"{place}: there is no key {key}. {_advice(key, kinds)}")
            found[name][key] = _value(value, kinds[key], f"{place}: {key}", path.parent)
        try:
            _SECTIONS[name](**found[name])
        except GolfcardsError as error:
            raise GolfcardsError(f"{place}: {error}") from None
    return found


def _plain_keys(table: Mapping[str, Any], place: str) -> dict[str, Any]:
    plain = {key.lower().replace("-", "_"): value for key, value in table.items()}
    if len(plain) < len(table):
        raise GolfcardsError(f"{place}: a key is given twice, spelt in two ways. Keep one.")
    return plain


def _advice(key: str, known: Iterable[str]) -> str:
    near = difflib.get_close_matches(key, [*known], 1)
    return f"Did you mean {near[0]}?" if near else f"Use {', '.join(known)}."


def _value(value: Any, kind: str, place: str, folder: Path) -> Any:
    types, words = _KINDS[kind]
    if kind == "Sequence[str]":  # an event can be given by number
        value = [
            str(v) if type(v) is int else v for v in (value if type(value) is list else [value])
        ]
    parts = value if isinstance(value, list) else []
    fits = isinstance(value, types) and isinstance(value, bool) == (kind == "bool")
    if not fits or not all(isinstance(part, str) for part in parts):
        raise GolfcardsError(f"{place} is {value!r}; it should be {words}.")
    if kind == "Sequence[str]":
        return tuple(parts)
    return folder / str(value) if kind == "Path" else value
