"""The command line. Each command calls its twin in `_api` and prints the result."""

import json
import logging
import os
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from engine.percentile.golfer import Strategy
from golfcards import _api, _text
from pipeline import options
from pipeline.check.findings import Finding, errors, summary
from pipeline.errors import GolfcardsError, InvalidSetError
from pipeline.messages import count, log
from pipeline.render.sheets import PAPERS
from pipeline.version import __version__
from pipeline.workflow import batch
from pipeline.workflow.build import BuildResult

FINE, DATA_HAS_ERRORS, COULD_NOT_RUN = 0, 1, 2

Option = Callable[[Callable[..., int]], Callable[..., int]]


def _flag(*names: str, help: str) -> Option:
    return click.option(*names, is_flag=True, help=help)


def _out(metavar: str, help: str) -> Option:
    return click.option("--out", required=True, metavar=metavar, help=help)


a_set = click.argument("set_path", metavar="SET")
as_json = _flag("--json", "as_json", help="Print JSON.")
strict = _flag("--strict", help="Fail on gaps from real life too.")
skip_invalid = _flag("--skip-invalid", help="Leave out what has errors, and list it.")
stats = click.option("--stats", metavar="PATH", help="Real statistics to compare with.")
event = click.option("--event", required=True, help="A number, or part of a name.")
seed = click.option("--seed", default=options.SEED, help="For the simulated dice.")
rounds = click.option("--rounds", default=options.ROUNDS, help="To simulate for each golfer.")
password = click.option(
    "--password", envvar="GOLFCARDS_PASSWORD", show_envvar=True, help="For a locked PDF."
)
paper = click.option(
    "--paper", type=click.Choice([*PAPERS], case_sensitive=False), default=options.PAPER
)
strategy = click.option(
    "--strategy",
    type=click.Choice([choice.value for choice in Strategy]),
    default=Strategy.STANDARD.value,
    help="For every approach.",
)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(__version__, prog_name="golfcards")
def cli() -> None:
    """Checked tables, printable cards and exact odds from a season of dice golf.

    Exit status: 0 fine, 1 the data has errors, 2 could not run.
    """


@cli.command()
@click.argument("source")
@_out("DIR", "For set/, cards.pdf, courses.pdf and report.html.")
@paper
@stats
@rounds
@seed
@strict
@skip_invalid
@password
def build(**arguments: Any) -> int:
    """Run every stage on a PDF, a folder of PDFs or a set."""
    return _built(arguments["out"], _api.build(**arguments))


@cli.command("build-all")
@click.argument("raw", default="raw")
@click.option("--out", default="build", metavar="DIR", help="Gets a folder for each source.")
@paper
@rounds
@seed
@strict
@skip_invalid
@password
def build_all(raw: str, out: str, password: str | None, **choices: Any) -> int:
    """Build every source in the folder RAW, as `make` does."""
    status = FINE
    for name, result in batch.build_each(
        Path(raw), Path(out), options.Options(**choices), password
    ):
        if isinstance(result, GolfcardsError):
            status = max(status, _failed(result))
            _say([f"{name}: not built."])
        else:
            status = max(status, _built(Path(out, name), result))
    return status


@cli.command()
@click.argument("out", metavar="[DIR]", default="build")
def clean(out: str) -> int:
    """Remove what build-all wrote in DIR, as `make clean` does."""
    batch.clean(Path(out))
    return FINE


@cli.command()
@click.argument("pdfs", metavar="PDF...", nargs=-1, required=True)
@_out("SET", "The folder for the tables.")
@password
def extract(**arguments: Any) -> int:
    """Read a season's PDFs into a set, as printed."""
    return DATA_HAS_ERRORS if _api.extract(**arguments)["unread"] else FINE


@cli.command()
@a_set
@as_json
def check(set_path: str, as_json: bool) -> int:
    """List every error and warning in a set."""
    result = _api.check(set_path)
    findings = [Finding(**finding) for finding in result["findings"]]
    _say([json.dumps(result, indent=2)] if as_json else [*map(str, findings), summary(findings)])
    return DATA_HAS_ERRORS if errors(findings) else FINE


