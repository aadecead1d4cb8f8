"""HTML to pages with WeasyPrint, which may read templates and nothing else, and may not warn."""

import contextlib
import ctypes.util
import io
import logging
import mimetypes
import os
import re
import shutil
import sys
import tempfile
import threading
import time
import uuid
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from pipeline.base.errors import GolfcardsError, NoPangoError
from pipeline.base.templating import TEMPLATES
from pipeline.bootstrap import MAC, WINDOWS, how_to_get_pango, pango_folder

_HOME = "file:///templates/"
"""Stands for our templates, with the user's own laid over `print`."""
_FONTS = "golfcards-fonts-"
_LIBRARIES = re.compile("gobject|pango|harfbuzz|fontconfig")
_KINDS = {".css": "text/css", ".svg": "image/svg+xml"}
_STALE_SECONDS = 3600


class _Complaints(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if "HarfBuzz-Subset" not in record.getMessage():  # without it, fonts are only slower
            self.messages.append(record.getMessage())


@contextlib.contextmanager
def _searching_only_pangos_folder() -> Iterator[None]:
    """Lets WeasyPrint find libraries in one folder, since two builds of GLib do not mix.

    On Windows it finds conda-forge's names only on PATH, and what those need only in its own
    variable. It prefers MSYS2's names, which another program's folder on PATH may hold.
    """
    wanted = {}
    if (WINDOWS or MAC) and (folder := pango_folder(Path(sys.base_prefix))):
        names = (
            ["PATH", "WEASYPRINT_DLL_DIRECTORIES"] if WINDOWS else ["DYLD_FALLBACK_LIBRARY_PATH"]
        )
        wanted = dict.fromkeys(names, str(folder))
    before = {name: os.environ[name] for name in wanted if name in os.environ}
    os.environ.update(wanted)
    try:
        yield
    finally:
        for name in wanted.keys() - before.keys():
            os.environ.pop(name, None)
        os.environ.update(before)


@contextlib.contextmanager
def _asking_linux_by_file_name() -> Iterator[None]:
    """Spares WeasyPrint a run of the C compiler and the linker for each of other systems' names.

    It goes on to the name that the library has on Linux, which the loader finds at once.
    """
    find = ctypes.util.find_library
    if sys.platform == "linux":
        ctypes.util.find_library = lambda name: None if _LIBRARIES.search(name) else find(name)
    try:
        yield
    finally:
        ctypes.util.find_library = find


def load() -> Any:
    """Import WeasyPrint, which loads Pango, or say how to get Pango."""
    try:
        with contextlib.ExitStack() as stack:
            if "weasyprint" not in sys.modules:
                stack.enter_context(_searching_only_pangos_folder())
                stack.enter_context(_asking_linux_by_file_name())
            stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
            import weasyprint
    except (OSError, AttributeError) as error:  # the second, from a Pango that lacks a function
        raise NoPangoError(f"Printing needs Pango. {how_to_get_pango()}") from error
    return weasyprint


def _folder_for_fonts() -> Path:
    """Makes a folder with an ASCII path, which Fontconfig needs on Windows.

    WeasyPrint names a font's file to it once in UTF-8 and once in the system's code page.
    """
    places = tempfile.gettempdir(), os.environ.get("PROGRAMDATA"), os.environ.get("PUBLIC")
    for place in (Path(each) for each in places if each and each.isascii()):
        for left in place.glob(f"{_FONTS}*"):  # Windows cannot delete a font that is in use
            with contextlib.suppress(OSError):
                if time.time() - left.stat().st_mtime > _STALE_SECONDS:
                    shutil.rmtree(left)
        with contextlib.suppress(OSError):  # mkdtemp may never give up where it is refused
            (folder := place / f"{_FONTS}{uuid.uuid4().hex}").mkdir(0o700)
            return folder
    raise GolfcardsError(
        "Printing needs a temporary folder with no accent in its path. Make one, such as "
        "C:\\Temp, and name it in your account's environment variable TEMP."
    )


def _fonts_to_add_to() -> Any:
    """List the computer's fonts afresh, for a page whose stylesheets will add their own."""
    fonts = load().text.fonts.FontConfiguration()
    if WINDOWS:
        fonts._folder = _folder_for_fonts()
    return fonts


@lru_cache(maxsize=1)
def _system_fonts(thread: int) -> Any:
    """List them once for the pictures of a book, which add none. Threads cannot share a list."""
    return load().text.fonts.FontConfiguration()


def _asset(url: str, own: Path | None) -> Path:
    name = unquote(url.removeprefix(_HOME))
    places = [(TEMPLATES, name)]
    if own and name.startswith("print/"):
        places.insert(0, (own, name.removeprefix("print/")))
    for folder, relative in places if url.startswith(_HOME) else ():
        path = (folder / relative).resolve()
        if path.is_relative_to(folder.resolve()) and path.is_file():
            return path
    raise ValueError("only files among the templates may be used, and this is not one")


def no_font_for(character: str) -> str:
    """Say that a character cannot be printed, and what to do about it."""
    return (
        f'no font on this computer has the character "{character}" (U+{ord(character):04X}). '
        "Install a font for that script, such as one of the Noto family, or respell it"
    )


def lay_out(
    html: str, what: str, own: Path | None, fontless: set[str] | None = None, svg: str = ""
) -> tuple[list[Any], bytes]:
    """Lay out some HTML, and give the box of each page and the PDF.

    `what` names it in errors, and `own` is the user's folder of templates. Characters that no font
    has are added to `fontless`, if it is given, and are otherwise refused. A page with no text may
    show `svg` as `inset.svg`.
    """
    weasyprint = load()

    class Templates(weasyprint.URLFetcher):  # type: ignore[name-defined,misc]
        def fetch(self, url: str, headers: Any = None) -> Any:
            is_inset = svg and url == f"{_HOME}print/inset.svg"
            content = svg.encode() if is_inset else _asset(url, own).read_bytes()
            kind = _KINDS.get(Path(url).suffix) or mimetypes.guess_type(url)[0]
            return weasyprint.urls.URLFetcherResponse(
                url, content, {"Content-Type": kind or "application/octet-stream"}
            )

    complaints = _Complaints()
    logger = logging.getLogger("weasyprint")
    fonts = _system_fonts(threading.get_ident()) if svg else _fonts_to_add_to()
    logger.addHandler(complaints)
    try:
        source = weasyprint.HTML(string=html, base_url=f"{_HOME}print/", url_fetcher=Templates())
        document = source.render(font_config=fonts)
        pdf: bytes = document.write_pdf(uncompressed_pdf=True)  # pikepdf does that quicker
    finally:
        logger.removeHandler(complaints)
        fonts.__del__()  # its copies of our fonts would outlive us in the temporary folder
    for message in complaints.messages:
        if not (found := re.search(r'\.notdef.*?: "(.+)" \(', message, re.DOTALL)):
            fault = message.replace(_HOME + "print/", "")
            raise GolfcardsError(f"{what} cannot be laid out: {fault}")
        if fontless is None:
            raise GolfcardsError(f"{what}: {no_font_for(found[1][0])}.")
        fontless.update(found[1])
    return [page._page_box for page in document.pages], pdf
