"""The Jinja environment. Templates are found beside our code, never in the user's folder."""

import base64
import re
from functools import cache

import jinja2
from markupsafe import Markup

from pipeline import files
from pipeline.messages import count
from pipeline.version import __version__

TEMPLATES = files.HOME / "templates"


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"signed": signed, "counted": count, "commas": "{:,}".format}
    return environment


def fill(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _inline_fonts() -> Markup:
    def inline(match: re.Match[str]) -> str:
        font = (TEMPLATES / "print" / match[1]).read_bytes()
        return f"url(data:font/ttf;base64,{base64.b64encode(font).decode()})"

    css = (TEMPLATES / "print" / "fonts.css").read_text(encoding="utf-8")
    return Markup(re.sub(r"url\((.+?)\)", inline, css))


def offline_page(template: str, **values: object) -> bytes:
    """A page that extends `report/page.html`, and so needs no other file."""
    page = fill(template, fonts=_inline_fonts(), version=__version__, **values)
    return page.encode(errors="replace")
