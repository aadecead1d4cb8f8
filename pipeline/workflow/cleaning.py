"""What `make clean` does."""

import contextlib
from pathlib import Path

from pipeline import files
from pipeline.sets.replacing import put_aside
from pipeline.workflow import built_set
from pipeline.workflow.ledger import NAME, Ledger


def builds_in(out: Path) -> list[Path]:
    return sorted(path.parent for path in out.glob(f"*/{NAME}"))


def clean(folder: Path, edits: str | None) -> None:
    """Remove what a build wrote, and nothing else."""
    ledger = Ledger(folder)
    built_set.settle_edits(ledger, edits)
    if ledger.unfinished("set"):  # it may have been edited since, and there is no telling
        files.write(put_aside(folder / "set"))
    written = [*ledger.outputs(), *ledger.unfinished(), folder / NAME]
    drafts = [path.with_name(f".{path.name}.part") for path in written]
    files.write(dict.fromkeys(drafts + written))
    inner = [folder / name for name in ("set", built_set.SOURCE, "cards", "extras")]
    for emptied in (*inner, folder, folder.parent):
        with contextlib.suppress(OSError):  # it holds something else
            emptied.rmdir()
