"""The two exact solvers, and the caddie's averages, against the rulebook's own sums."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import zip_longest

import numpy as np

from engine.percentile import rules
from engine.percentile.caddie import Leg, Shot, average_strokes
from engine.percentile.chart import Chart
from engine.percentile.field import NUMBERS, Field, numbers_of, with_numbers
from engine.percentile.golfer import Golfer
from engine.percentile.hole import Hole
from engine.percentile.odds import exact_scores, odds_by_hole, round_odds, sample_scores, score_odds
from engine.percentile.positions import Greenside
from engine.statistics import Floats, Tally, tallies
from pipeline.percentile.qa.audit.points import (
    PICKS,
    PLAYING,
    Disagreement,
    Points,
    close,
    hole_of,
    layout_of,
    same,
    same_scores,
    same_statistics,
    specimen_golfers,
    unless_standard,
)
from pipeline.percentile.qa.by_card import by_card
from pipeline.percentile.qa.rulebook import specimens
from pipeline.percentile.qa.rulebook.chances import Reckoning
from pipeline.percentile.qa.rulebook.shots import STANDARD, STRATEGIES, Layout
from pipeline.percentile.qa.rulebook.specimens import CARDS, COURSE, HOLES, with_best_play
from pipeline.percentile.set.season import row_of

_DRAWS = 10_000
_SAME_FORMS = 3
"""The first test cards differ only in their numbers, so `Field` sums them together."""


def one_card_solver() -> Points:
    """Check `chart` and `odds`. Each test card has one strategy, and each strategy two cards."""
    for number, golfer in enumerate(specimen_golfers()):
        strategy = STRATEGIES[number % len(STRATEGIES)]
        how = unless_standard(strategy)
        scores, statistics = specimens.on_the_course(strategy)
        where = f"the test course, {PLAYING[strategy]}"
        chart = Chart(golfer, map(hole_of, COURSE), *how)
        exact = exact_scores(chart, [*COURSE.values()])
        odds = np.bincount(exact.strokes, exact.weight) / sum(COURSE.values())
        yield from same_scores(golfer.name, where, scores[:, number], odds)
        yield from same_statistics(golfer.name, where, statistics, number, _figures(tallies(exact)))
        odds = np.average(odds_by_hole(chart), axis=0, weights=[*COURSE.values()])
        yield from same_scores(golfer.name, f"each hole of {where}", scores[:, number], odds)

        hole = HOLES[number]
        where = f"a {hole}, {PLAYING[strategy]}"
        scores = specimens.reckoning(strategy).scores({hole: 1})[:, number]
        yield from same_scores(golfer.name, where, scores, score_odds(golfer, hole_of(hole), *how))
        (odds,) = odds_by_hole(Chart(golfer, [hole_of(hole)], *how))
        yield from same_scores(golfer.name, f"a course of just {where}", scores, odds)


def totals() -> Points:
    """Check the odds of a total over one round and over four, and the totals drawn from them."""
    golfer = specimen_golfers()[0].name
    each = np.array([specimens.reckoning(STANDARD).scores({hole: 1})[:, 0] for hole in HOLES[:3]])
    rounds = np.array([[0, 1, 2] * 6, [0, 1] * 9])
    for played in rounds, np.tile(rounds[:1], 4):
        for holes, odds in zip(played, round_odds(each, played), strict=True):
            yield from _total(golfer, len(holes), reduce(np.convolve, each[holes]), odds)


def _total(golfer: str, holes: int, said: Floats, odds: Floats) -> Points:
    luck = (np.arange(_DRAWS) + 0.5) / _DRAWS
    drawn = np.bincount(sample_scores(odds, luck), minlength=len(said) + len(odds))
    for total, (chance, found) in enumerate(zip_longest(said, odds, fillvalue=0)):
        what, due = f"a total of {total} for {holes} holes", _DRAWS * chance
        yield close(golfer, f"Chance in 100 of {what}", 100 * chance, 100 * found)
        draws = f"Draws in {_DRAWS:,} of {what}", f"{due:.0f}", str(drawn[total])
        yield Disagreement(golfer, *draws) if abs(drawn[total] - due) > 1 else None


def _figures(counted: Mapping[str, Tally]) -> dict[str, float | None]:
    return {name: tally.figure for name, tally in counted.items()}


def field_solver() -> Points:
    """Check `Field`, which rating uses.

    `Field` is slow for each form of card, so only the first form plays every kind of hole.
    """
    golfers = specimen_golfers()
    alike = golfers[:_SAME_FORMS]
    par_3s = [hole for hole in COURSE if hole.par == 3]
    yield from _numbers(golfers)
    yield from _statistics(alike)
    for strategy in STRATEGIES:
        yield from _by_hole(alike, strategy, [*COURSE] if strategy == STANDARD else par_3s)
    yield from _by_hole(golfers, STANDARD, [*par_3s[:2], HOLES[3]])
    yield from _up_and_down(golfers)


def _numbers(golfers: list[Golfer]) -> Points:
    """Check that a card comes back as it was typed, and from its bare numbers too."""
    for card, golfer in zip(CARDS, golfers, strict=True):
        numbers = dict(zip(NUMBERS, numbers_of(golfer), strict=True))
        typed = row_of(with_numbers(golfer, numbers.values()))
        for name in [*card][1:]:
            number = int(card[name].strip("AF()") or 0)
            yield same(golfer.name, f"Card's {name}", card[name], typed[name])
            yield same(golfer.name, f"Number in {name}", number, numbers.pop(name))
        yield same(golfer.name, "Other numbers that affect play", [], [*numbers])
        others = with_numbers(golfer, [1] * len(NUMBERS))
        for name, number in zip(NUMBERS, numbers_of(others), strict=True):
            yield same(golfer.name, f"New number in {name}", card[name] not in "AF", bool(number))


def _statistics(golfers: list[Golfer]) -> Points:
    """Check a field's statistics.

    As in rating, other numbers stand in for a card's own: here its own, then the next card's. First
    all play one course, then each a schedule of its own.
    """
    stand_ins = [[n, (n + 1) % len(golfers)] for n in range(len(golfers))]
    numbers = np.array([[numbers_of(golfers[n]) for n in two] for two in stand_ins], dtype=float)
    field = Field(golfers, PICKS[STANDARD], numbers)
    together = field.statistics([hole_of(hole) for hole in Counter(COURSE).elements()])
    apart = field.statistics([*map(hole_of, HOLES)], _times(golfers))
    for own, variant in np.ndindex(numbers.shape[:2]):
        card = stand_ins[own][variant]
        for where, said, played in (
            ("the test course", specimens.on_the_course(STANDARD)[1], together),
            ("a schedule of its own", specimens.on_a_schedule(own), apart),
        ):
            figures = {name: figure[own, variant] for name, figure in played.items()}
            yield from same_statistics(golfers[card].name, where, said, card, figures)


def _times(golfers: list[Golfer]) -> Floats:
    return np.array([[*specimens.schedule(n).values()] for n in range(len(golfers))], float).T


def _up_and_down(golfers: list[Golfer]) -> Points:
    field, holes = Field(golfers), [*map(hole_of, HOLES)]
    for number, lie in enumerate(Greenside):
        apart = number % 2
        played = field.up_and_down(lie, holes, _times(golfers) if apart else None)
        for card, golfer in enumerate(golfers):
            said = specimens.up_and_down(lie.value, card if apart else None)[card]
            yield close(golfer.name, f"Up and down %: {lie}", said, played[card, 0])


def _by_hole(golfers: list[Golfer], strategy: str, holes: list[Layout]) -> Points:
    played = Field(golfers, *unless_standard(strategy)).by_hole([*map(hole_of, holes)])
    for row, hole in enumerate(holes):
        figures = zip(
            ("Average score", "Chance of a birdie or better", "Chance of a bogey or worse"),
            specimens.on_a_hole(hole, strategy),
            (played.mean[row], played.birdie[row], played.bogey[row]),
            strict=True,
        )
        for name, said, got in figures:
            for card, golfer in enumerate(golfers):
                what = f"{name}: a {hole}, {PLAYING[strategy]}"
                yield close(golfer.name, what, said[card], got[card])


def own_cards(
    exact: Mapping[str, tuple[Golfer, Mapping[str, Tally]]], holes: Mapping[Hole, int]
) -> Points:
    """Check the figures that the report shows for each of a set's cards, on the set's own holes."""
    layouts = {layout_of(hole): times for hole, times in holes.items()}

    def reckon(golfers: Sequence[Golfer]) -> list[dict[str, list[float]]]:
        figures = Reckoning([*map(row_of, golfers)], STANDARD).statistics(layouts)
        return [{n: [float(f[at])] for n, f in figures.items()} for at in range(len(golfers))]

    reckoned = by_card(reckon, [golfer for golfer, _ in exact.values()], "reckoning", layouts)
    for (name, (_, counted)), said in zip(exact.items(), reckoned, strict=True):
        yield from same_statistics(name, "this set's holes", said, 0, _figures(counted))


def caddies_averages() -> Points:
    """Check the averages by which automatic players pick a strategy."""
    for number, golfer in enumerate(specimen_golfers()):
        layout = HOLES[3 + number]  # every kind, and both signs of difficulty
        hole = hole_of(layout)
        averages = average_strokes(Leg((golfer,), hole), Shot(rules.tee(hole)))
        said = with_best_play(number, layout)
        what = f"Average score with the best play: a {layout}"
        yield close(golfer.name, what, said, min(averages.values()))