@cli.command()
@a_set
@_out("FILE.pdf", "The PDF to write.")
@paper
@skip_invalid
def cards(**arguments: Any) -> int:
    """Print the golfer cards, nine to a sheet."""
    _say([f"{arguments['out']}: {count(_api.cards(**arguments)['printed'], 'card')}."])
    return FINE


@cli.command()
@a_set
@_out("FILE.pdf", "The PDF to write.")
@paper
@skip_invalid
def courses(**arguments: Any) -> int:
    """Print a scorecard for each event."""
    _say([f"{arguments['out']}: {count(_api.courses(**arguments)['printed'], 'scorecard')}."])
    return FINE


@cli.command()
@a_set
@_out("DIR", "For report.html and accuracy.csv.")
@stats
@rounds
@seed
@strict
@skip_invalid
def qa(**arguments: Any) -> int:
    """Report whether the cards play as they say."""
    result = _api.qa(**arguments)
    _say([f"{Path(arguments['out'], 'report.html')}: {result['verdict']}"])
    return FINE if result["passed"] else DATA_HAS_ERRORS


@cli.command()
@a_set
@click.option("--golfer", required=True, help="Part of a name.")
@event
@click.option("--round", default=3)
@strategy
@as_json
def odds(as_json: bool, **arguments: Any) -> int:
    """Show the exact odds of a golfer's round."""
    result = _api.odds(**arguments)
    _say([json.dumps(result, indent=2)] if as_json else _text.odds_lines(result))
    return FINE


@cli.command()
@a_set
@click.option(
    "--golfer", "golfers", required=True, multiple=True, help="Part of a name; repeat it."
)
@event
@click.option("--round", "rounds", type=int, default=(3, 4), multiple=True, help="Repeat it.")
@click.option("--seed", type=int, help="The same seed plays the same rounds.")
@click.option("--rolls", metavar="81,40,...", help="Your own throws, in order.")
@strategy
@as_json
def play(as_json: bool, **arguments: Any) -> int:
    """Play rounds shot by shot, showing every throw."""
    result = _api.play(**arguments)
    _say([json.dumps(result, indent=2)] if as_json else _text.play_lines(result))
    return FINE


def _say(lines: Iterable[str], err: bool = False) -> None:
    """Names come from files, so they may not send control codes to the terminal."""
    click.echo(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", "\n".join(lines)), err=err)


class _ToStandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _say([record.getMessage()], err=True)


def _built(out: object, result: BuildResult) -> int:
    left_out = f" Left out: {'; '.join(result['left_out'])}." if result["left_out"] else ""
    _say([f"{out}: {'' if result['changed'] else 'up to date. '}{result['verdict']}{left_out}"])
    return FINE if result["passed"] else DATA_HAS_ERRORS


def _failed(error: GolfcardsError) -> int:
    _say([str(error)], err=True)
    return DATA_HAS_ERRORS if isinstance(error, InvalidSetError) else COULD_NOT_RUN


def run(arguments: list[str]) -> int:
    """Run one command line, and return its exit status."""
    handler, level = _ToStandardError(), log.level
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        status: int = cli.main(arguments, "golfcards", standalone_mode=False)
        return status
    except GolfcardsError as error:
        return _failed(error)
    except click.ClickException as error:
        error.show()
    except click.Abort:
        _say(["Stopped."], err=True)
    except Exception as error:
        if os.environ.get("GOLFCARDS_DEBUG"):
            raise
        advice = "This may be a fault in golfcards: set GOLFCARDS_DEBUG=1 to see where."
        _say([f"Could not run: {error!r}. {advice}"], err=True)
    finally:
        log.removeHandler(handler)
        log.setLevel(level)
    return COULD_NOT_RUN


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a terminal that lacks an accent must not stop us
            stream.reconfigure(errors="backslashreplace")
    sys.exit(run(sys.argv[1:]))
