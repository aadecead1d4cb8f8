"""Putting files on disk so that a kill or a power cut leaves all of them there, or none.

Each file is written as a draft, synced and renamed. Before several renames they are listed in a
journal, from which the next run completes them.
"""

import errno
import json
import os
import secrets
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from pipeline.base import files
from pipeline.base.contents import Spool
from pipeline.base.errors import NotWrittenError
from pipeline.base.files import patiently
from pipeline.base.formats import require_format
from pipeline.base.messages import log

JOURNAL = ".golfcards-journal.json"
_FORMAT = 1
_SYNCS_AT_ONCE = 16

Contents = Mapping[Path, bytes | None]
"""None stands for no file."""


class _Move(NamedTuple):
    """A rename or, with no `source`, a removal. `replaces` is the digest of what `target` holds."""

    source: Path | None
    target: Path
    replaces: str | None = None

    def make(self) -> None:
        if source := self.source:
            patiently(lambda: source.replace(self.target))
        else:
            remove(self.target)


@contextmanager
def alone(folders: Iterable[Path]) -> Iterator[None]:
    """Be the only writer among all that share a cache folder, and finish what killed ones began."""
    from filelock import FileLock

    with ExitStack() as held:
        is_locked, folders = False, [*folders]
        with suppress(OSError):  # a cache that cannot be written stops no command
            lock = FileLock(files.cache_folder() / "writing.lock", is_singleton=True)
            held.enter_context(lock.acquire(poll_interval=0.005))
            is_locked = True
        for journal in _journals_over(folders):
            _complete(journal)
        for folder in folders if is_locked else ():
            with suppress(OSError):
                for left in folder.glob(_draft_name("*")):
                    left.unlink()
        yield


def finish_interrupted(path: Path) -> None:
    """Complete any killed write that a file or folder was part of, before it is read."""
    if _journals_over([path]):
        with alone([path]):
            pass


def put_in_place(contents: Contents, theirs: Sequence[Path] = ()) -> dict[Path, Path]:
    """Write and remove files, all or none. `theirs` are first copied to `replaced-N/`.

    Returns that folder for each of theirs. The caller is `alone`.
    """
    asides: dict[Path, Path] = {}
    before = Spool[Path]()
    moves: list[_Move] = []
    begun, journal = 0, None
    try:
        for path, content in contents.items():
            before[path] = old = _content_of(path)
            if content is not None or old is not None:
                moves.append(_drafted(path, content, old))
        for path in theirs:
            if path.parent not in asides:
                asides[path.parent] = new_aside(path.parent)
            _copy(path, asides[path.parent])
        _sync_drafts(moves)
        journal = _announce(moves)
        for move in moves:
            path, begun = move.target, begun + 1
            move.make()
        _conclude(moves, journal)
    except BaseException as error:
        made = [move.target for move in moves[:begun] if _is_made(move)]
        _put_back([(each, before[each], contents[each]) for each in made], journal)
        for draft in filter(None, (move.source for move in moves)):
            with suppress(OSError):  # the next write sweeps it up
                remove(draft)
        for aside in asides.values():  # not reached unless all went back
            shutil.rmtree(aside, ignore_errors=True)
        if not isinstance(error, OSError):
            raise
        raise NotWrittenError(
            f"{path}: cannot be written ({error.strerror}). "
            "Close it if it is open in another program, or choose another place."
        ) from None
    return asides


def move_all(places: Mapping[Path, Path]) -> None:
    """Move files and folders to places that are free, all or none. The caller is `alone`."""
    moves, journal = [_Move(*pair) for pair in places.items()], None
    try:
        journal = _announce(moves)
        for path in places:
            _Move(path, places[path]).make()
        _conclude(moves, journal)
    except BaseException as error:
        for old, new in places.items():
            if new.exists() and not old.exists():
                _Move(new, old).make()
        _conclude(moves, journal)
        if not isinstance(error, OSError):
            raise
        raise NotWrittenError(
            f"{path}: cannot be moved ({error.strerror}). Close it in any other program."
        ) from None


def new_aside(folder: Path) -> Path:
    """Make the next `replaced-N/` in a folder."""
    aside = next(path for n in count(1) if not (path := folder / f"replaced-{n}").exists())
    aside.mkdir()
    return aside


def remove(path: Path) -> None:
    """Remove a file, if it is there."""
    patiently(lambda: path.unlink(missing_ok=True))


def _content_of(path: Path) -> bytes | None:
    """Read what is about to be replaced, and refuse a place where no file can be."""
    if path.exists() and not path.is_file():
        raise NotWrittenError(f"{path} is a folder, so a file cannot be written there.")
    if path.parent.is_file():
        raise NotWrittenError(f"{path.parent} is a file, and a folder is needed.")
    return patiently(path.read_bytes) if path.exists() else None


def _draft_name(own: str) -> str:
    return f".golfcards-{files.digest(str(files.cache_folder()))[:8]}-{own}.part"


