"""Finding a golfer or an event from what the user typed."""

import difflib
import re
import unicodedata
from collections.abc import Sequence

from pipeline.errors import GolfcardsError

_MOST_LISTED = 8
_WITHOUT_A_DECOMPOSITION = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "\u0131": "i"}
)


def fold(name: str) -> str:
    """A name without its case, accents, spaces and punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_WITHOUT_A_DECOMPOSITION)
    return "".join(filter(str.isalnum, letters))


def slug(name: str) -> str:
    """For a file's name."""
    return "-".join(filter(None, map(fold, re.split(r"[ -]", name))))[:50]


def find(
    wanted: str, names: Sequence[str], noun: str, listed: Sequence[str] = (), option: str = ""
) -> int:
    """The index of the one name that `wanted` is, or is part of. Messages show `listed`."""
    listed = listed or names
    typed = unicodedata.normalize("NFC", wanted).strip().casefold()
    folded = [fold(name) for name in names]
    matches = (
        [i for i, name in enumerate(names) if typed == name.casefold()]
        or [i for i, name in enumerate(folded) if fold(wanted) == name]
        or [i for i, name in enumerate(folded) if fold(wanted) and fold(wanted) in name]
    )
    if len(matches) == 1:
        return matches[0]
    if matches:
        choices = "; ".join(listed[i] for i in matches[:_MOST_LISTED])
        more = f" and {len(matches) - _MOST_LISTED} more" if len(matches) > _MOST_LISTED else ""
        raise GolfcardsError(
            f"{wanted!r} could be {choices}{more}. Say which with --{option or noun}."
        )
    near = [
        listed[i]
        for i, name in enumerate(names)
        if difflib.get_close_matches(fold(wanted), [folded[i], *map(fold, name.split())], 1, 0.75)
    ]
    advice = f"Did you mean {' or '.join(near[:3])}?" if near else "Check the spelling."
    raise GolfcardsError(f"No {noun} is called {wanted!r}. {advice}")
