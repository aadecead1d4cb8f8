"""A saved game: the plan, the cards and courses that it needs, and the entries so far."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from pipeline import files, limits
from pipeline.contest.plan import Plan
from pipeline.contest.table import Entry
from pipeline.errors import GolfcardsError
from pipeline.sets.names import slug

FORMAT = 1
ENDING = ".golf.json"


@dataclass(frozen=True)
class Saved:
    """`kit` is the game's own data, so that a save outlives any change to the set."""

    game: str
    plan: Plan
    kit: Any
    entries: Sequence[Entry] = ()


def new_path(wanted: Path | None, plan: Plan) -> Path:
    path = wanted or Path(f"{slug(plan.title)}-{plan.seed}{ENDING}")
    if path.exists():
        raise GolfcardsError(
            f"{path} is there already. Go on with `golfcards resume`, or name another with --save."
        )
    return path


def _seal(content: dict[str, Any]) -> str | None:
    return files.content_digest(json.dumps(content, sort_keys=True).encode())


def write_save(path: Path, saved: Saved) -> None:
    content = {"format": FORMAT, **vars(saved), "plan": asdict(saved.plan)}
    files.write({path: json.dumps(content | {"seal": _seal(content)}).encode()})


def read_save(path: Path) -> Saved:
    def damaged(why: str) -> GolfcardsError:
        return GolfcardsError(f"{path} is damaged or is not a saved game ({why}). It is untouched.")

    try:
        content = json.loads(files.read(path, limits.TABLE_BYTES))
    except (ValueError, RecursionError) as error:
        raise damaged(f"it is not whole JSON: {error}") from None
    if not isinstance(content, dict) or type(content.get("format")) is not int:
        raise damaged("it has no format")
    if content["format"] > FORMAT:
        raise GolfcardsError(
            f"{path} is in format {content['format']}, and this golfcards reads up to {FORMAT}. "
            "Upgrade golfcards."
        )
    if content.pop("seal", None) != _seal(content):
        raise damaged("it has changed since it was saved")
    entries = [(question, answer) for question, answer in content["entries"]]
    return Saved(content["game"], Plan.from_json(content["plan"]), content["kit"], entries)
