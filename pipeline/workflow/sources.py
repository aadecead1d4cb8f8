"""What can be built, and the files that lie beside it."""

from dataclasses import dataclass
from pathlib import Path

from pipeline.errors import GolfcardsError
from pipeline.sets.store import is_set, set_files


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
        return is_set(self.path)

    @property
    def files(self) -> list[Path]:
        return set_files(self.path) if self.is_set else pdfs_in(self.path)

    def beside(self, ending: str) -> Path | None:
        """The file called NAME and this ending, in any letter case."""
        folder = self.path.resolve().parent if self.path.name in ("", "..") else self.path.parent
        wanted = (self.name + ending).casefold()
        listing = _listing(folder) if folder.is_dir() else []
        return next((path for path in listing if path.name.casefold() == wanted), None)


def find_sources(raw: Path) -> tuple[list[Source], list[Path]]:
    """The sources in a folder, and the files in it that belong to none."""
    listing = _listing(raw)
    sources = [Source(path) for path in listing if _is_pdf(path) or path.is_dir()]
    used = {s.path for s in sources} | {s.beside(".stats.csv") for s in sources}
    return sources, [path for path in listing if path not in used]
