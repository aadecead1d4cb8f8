"""One source: its settings, what each stage depends on, and whether any is out of date."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypedDict

from pipeline import files
from pipeline.errors import GolfcardsError
from pipeline.grid.location import is_grid_set
from pipeline.options import GRID_ROUNDS, ROUNDS, Options, Printing, Rating
from pipeline.settings import read_settings
from pipeline.workflow import built_set, printed
from pipeline.workflow.ledger import Ledger
from pipeline.workflow.sources import Source, files_in


class BuildResult(TypedDict):
    """`changed` is False if everything was up to date."""

    passed: bool
    verdict: str
    left_out: list[str]
    changed: bool


def build(
    source: Source,
    out: Path,
    overrides: Mapping[str, Mapping[str, Any]],
    stats_file: Path | None = None,
    password: str | None = None,
    edits: str | None = None,
) -> BuildResult:
    """`overrides` are by section and key, as in the source's settings."""
    if source.path.resolve() == (out / "set").resolve():
        raise GolfcardsError(f"{source.path} would be its own output. Choose another --out.")
    settings = read_settings(source.beside(".toml"))
    is_grid = is_grid_set(source.path)
    options = Options(
        **{"rounds": GRID_ROUNDS if is_grid else ROUNDS, **settings["build"], **overrides["build"]}
    )
    printing = Printing(**{**settings["print"], **overrides["print"]})
    rating = Rating(**settings["rate"])
    ledger = Ledger(out)
    built_set.settle_edits(ledger, edits)
    stats_files = [stats_file] if stats_file else [] if source.is_stats else source.stats
    corrections_file = source.beside(".corrections.csv")
    inputs = _inputs(source, corrections_file, stats_files, rating, options, printing)
    if is_grid:
        inputs["charts"] = inputs.pop("extras")
        del inputs["source"], inputs["set"]
        if corrections_file:
            raise GolfcardsError(f"{corrections_file}: a grid set is corrected in its own tables.")

    changed = not all(ledger.is_current(stage, inputs[stage]) for stage in inputs)
    if changed and is_grid:
        from pipeline.grid import building

        building.update(ledger, source.path, inputs, stats_files, (options, printing, rating))
    elif changed:
        from pipeline.workflow import stages

        stages.update(ledger, source, inputs, stats_files, (options, printing, rating), password)
    passed, verdict, left_out = ledger.result("report")
    return BuildResult(passed=passed, verdict=verdict, left_out=left_out, changed=changed)


def _inputs(
    source: Source,
    corrections: Path | None,
    stats: list[Path],
    rating: Rating,
    options: Options,
    printing: Printing,
) -> dict[str, str]:
    """A fingerprint of all that each stage depends on."""

    @cache
    def folder(name: str) -> str:
        return files.digest(*files.own_files(f"templates/{name}"))

    def templates(*names: str) -> list[str]:
        return [*map(folder, names)]

    read = files.digest(files.code_digest(), *source.files)
    if source.is_stats:
        read = files.digest(read, rating, *files_in([rating.courses] if rating.courses else []))
    corrected = files.digest(read, source.name, corrections)
    admitted = files.digest(corrected, templates("fonts", "print"), options.skip_invalid)
    beside = files_in(path for path in (printing.templates, printing.differs_from) if path)
    return {
        "source": read,
        "set": corrected,
        "review": files.digest(corrected, templates("fonts", "report", "review")),
        **dict.fromkeys(printed.STAGES, files.digest(admitted, printing, *beside)),
        "report": files.digest(
            admitted, templates("report", "grid"), options, rating, *files_in(stats)
        ),
    }
