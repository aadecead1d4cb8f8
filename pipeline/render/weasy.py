"""HTML to PDF with WeasyPrint, which may read our templates and nothing else, and may not warn."""

import contextlib
import io
import logging
import os
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from pipeline.errors import GolfcardsError
from pipeline.templating import TEMPLATES


class _Complaints(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if "HarfBuzz-Subset" not in record.getMessage():  # without it, fonts are only slower
            self.messages.append(record.getMessage())


def load() -> Any:
    if sys.platform == "darwin":  # make drops this variable, which hides Homebrew's Pango
        os.environ.setdefault("DYLD_FALLBACK_LIBRARY_PATH", "/opt/homebrew/lib:/usr/local/lib")
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            import weasyprint
    except OSError:
        from pipeline.bootstrap import pango_command

        raise GolfcardsError(f"Printing needs Pango. Install it with: {pango_command()}") from None
    return weasyprint


def to_pdf(html: str) -> bytes:
    weasyprint = load()

    class OwnAssets(weasyprint.URLFetcher):  # type: ignore[name-defined,misc]
        def fetch(self, url: str, headers: Any = None) -> Any:
            scheme, host, path, _, _ = urlsplit(url)
            asset = Path(url2pathname(path)).resolve()
            if scheme != "file" or host or not asset.is_relative_to(TEMPLATES):
                raise ValueError("only files among the templates may be used")
            kind = "text/css" if asset.suffix == ".css" else "application/octet-stream"
            return weasyprint.urls.URLFetcherResponse(
                url, asset.read_bytes(), {"Content-Type": kind}
            )

    complaints = _Complaints()
    logger = logging.getLogger("weasyprint")
    logger.addHandler(complaints)
    try:
        base_url = (TEMPLATES / "print").as_uri() + "/"
        document = weasyprint.HTML(string=html, base_url=base_url, url_fetcher=OwnAssets())
        pdf: bytes = document.write_pdf(finisher=_ask_for_actual_size)
    finally:
        logger.removeHandler(complaints)
    for message in complaints.messages:
        if ".notdef" in message:
            raise GolfcardsError(
                f"No font on this computer has the character {message.partition(': ')[2]}. "
                "Install a font for that script, or respell the name in the set."
            )
        raise GolfcardsError(f"The page could not be laid out as designed: {message}")
    return pdf


def _ask_for_actual_size(document: Any, pdf: Any) -> None:
    pdf.catalog["ViewerPreferences"] = "<< /PrintScaling /None >>"