def _drafted(path: Path, content: bytes | None, before: bytes | None) -> _Move:
    """Write a file's draft beside it, and give the move that puts it in place."""
    if content is None:
        return _Move(None, path, files.content_digest(before))
    draft = path.parent / _draft_name(secrets.token_hex(6))
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        draft.write_bytes(content)
        if before is not None:
            draft.chmod(path.stat().st_mode | stat.S_IWUSR)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    return _Move(draft, path, files.content_digest(before))


def _is_made(move: _Move) -> bool:
    return not (move.source or move.target).exists()


def _copy(path: Path, folder: Path) -> None:
    copy = folder / path.name
    patiently(lambda: shutil.copyfile(path, copy))
    _sync(copy)
    shutil.copystat(path, copy)
    _sync_folders([folder])


def _sync(path: Path, to_the_platter: bool = False) -> None:
    """Hand a file to the disk. A Mac must be told apart to empty the disk's own cache."""
    with patiently(lambda: path.open("r+b")) as file:
        try:
            os.fsync(file.fileno())
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # as some network drives say
                raise
        if sys.platform == "darwin" and to_the_platter:
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def _sync_drafts(moves: Sequence[_Move]) -> None:
    """Sync several at once, which a disk does in little more time than one."""
    drafts = [move.source for move in moves if move.source]
    if drafts[1:]:
        with ThreadPoolExecutor(_SYNCS_AT_ONCE) as threads:
            list(threads.map(_sync, drafts[:-1]))
    if drafts:
        _sync(drafts[-1], to_the_platter=True)


def _sync_folders(folders: Iterable[Path]) -> None:
    for folder in {*folders}:
        with suppress(OSError), ExitStack() as opened:  # Windows cannot open a folder
            opened.callback(os.close, handle := os.open(folder, os.O_RDONLY))
            os.fsync(handle)


def _put_back(
    made: Sequence[tuple[Path, bytes | None, bytes | None]], journal: Path | None
) -> None:
    """Give each path what it held before in place of what it holds now, under a new journal."""
    moves = [_drafted(*each) for each in reversed(made)]
    _sync_drafts(moves)
    if journal and moves:
        _write_journal(journal, moves)
    for move in moves:
        move.make()
    _conclude(moves, journal)


def _announce(moves: Sequence[_Move]) -> Path | None:
    """List several moves in a journal, in the nearest folder that holds them all."""
    if len(moves) < 2:
        return None
    folders = {path.parent for move in moves for path in (move.source, move.target) if path}
    with suppress(ValueError, PermissionError):  # they have no folder in common that we may use
        journal = Path(os.path.commonpath([folder.resolve() for folder in folders]), JOURNAL)
        _sync_folders(folder for folder in folders if folder.resolve() != journal.parent)
        _write_journal(journal, moves)
        return journal
    return None


def _write_journal(journal: Path, moves: Sequence[_Move]) -> None:
    def way_to(path: Path | None) -> str | None:
        if path is None:
            return None
        return (path.parent.resolve() / path.name).relative_to(journal.parent).as_posix()

    listed = [[way_to(move.source), way_to(move.target), move.replaces] for move in moves]
    put_in_place({journal: json.dumps({"format": _FORMAT, "moves": listed}).encode()})


def _conclude(moves: Sequence[_Move], journal: Path | None) -> None:
    _sync_folders(move.target.parent for move in moves)
    if journal:
        with suppress(OSError):  # the next run finds nothing left to do
            remove(journal)


def _journals_over(paths: Iterable[Path]) -> list[Path]:
    folders = {folder for path in map(Path.resolve, paths) for folder in (path, *path.parents)}
    return [folder / JOURNAL for folder in sorted(folders) if (folder / JOURNAL).is_file()]


def _read_journal(journal: Path) -> list[_Move]:
    """Read the moves of a journal. One that is garbled, or leads out of its folder, has none."""

    def inside(way: str) -> Path:
        path = journal.parent / way
        if path.name == ".." or not path.parent.resolve().is_relative_to(journal.parent):
            raise ValueError(way)
        return path

    with suppress(ValueError, LookupError, TypeError):
        stored = json.loads(files.read(journal))
        require_format(stored["format"], _FORMAT, journal)
        return [_Move(s and inside(s), inside(t), digest) for s, t, digest in stored["moves"]]
    return []


def _complete(journal: Path) -> None:
    """Make the moves that a killed run did not. A file that has changed since is set aside."""
    moves, asides = _read_journal(journal), dict[Path, Path]()
    for move in (move for move in moves if not _is_made(move)):
        path = move.target
        try:
            if files.content_digest(path) not in (move.replaces, None):
                if not move.source:
                    continue
                if path.parent not in asides:
                    asides[path.parent] = new_aside(path.parent)
                _copy(path, asides[path.parent])
                log.warning(f"{path.name} may hold your work, so is kept in {asides[path.parent]}.")
            move.make()
        except OSError as error:
            raise NotWrittenError(
                f"{path}: a change that was interrupted cannot be completed ({error.strerror}). "
                "Close it if it is open in another program, and try again."
            ) from None
    _conclude(moves, journal)
