"""Telling a grid set from others, and where our sample is. This is quick to import."""

from pathlib import Path

from pipeline import files
from pipeline.errors import GolfcardsError

GAME = "grid"
SAMPLE = files.HOME / "templates" / "grid-sample"


def is_grid_set(path: Path) -> bool:
    toml = path / "set.toml"
    settings = files.read_toml(toml) if toml.is_file() else {}
    return any(k.lower() == "game" and str(v).lower() == GAME for k, v in settings.items())


def copy_sample(out: Path) -> list[Path]:
    contents = {out / path.name: files.read(path) for path in sorted(SAMPLE.iterdir())}
    if taken := [path for path in contents if path.exists()]:
        raise GolfcardsError(
            f"{taken[0]} is there already, and may hold your work. Use a new folder."
        )
    files.write(contents)
    return [*contents]
