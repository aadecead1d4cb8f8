"""Bulk play against the rulebook: the same throws must give the same hole."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from engine.percentile.bulk import RESULTS, BulkPlayer, random_dice
from engine.percentile.chart import CUP, Chart
from engine.percentile.golfer import Golfer
from pipeline.percentile.qa.audit.player import DICE_TRIED, fair_dice
from pipeline.percentile.qa.audit.points import (
    PLAYING,
    Disagreement,
    Points,
    hole_of,
    same,
    specimen_golfers,
    unless_standard,
)
from pipeline.percentile.qa.rulebook.shots import STRATEGIES
from pipeline.percentile.qa.rulebook.specimens import HOLES, Script, scripts

_COUNTED = "Par", "Strokes", "Putts", "Bunker shots", "Fairways hit", "Times counted"
_CROWD = 60_000
"""Balls: more than the bulk player takes at once."""


def bulk_play() -> Points:
    """Compare bulk play of each test card with the rulebook, and try its dice."""
    golfers = specimen_golfers()
    for number, golfer in enumerate(golfers):
        strategy = STRATEGIES[number % len(STRATEGIES)]
        holes = scripts((number,), strategy)
        yield from _play(golfer, strategy, holes, _CROWD if golfer is golfers[-1] else len(holes))
    balls = np.arange(DICE_TRIED)
    yield from fair_dice(
        "bulk play's",
        lambda seed: random_dice(np.random.default_rng(seed))(balls, lambda: balls >= 0).tolist(),
    )


def _play(golfer: Golfer, strategy: str, holes: Sequence[Script], balls: int) -> Points:
    script_of = np.arange(balls) % len(holes)
    throws = np.concatenate([hole.throws for hole in holes])
    next_throw = np.cumsum([0, *(len(hole.throws) for hole in holes)])[script_of]

    def dice(playing: Any, need_a_throw: Callable[[], Any]) -> Any:
        """A ball that is not done when its throws are gone gets 00s, which end any hole."""
        places = next_throw[playing]
        next_throw[playing] = places + need_a_throw()
        return throws.take(places, mode="clip") * (places < ends[playing])

    ends = next_throw + np.array([len(hole.throws) for hole in holes])[script_of]
    player = BulkPlayer(Chart(golfer, map(hole_of, HOLES), *unless_standard(strategy)))
    played = player.play(np.array([HOLES.index(hole.hole) for hole in holes])[script_of], dice)
    got = played.par, played.strokes, played.putts, played.sand_shots, played.fairway, played.weight
    said = [(hole.par, e.strokes, e.putts, e.from_sand, e.fairway, 1) for hole, *_, e in holes]
    for name, rulebook, engine in zip(_COUNTED, np.array(said).T, got, strict=True):
        wrong = np.flatnonzero(rulebook[script_of] != engine)
        yield from [None] * (len(holes) - len(wrong[:1]))
        for ball in wrong[:1]:
            what = f"{name} with {PLAYING[strategy]}: {holes[script_of[ball]]}"
            yield Disagreement(golfer.name, what, str(rulebook[script_of[ball]]), str(engine[ball]))

    # The report's count of what the dice gave comes from here.
    seen = np.delete(player.results_seen(), CUP, axis=0).sum(axis=0)
    for result, times in zip(RESULTS, seen, strict=True):
        given = np.bincount(script_of) @ [hole.results.count(result) for hole in holes]
        yield same(golfer.name, f"Times that bulk play counts: {result}", given, times)
