"""The stages of a build that print."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from operator import call

from pipeline import files
from pipeline.messages import log
from pipeline.options import Printing
from pipeline.sets.season import Season
from pipeline.workers import MANY_GOLFERS, in_parallel, workers
from pipeline.workflow.ledger import Ledger

Outputs = Mapping[str, bytes | None]


def _cards(season: Season, printing: Printing) -> Outputs:
    """Pictures come as well as the sheets."""
    from pipeline.render.cards import card_pictures, cards_pdf
    from pipeline.render.choice import chosen

    if not (golfers := chosen(season, printing)):
        return {"cards.pdf": None}
    if not printing.as_pictures:
        return {"cards.pdf": cards_pdf(season, golfers, printing)}
    made = {f"cards/{n}": png for n, png in card_pictures(season, golfers, printing).items()}
    return made | {"cards.pdf": cards_pdf(season, golfers, replace(printing, layout="sheets"))}


def _courses(season: Season, printing: Printing) -> Outputs:
    from pipeline.render.courses import courses_pdf

    if not season.events:
        return {"courses.pdf": None}
    return {"courses.pdf": courses_pdf(season, season.some_events(printing.event), printing)}


def _extras(season: Season, printing: Printing) -> Outputs:
    from pipeline.render.choice import chosen
    from pipeline.render.extras import extras

    made = extras(season, chosen(season, printing), printing)
    return {f"extras/{name}": pdf for name, pdf in made.items()}


STAGES: dict[str, Callable[[Season, Printing], Outputs]] = {
    "cards": _cards,
    "courses": _courses,
    "extras": _extras,
}


def get_ready_to_print() -> None:
    """Have the workers do their slow imports now, while they would be idle."""
    in_parallel(_import_the_press, range(workers()), worth_it=True)


def _import_the_press(_: int) -> None:
    from pipeline.render import extras, weasy  # noqa: F401

    weasy.load()


def start(ledger: Ledger, season: Season, printing: Printing, inputs: str) -> Callable[[], None]:
    """Returns what waits for the stages that are out of date, and puts their files in place."""
    stale = [stage for stage in STAGES if not ledger.is_current(stage, inputs)]
    for stage in stale:
        log.info(f"Printing the {stage} of {ledger.folder}")
    jobs = [partial(STAGES[stage], season, printing) for stage in stale]
    made = in_parallel(call, jobs, len(season.golfers) >= MANY_GOLFERS)

    def finish() -> None:
        for stage, outputs in zip(stale, made, strict=True):
            if stage == "cards" and not outputs["cards.pdf"]:
                log.warning(f"No card differs from those of {printing.differs_from}.")
            ledger.commit(stage, inputs, outputs)

    return finish


def withdraw(ledger: Ledger) -> None:
    """Leave no older print looking current, even one of which the record is lost."""
    files.write(dict.fromkeys(ledger.folder / name for name in ("cards.pdf", "courses.pdf")))
    for stage in STAGES:
        ledger.commit(stage, "", {})
