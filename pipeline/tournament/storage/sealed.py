"""JSON with a digest of itself, so that a damaged or edited file is refused and never misread."""

import hashlib
import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from pipeline.base import files
from pipeline.base.errors import DamagedError, GolfcardsError
from pipeline.base.formats import require_format

SAVED_GAME, LEAGUE = "saved game", "league"
_OPENING = re.compile(rb'\s*{\s*"format":\s*\d+,\s*(?:"game":|"kind":\s*"(league)")')


def kind_of(content: Path | bytes) -> str | None:
    """Say whether a file is a saved game or a league, by its first bytes. It may yet be damaged."""
    if isinstance(content, bytes):
        opening = _OPENING.match(content)
        return opening and (LEAGUE if opening[1] else SAVED_GAME)
    with suppress(OSError), content.open("rb") as file:
        return kind_of(file.read(100))
    return None


def seal(stored: Mapping[str, Any]) -> bytes:
    """Return JSON that ends in a digest of the rest."""
    text = json.dumps(stored)
    return f'{text[:-1]}, "seal": "{files.content_digest(text.encode())}"}}'.encode()


def _is_as_written(content: bytes) -> bool:
    """Say whether these are the very bytes that `seal` gave, which is quicker than sealing anew."""
    at = content.rfind(b', "seal": ')
    digest = hashlib.sha256(memoryview(content)[:at])
    digest.update(b"}")
    return content[at:] == f', "seal": "{digest.hexdigest()}"}}'.encode()


def unseal(
    content: bytes,
    kind: str,
    latest_format: int,
    path: Path,
    as_sealed: Callable[[dict[str, Any]], str] = json.dumps,
) -> dict[str, Any]:
    """Return a sealed file's JSON, or refuse one that is damaged, later or of another `kind`.

    A file that states no kind is a saved game. `as_sealed` gives the text that the seal is of.
    """

    def damaged(why: str) -> DamagedError:
        return DamagedError(f"{path} is damaged or is not a {kind} ({why}). It is untouched.", path)

    try:
        stored = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise damaged(f"it is not whole JSON: {error}") from None
    if not isinstance(stored, dict) or type(stored.get("format")) is not int:
        raise damaged("it has no format")
    its_kind = stored.get("kind", SAVED_GAME if "plan" in stored else "file of another program")
    if its_kind != kind:
        raise GolfcardsError(f"{path} is a {its_kind}, not a {kind}. It is untouched.")
    require_format(stored["format"], latest_format, path)
    claimed = stored.pop("seal", None)
    if not _is_as_written(content) and claimed != files.content_digest(as_sealed(stored).encode()):
        raise damaged("it has changed since it was saved")
    return stored
