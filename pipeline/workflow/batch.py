"""Every source in a folder: what `make` and `make clean` do."""

import contextlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from pipeline import files
from pipeline.errors import GolfcardsError
from pipeline.messages import log
from pipeline.options import Options
from pipeline.workflow import ledger
from pipeline.workflow.build import PRODUCTS, BuildResult, build, refuse_if_edited
from pipeline.workflow.sources import find_sources


def build_each(
    raw: Path, out: Path, options: Options, password: str | None
) -> Iterator[tuple[str, BuildResult | GolfcardsError]]:
    """Each source's name and how it went. One that fails does not stop the others."""
    sources, unused = find_sources(raw)
    for path in unused:
        log.warning(f"{path} is not a source and belongs to none, so it is not used.")
    if not sources:
        raise GolfcardsError(f"There is nothing to build in {raw}. Put a season's PDF there.")
    names = Counter(source.name.casefold() for source in sources)
    for source in sources:
        try:
            if names[source.name.casefold()] > 1:
                raise GolfcardsError(f"{source.path} shares its name with another. Rename one.")
            yield source.name, build(source, out / source.name, options, None, password)
        except GolfcardsError as error:
            yield source.path.name, error


def clean(out: Path) -> None:
    """Remove what builds wrote under `out`, and nothing else."""
    ledgers = [ledger.Ledger(path.parent) for path in out.glob(f"*/{ledger.NAME}")]
    for record in ledgers:
        refuse_if_edited(record)
    for record in ledgers:
        written = [*record.outputs("set"), *(record.folder / n for n in (*PRODUCTS, ledger.NAME))]
        files.write(dict.fromkeys(written))
        for folder in (record.folder / "set", record.folder, out):
            with contextlib.suppress(OSError):  # it holds something else
                folder.rmdir()
