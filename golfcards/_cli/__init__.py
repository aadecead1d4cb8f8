"""The command line. Each command calls its twin in `_api` and prints the result."""

import logging
import sys

import click

from golfcards._cli import building, contests, grid, playing, printing, sets
from golfcards._terminal import COULD_NOT_RUN, ToStandardError, failed, say
from pipeline.messages import log
from pipeline.version import __version__
from pipeline.workers import tune_this_process


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(__version__, prog_name="golfcards")
def cli() -> None:
    """Checked tables, printable cards and exact odds from a season of dice golf.

    Exit status: 0 fine, 1 the data has errors, 2 could not run.
    """


for module in (building, sets, printing, playing, contests, grid):
    for command in module.COMMANDS:
        cli.add_command(command)


def run(arguments: list[str]) -> int:
    """Run one command line, and return its exit status."""
    handler, level = ToStandardError(), log.level
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        status: int = cli.main(arguments, "golfcards", standalone_mode=False)
        return status
    except click.ClickException as error:
        error.show()
    except click.Abort:
        say(["Stopped."], err=True)
    except Exception as error:
        return failed(error)
    finally:
        log.removeHandler(handler)
        log.setLevel(level)
    return COULD_NOT_RUN


def main() -> None:
    tune_this_process()
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a terminal that lacks an accent must not stop us
            stream.reconfigure(errors="backslashreplace")
    sys.exit(run(sys.argv[1:]))
