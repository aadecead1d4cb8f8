"""Charts, holes and cards as they are sent to workers.

The engine remembers what it works out from each of these objects. So a worker keeps one copy of
them from job to job, and does not begin each job afresh.
"""

import pickle
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from engine.grid.charts import Charts, Golfer
from engine.grid.course import HoleMap
from engine.grid.judgement import judgement
from pipeline.base.workers import warm_up


class Kit(NamedTuple):
    """All of a set that play on one course needs."""

    charts: Charts
    holes: Sequence[HoleMap]
    golfers: Mapping[str, Golfer]


@lru_cache(maxsize=1)
def unpacked(packed: bytes) -> Kit:
    """Return a pickled kit, as the same objects every time."""
    kit: Kit = pickle.loads(packed)
    return kit


def start_workers(packed: bytes) -> None:
    """Have the workers start, and look over a kit's holes."""
    warm_up(partial(_look_over, packed))


def _look_over(packed: bytes) -> None:
    for hole in unpacked(packed).holes:
        for pin in hole.pins:
            judgement(hole, pin)
