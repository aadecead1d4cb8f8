"""The command line. Each command calls its twin in `_api` and prints the result."""

import json
import logging
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from engine.percentile.golfer import Strategy
from golfcards import _api, _text
from golfcards._terminal import (
    COULD_NOT_RUN,
    DATA_HAS_ERRORS,
    FINE,
    ToStandardError,
    asking,
    failed,
    say,
)
from pipeline import options
from pipeline.check.findings import Finding, errors, summary
from pipeline.messages import count, log
from pipeline.render.sheets import PAPERS
from pipeline.sets.diff import in_words
from pipeline.version import __version__
from pipeline.workflow import cleaning
from pipeline.workflow.build import BuildResult
from pipeline.workflow.built_set import EDITS
from pipeline.workflow.sources import find_sources, refuse_namesakes

Option = Callable[[Callable[..., int]], Callable[..., int]]


def _flag(*names: str, help: str) -> Option:
    return click.option(*names, is_flag=True, help=help)


def _out(metavar: str, help: str) -> Option:
    return click.option("--out", required=True, metavar=metavar, help=help)


def _many(*names: str, metavar: str, help: str) -> Option:
    return click.option(*names, multiple=True, metavar=metavar, help=f"{help} Repeat it.")


a_set = click.argument("set_path", metavar="SET")
as_json = _flag("--json", "as_json", help="Print JSON.")
strict = _flag("--strict", help="Fail on gaps from real life too.")
skip_invalid = _flag("--skip-invalid", help="Leave out what has errors, and list it.")
stats = click.option("--stats", metavar="PATH", help="Real statistics to compare with.")
season = click.option("--season", type=int, metavar="YEAR", help="If the statistics have several.")
maps = _many("--map", "maps", metavar="FILE=KEY", help="Say what a file or heading holds.")
same = _many("--same", metavar="NAME=NAME", help="Two spellings of one golfer.")
event = click.option("--event", required=True, help="A number, or part of a name.")
seed = click.option("--seed", default=options.SEED, help="For the simulated dice.")
rounds = click.option("--rounds", default=options.ROUNDS, help="To simulate for each golfer.")
password = click.option(
    "--password", envvar="GOLFCARDS_PASSWORD", show_envvar=True, help="For a locked PDF."
)
edits = click.option(
    "--edits", type=click.Choice(EDITS), help="If a built set was edited: keep them as corrections?"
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
@edits
def build(**arguments: Any) -> int:
    """Run every stage on a PDF, a folder of PDFs or a set."""
    return _built(arguments["out"], asking(_api.build, **arguments))


@cli.command("build-all")
@click.argument("raw", default="raw")
@click.option("--out", default="build", metavar="DIR", help="Gets a folder for each source.")
@paper
@rounds
@seed
@strict
@skip_invalid
@password
@edits
def build_all(raw: str, out: str, **choices: Any) -> int:
    """Build every source in the folder RAW, as `make` does."""
    sources = find_sources(Path(raw))
    status = FINE
    for source in sources:
        try:
            refuse_namesakes(source, sources)
            folder = Path(out, source.name)
            outcome = _built(folder, asking(_api.build, source=source.path, out=folder, **choices))
        except click.Abort:
            raise
        except Exception as error:  # one failing source does not stop the others
            outcome = failed(error)
            say([f"{source.path}: not built."])
        status = max(status, outcome)
    return status


@cli.command()
@click.argument("out", metavar="[DIR]", default="build")
@edits
def clean(out: str, edits: str | None) -> int:
    """Remove what build-all wrote in DIR, as `make clean` does."""
    for folder in cleaning.builds_in(Path(out)):
        asking(cleaning.clean, folder=folder, edits=edits)
    return FINE


@cli.command()
@click.argument("pdfs", metavar="PDF...", nargs=-1, required=True)
@_out("SET", "A folder for the tables, or an .xlsx workbook.")
@password
def extract(**arguments: Any) -> int:
    """Read a season's PDFs into a set, as printed."""
    return DATA_HAS_ERRORS if asking(_api.extract, **arguments)["unread"] else FINE


@cli.command()
@click.argument("stats", metavar="STATS...", nargs=-1, required=True)
@_out("SET", "A folder for the tables, or an .xlsx workbook.")
@season
@click.option("--method", type=click.Choice(options.METHODS), default=options.METHODS[0])
@_many("--golfer", "golfers", metavar="NAME", help="Rate only these.")
@_flag("--add", help="Add to the set at --out, on its courses, and leave its other rows alone.")
@click.option("--courses", metavar="PATH", help="A set whose courses to use, or hole scoring.")
@_many("--pin", "pins", metavar="NAME:COLUMN=N", help="Fix a number, and fit the rest around it.")
@_many("--mark", "marks", metavar="EVENT:HOLE=KIND", help="reachable, three-shot or none.")
@maps
@same
def rate(**arguments: Any) -> int:
    """Make a set from files or folders of real statistics."""
    made = _api.rate(**arguments)
    counts = [count(made[name], name[:-1]) for name in ("golfers", "events", "estimates")]
    say([*_text.left_out_lines(made["left_out"]), f"{arguments['out']}: {', '.join(counts)}."])
    return FINE


@cli.command()
@a_set
@as_json
def check(set_path: str, as_json: bool) -> int:
    """List every error and warning in a set."""
    result = _api.check(set_path)
    findings = [Finding(**finding) for finding in result["findings"]]
    say([json.dumps(result, indent=2)] if as_json else [*map(str, findings), summary(findings)])
    return DATA_HAS_ERRORS if errors(findings) else FINE


@cli.command()
@a_set
@_out("SET", "An .xlsx workbook, or a folder.")
def convert(set_path: str, out: str) -> int:
    """Copy a set to or from one spreadsheet workbook."""
    _api.convert(set_path, out)
    return FINE


@cli.command()
@click.argument("old")
@click.argument("new")
@as_json
def diff(old: str, new: str, as_json: bool) -> int:
    """List what changed between two sets."""
    result = _api.diff(old, new)
    lines = [*map(in_words, result["changes"]), count(len(result["changes"]), "change")]
    say([json.dumps(result, indent=2)] if as_json else lines)
    return FINE


@cli.command()
@a_set
@_out("FILE.pdf", "The PDF to write.")
@paper
@skip_invalid
def cards(**arguments: Any) -> int:
    """Print the golfer cards, nine to a sheet."""
    say([f"{arguments['out']}: {count(_api.cards(**arguments)['printed'], 'card')}."])
    return FINE


@cli.command()
@a_set
@_out("FILE.pdf", "The PDF to write.")
@paper
@skip_invalid
def courses(**arguments: Any) -> int:
    """Print a scorecard for each event."""
    say([f"{arguments['out']}: {count(_api.courses(**arguments)['printed'], 'scorecard')}."])
    return FINE


@cli.command()
@a_set
@_out("DIR", "For report.html and accuracy.csv.")
@_many("--stats", metavar="PATH", help="Real statistics to compare with.")
@season
@maps
@same
@rounds
@seed
@strict
@skip_invalid
def qa(**arguments: Any) -> int:
    """Report whether the cards play as they say."""
    result = _api.qa(**arguments)
    say([f"{Path(arguments['out'], 'report.html')}: {result['verdict']}"])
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
    say([json.dumps(result, indent=2)] if as_json else _text.odds_lines(result))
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
    say([json.dumps(result, indent=2)] if as_json else _text.play_lines(result))
    return FINE


def _built(out: object, result: BuildResult) -> int:
    left_out = f" Left out: {'; '.join(result['left_out'])}." if result["left_out"] else ""
    say([f"{out}: {'' if result['changed'] else 'up to date. '}{result['verdict']}{left_out}"])
    return FINE if result["passed"] else DATA_HAS_ERRORS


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
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a terminal that lacks an accent must not stop us
            stream.reconfigure(errors="backslashreplace")
    sys.exit(run(sys.argv[1:]))
