"""Which game plays a saved plan, and what it writes afterwards."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pipeline.contest.results import ContestResult
from pipeline.contest.run import Games
from pipeline.contest.saves import Saved
from pipeline.errors import GolfcardsError
from pipeline.grid import location
from pipeline.sets import store


class Host(NamedTuple):
    games: Games
    files: Callable[[ContestResult], dict[str, bytes]]


def host_of(saved: Saved) -> Host:
    if saved.game == store.GAME:
        from pipeline.contest.percentile_table import TableCourse

        return Host(TableCourse, _files)
    if saved.game == location.GAME:
        from pipeline.grid.game import GridCourse, set_in
        from pipeline.grid.pictures import holes_html

        grid = set_in(saved)
        return Host(
            partial(GridCourse, grid), lambda r: _files(r) | {"holes.html": holes_html(grid, r)}
        )
    raise GolfcardsError(f"This is a save of {saved.game!r}, which needs a later golfcards.")


def _files(result: ContestResult) -> dict[str, bytes]:
    from pipeline.contest.outputs import result_files

    return result_files(result)
