"""The Jinja environment. Templates are found beside our code, never in the user's folder."""

from functools import cache

import jinja2

from pipeline import files
from pipeline.messages import count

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
