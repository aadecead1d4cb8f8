"""Speaking to whoever runs a command, and asking them what only they can tell."""

import logging
import os
import re
import sys
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from pipeline.errors import EditedError, GolfcardsError, InvalidSetError, PasswordError

FINE, DATA_HAS_ERRORS, COULD_NOT_RUN = 0, 1, 2

_PASSWORD_TRIES = 3

T = TypeVar("T")


def say(lines: Iterable[str], err: bool = False) -> None:
    """Names come from files, so they may not send control codes to the terminal."""
    click.echo(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", "\n".join(lines)), err=err)


class ToStandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say([record.getMessage()], err=True)


class Keyboard:
    """The table's dialogue. It is on standard error, which leaves the output to the results."""

    def say(self, lines: Iterable[str]) -> None:
        if lines := list(lines):
            say(lines, err=True)

    def ask(self, prompt: str) -> str | None:
        click.echo(f"{prompt}> ", nl=False, err=True)
        try:
            typed = sys.stdin.readline()
        except KeyboardInterrupt:
            typed = ""
        except UnicodeDecodeError:
            typed = "\ufffd"
        if not (typed and sys.stdin.isatty()):
            say([typed.strip()], err=True)
        return typed or None


def failed(error: Exception) -> int:
    """Report an error without a traceback, and return the exit status for it."""
    if isinstance(error, GolfcardsError):
        say([str(error)], err=True)
        return DATA_HAS_ERRORS if isinstance(error, InvalidSetError) else COULD_NOT_RUN
    if os.environ.get("GOLFCARDS_DEBUG"):
        raise error
    advice = "This may be a fault in golfcards: set GOLFCARDS_DEBUG=1 to see where."
    say([f"Could not run: {type(error).__name__}: {str(error)[:200]}. {advice}"], err=True)
    return COULD_NOT_RUN


def asking(work: Callable[..., T], **arguments: Any) -> T:
    """Do some work. At a terminal, ask for a password or about edits instead of stopping."""
    tries = 0
    while True:
        try:
            return work(**arguments)
        except PasswordError as error:
            if not sys.stdin.isatty() or (tries := tries + 1) > _PASSWORD_TRIES:
                raise
            say([str(error).partition(". Give it")[0] + "."], err=True)
            arguments["password"] = click.prompt("Password", hide_input=True, err=True)
        except EditedError as error:
            if not sys.stdin.isatty():
                raise
            say([str(error).partition(" To keep")[0]], err=True)
            question = "Keep them as corrections, discard them, or stop?"
            choices = click.Choice(["keep", "discard", "stop"])
            arguments["edits"] = click.prompt(question, "keep", type=choices, err=True)
            if arguments["edits"] == "stop":
                raise
