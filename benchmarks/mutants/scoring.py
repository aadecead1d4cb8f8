"""Every kind of score that the engine gives, for random cards that the report has never seen.

A mutant that passes the report must give all of these as the right engine does.
"""

import random
from typing import Any

import numpy as np

_CARDS, _FORMS, _HOLES = 12, 2, 20
_KINDS = (3, ""), (4, ""), (4, "reachable"), (5, ""), (5, "three-shot")


def _card(luck: random.Random, number: int) -> dict[str, str]:
    """Legal, and far wilder than a real card. The first few have the same forms of rating."""

    def rating(*forms: str) -> str:
        form = forms[0] if number < _FORMS else luck.choice(forms)
        return form.replace("n", str(luck.randint(0, 98)))

    card: dict[str, Any] = {"g4g_par4": rating("n", "A"), "g4g_par5": rating("A(n)", "n", "A")}
    for column, rows in (
        ("drive", "fairway first_cut rough"),
        ("approach", "gir fringe rough"),
    ):
        tops = [*sorted(luck.choices(range(99), k=3)), 98]
        card |= {
            f"{column}_{r}": top for r, top in zip([*rows.split(), "bunker"], tops, strict=True)
        }
    card |= {f"short_{lie}": rating("n", "(n)", "A", "F") for lie in ("rough", "fringe", "bunker")}
    card |= {f"{s}_{c}": luck.randint(-40, 40) for s in ("ph", "sp") for c in ("gir", "putt", "sg")}
    card |= {name: luck.randint(0, 98) for name in ("on_green", "putt_gir", "putt_sg")}
    card |= {"putt_gimme": luck.randint(70, 99), "name": number, "rank": number + 1}
    return {name: str(cell) for name, cell in card.items()}


def scores() -> Any:
    from engine.percentile.bulk import BulkPlayer
    from engine.percentile.chart import Chart
    from engine.percentile.field import Field, numbers_of, with_numbers
    from engine.percentile.golfer import Strategy
    from engine.percentile.hole import REFERENCE_COURSE, Hole, Kind
    from engine.percentile.odds import (
        exact_scores,
        odds_by_hole,
        round_odds,
        sample_scores,
        score_odds,
    )
    from engine.percentile.play import Ball, play_hole, score, seeded_dice
    from engine.percentile.positions import Greenside
    from engine.percentile.quick import quick_player
    from engine.statistics import tallies
    from pipeline.percentile.set.season import golfer_from

    luck, dice = random.Random(0), seeded_dice(0)
    golfers = [golfer_from(_card(luck, number)) for number in range(_CARDS)]
    holes = [Hole(p, Kind(k), luck.randint(-60, 60)) for p, k in _KINDS * (_HOLES // len(_KINDS))]
    found: list[Any] = []
    for number, golfer in enumerate(golfers):
        strategy = [*Strategy][number % 3]
        found += [score(play_hole(golfer, hole, dice, strategy)) for hole in holes * 5]
        for hole in holes:
            ball = Ball([golfer, golfers[number - 1], golfers[0]][: 2 + number % 2], hole)
            while not ball.holed:
                ball.play(dice, luck.choice([*Strategy]))
            found.append(ball.strokes)
        quick = (quick_player(golfer, strategy).score(hole, dice) for hole in holes * 5)
        found += [[-1 if part is None else part for part in made] for made in quick]
        chart = Chart(golfer, holes, strategy)
        found += [t.total for t in tallies(exact_scores(chart, range(1, _HOLES + 1))).values()]
        found.append((odds := odds_by_hole(chart))[:, :12])
        for length in 18, 72:
            for total in round_odds(odds, np.arange(2 * length).reshape(2, -1) % _HOLES):
                found += [total[: 6 * length], sample_scores(total, np.linspace(0.001, 0.999, 50))]
        played = BulkPlayer(chart).play(np.arange(2000) % _HOLES, _own_dice(number, 2000))
        found += [played.strokes, played.putts, played.sand_shots, played.fairway, played.weight]
        found.append(numbers_of(with_numbers(golfer, numbers_of(golfers[number - 1]))))

    found += [score(play_hole(golfers[0], hole, dice)) for hole in REFERENCE_COURSE]
    found.append(score_odds(golfers[0], holes[3])[:12])
    field = Field(golfers[: _FORMS + 1])
    found += [*field.statistics(holes[:7]).values(), *field.by_hole(holes[:7])]
    found += [field.up_and_down(lie, holes) for lie in Greenside]
    times = np.random.default_rng(0).random((7, _FORMS + 1))
    found += [*field.statistics(holes[:7], times).values()]
    found.append(field.up_and_down(Greenside.SHORT, holes[:7], times))
    numbers = np.array([[numbers_of(g), numbers_of(golfers[0])] for g in golfers[:_FORMS]]) * 0.9
    fractions = Field(golfers[:_FORMS], Strategy.SAFE_PLAY, numbers)
    found += [*fractions.statistics(holes[:2], times[:2, :_FORMS]).values()]
    found += Field(golfers, Strategy.PIN_HUNT).by_hole(holes[::5])
    return np.concatenate([np.ravel(part) for part in found])


def _own_dice(seed: int, balls: int) -> Any:
    """Each ball has its own throws, so the order in which balls are played does not matter."""
    throws, used = np.random.default_rng(seed).integers(0, 100, (balls, 60)), np.zeros(balls, int)

    def dice(playing: Any, need_a_throw: Any) -> Any:
        used[playing] += need_a_throw()
        return throws[playing, used[playing]]

    return dice


def are_the_same(right: Any, found: Any) -> bool:
    return np.shape(found) == right.shape and np.allclose(found, right, 0, 1e-8, equal_nan=True)
