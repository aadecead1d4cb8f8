"""Puts a mutant in the engine's place, in a process of its own, and asks the report about it.

Imports of our own code stand inside the functions, so that they find the mutant.
"""

import multiprocessing
import resource
import signal
import sys
import warnings
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from typing import Any

import grimp

from mutants.making import Mutant

PASSES, FAILS, STOPS, HANGS = "passes", "fails", "stops with an error", "never ends"
ROUNDS = 5
_DEMO = Path(__file__).parents[2] / "tests/data/seasons/demo"
_MOST_SECONDS = 3
"""Of processor time, which is several times what a right engine needs."""
_MOST_BYTES = 4 << 30
_FIRST_CHECK = {"bulk": 2, "chart": 2, "odds": 3, "field": 4, "quick": 6}
"""Any failure decides the verdict, so the check nearest the fault is asked first."""


def verdict(module: str = "") -> str:
    """On the demo set, as `golfcards qa` reaches it, but without drawing the page."""
    from pipeline.percentile.qa.audit import run

    names = [*run.CHECKS]
    for name in sorted(names, key=lambda name: names.index(name) != _FIRST_CHECK.get(module)):
        if any(run.CHECKS[name]()):
            return FAILS
    run.CHECKS = {}  # these have just passed

    from pipeline.base.options import Options
    from pipeline.percentile.qa.assessment import assess
    from pipeline.percentile.qa.dice.trials import start_trials
    from pipeline.percentile.qa.strategies import HoleTable
    from pipeline.percentile.rate.methods import rate_again
    from pipeline.percentile.set.admission import admit
    from pipeline.percentile.set.store import read_set

    season = admit(read_set(_DEMO), [])
    playing = start_trials(season, ROUNDS, 1), HoleTable(season)
    found = assess(season, None, Options(rounds=ROUNDS, seed=1), *playing, rate_again)
    return PASSES if found.passed else FAILS


@cache
def _importers(module: str) -> set[str]:
    graph = grimp.build_graph("engine", "pipeline", cache_dir=None)
    return {module, *graph.find_downstream_modules(module)}


def with_mutant(mutant: Mutant, work: Callable[[], Any]) -> Any:
    """What `work` returns, or else `STOPS` or `HANGS`."""
    name = f"engine.percentile.{mutant.module}"
    stale = _importers(name)
    ours, theirs = multiprocessing.Pipe(duplex=False)

    def in_the_child() -> None:
        signal.setitimer(signal.ITIMER_PROF, _MOST_SECONDS)  # its signal ends the process
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_BYTES, _MOST_BYTES))
        warnings.simplefilter("ignore")
        try:
            _replace(name, mutant.source, stale)
            theirs.send(work())
        except Exception:
            theirs.send(STOPS)

    child = multiprocessing.get_context("fork").Process(target=in_the_child)
    child.start()
    theirs.close()
    try:
        return ours.recv()
    except EOFError:
        return HANGS
    finally:
        child.join()
        child.close()
        ours.close()


def _replace(name: str, source: str, stale: set[str]) -> None:
    for old in stale & sys.modules.keys():
        parent, _, child = old.rpartition(".")
        del sys.modules[old]
        if parent in sys.modules:
            vars(sys.modules[parent]).pop(child, None)
    module = sys.modules[name] = module_from_spec(ModuleSpec(name, None))
    exec(compile(source, name, "exec"), vars(module))
    parent, _, child = name.rpartition(".")
    setattr(import_module(parent), child, module)
