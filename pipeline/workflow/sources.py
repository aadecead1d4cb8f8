"""What can be built, and the files that lie beside it."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pipeline.errors import GolfcardsError
from pipeline.grid.location import SAMPLE, is_grid_set
from pipeline.messages import log
from pipeline.options import is_designs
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


def files_in(paths: Iterable[Path]) -> list[Path]:
    """The files themselves, and those at any depth in the folders."""
    return [f for p in paths for f in (files_in(_listing(p)) if p.is_dir() else [p])]


@dataclass(frozen=True)
class Source:
    """A PDF, a folder of one season's PDFs, a set, or a folder of statistics."""

    path: Path

    @property
    def name(self) -> str:
        if self.is_stats:
            return self.path.stem
        return self.path.resolve().name if self.path.is_dir() else self.path.stem

    @property
    def is_stats(self) -> bool:
        return self.path.suffix.lower() == ".stats" and self.path.is_dir()

    @property
    def stats(self) -> list[Path]:
        """The real statistics that lie beside it."""
        found = [self.beside(ending) for ending in (".stats.csv", ".stats")]
        return [path for path in found if path and path != self.path]

    @property
    def is_set(self) -> bool:
        return is_workbook(self.path) or is_set(self.path)

    @property
    def files(self) -> list[Path]:
        if is_grid_set(self.path):
            return [path for path in _listing(self.path) if path.suffix in (".csv", ".toml")]
        if self.is_stats:
            return files_in([self.path, *self.stats])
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


def find_sources(raw: Path, sample: bool = False) -> list[Source]:
    """The sources in a folder. A file that belongs to none is pointed out."""
    listing = [path for path in _listing(raw) if not (is_put_aside(path) or is_designs(path))]
    sources = [Source(p) for p in listing if _is_pdf(p) or is_workbook(p) or p.is_dir()]
    names = {source.name.casefold() for source in sources if not source.is_stats}
    sources = [s for s in sources if not s.is_stats or s.name.casefold() not in names]
    endings = ".stats", ".stats.csv", ".corrections.csv", ".toml"
    used = {source.beside(ending) for source in sources for ending in endings}
    for path in listing:
        if path not in used and Source(path) not in sources:
            log.warning(f"{path} is not a source and belongs to none, so it is not used.")
    if sample and SAMPLE.name not in names:
        sources.append(Source(SAMPLE))
    if not sources:
        raise GolfcardsError(f"There is nothing to build in {raw}. Put a season's PDF there.")
    return sources


def refuse_namesakes(source: Source, among: list[Source]) -> None:
    for other in among:
        if other != source and other.name.casefold() == source.name.casefold():
            raise GolfcardsError(f"{source.path} and {other.path} share a name. Rename one.")
