"""Playing rounds, and their odds."""

from collections.abc import Sequence

from engine.percentile.play import seeded_dice
from golfcards._api.arguments import StrPath, load, texts
from pipeline import playing
from pipeline.errors import GolfcardsError
from pipeline.options import Options, fresh_seed


def odds(
    set_path: StrPath, *, golfer: str, event: int | str, round: int = 3, strategy: str = "standard"
) -> playing.OddsResult:
    """The exact odds of each score on each hole of a round, and the round's statistics."""
    chosen = playing.strategy_called(strategy)
    season, _ = load(set_path)
    return playing.round_odds(season.golfer(golfer), season.event(event), round, chosen)


def play(
    set_path: StrPath,
    *,
    golfers: str | Sequence[str],
    event: int | str,
    rounds: Sequence[int] = (3, 4),
    seed: int | None = None,
    rolls: str | Sequence[int] | None = None,
    strategy: str = "standard",
) -> playing.PlayResult:
    """Play shot by shot, golfer by golfer and then round by round, from a seed or given throws."""
    chosen = playing.strategy_called(strategy)
    if rolls is None:
        seed = fresh_seed() if seed is None else Options(seed=seed).seed
        dice = seeded_dice(seed)
    elif seed is None:
        dice = playing.given_throws(rolls)
    else:
        raise GolfcardsError("Give --seed or --rolls, not both.")
    season, _ = load(set_path)
    course = season.event(event)
    field = [season.golfer(name) for name in texts(golfers)]
    played = [playing.play_round(g, course, n, dice, chosen) for g in field for n in rounds]
    return playing.PlayResult(event=course.name, seed=seed, rounds=played)
