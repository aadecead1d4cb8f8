"""What can be built, and the files that lie beside it."""

from dataclasses import dataclass
from pathlib import Path

from pipeline.errors import GolfcardsError
from pipeline.messages import log
from pipeline.sets.replacing import is_put_aside
from pipeline.sets.store import is_set, is_workbook, set_files


def _is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf" and not path.is_dir()


def _listing(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~$")))
    except OSError as error:
        raise GolfcardsError(f"{folder}: cannot be read as a folder ({error.strerror}).") from None


def pdfs_in(path: Path) -> list[Path]:
    """The file itself, or a folder's PDFs by name."""
    if not path.is_dir():
        return [path]
    if pdfs := [*filter(_is_pdf, _listing(path))]:
        return pdfs
    raise GolfcardsError(f"{path} holds neither a PDF nor a golfers.csv.")


@dataclass(frozen=True)
class Source:
    """A PDF, a folder of one season's PDFs, or a set."""

    path: Path

    @property
    def name(self) -> str:
        return self.path.resolve().name if self.path.is_dir() else self.path.stem

    @property
    def is_set(self) -> bool:
        return is_workbook(self.path) or is_set(self.path)

    @property
    def files(self) -> list[Path]:
        return set_files(self.path) if self.is_set else pdfs_in(self.path)

    def sibling(self, ending: str) -> Path:
        """Where the file called NAME and this ending belongs."""
        folder = self.path.resolve().parent if self.path.name in ("", "..") else self.path.parent
        return folder / (self.name + ending)

    def beside(self, ending: str) -> Path | None:
        """That file, in any letter case, if it is there."""
        wanted = self.sibling(ending)
        listing = _listing(wanted.parent) if wanted.parent.is_dir() else []
        return next((p for p in listing if p.name.casefold() == wanted.name.casefold()), None)


def find_sources(raw: Path) -> list[Source]:
    """The sources in a folder. A file that belongs to none is pointed out."""
    listing = [path for path in _listing(raw) if not is_put_aside(path)]
    sources = [Source(p) for p in listing if _is_pdf(p) or is_workbook(p) or p.is_dir()]
    used = {s.beside(ending) for s in sources for ending in (".stats.csv", ".corrections.csv")}
    for path in listing:
        if path not in used and Source(path) not in sources:
            log.warning(f"{path} is not a source and belongs to none, so it is not used.")
    if not sources:
        raise GolfcardsError(f"There is nothing to build in {raw}. Put a season's PDF there.")
    return sources


def refuse_namesakes(source: Source, among: list[Source]) -> None:
    for other in among:
        if other != source and other.name.casefold() == source.name.casefold():
            raise GolfcardsError(f"{source.path} and {other.path} share a name. Rename one.")
