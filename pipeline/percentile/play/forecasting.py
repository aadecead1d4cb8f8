"""Each golfer's chances in an event or a season, by playing it many times.

A golfer's total over some holes is one draw from its exact odds, and so costs no more than a throw.
"""

from collections.abc import Mapping, Sequence
from functools import cache, partial

import numpy as np

from engine.competition.forecast import Finishes, Sampler, finishes, interval, ranked
from engine.competition.terms import Tee
from engine.percentile.chart import Chart
from engine.percentile.golfer import Golfer, Strategy
from engine.percentile.hole import Hole
from engine.percentile.odds import odds_by_hole, round_odds, sample_scores
from engine.statistics import Floats, Integers
from pipeline.base.messages import progress
from pipeline.percentile.play.course import Course
from pipeline.tables.names import fold
from pipeline.tournament.outcomes.result_types import EventForecast, ForecastResult, GolferChances
from pipeline.tournament.outcomes.results import notes_on
from pipeline.tournament.outcomes.winnings import points_by_place
from pipeline.tournament.storage.saves import Saved


def forecast(saved: Saved, runs: int) -> ForecastResult:
    """Play a new game's events `runs` times, and return everyone's chances."""
    plan, everyone = saved.plan, saved.plan.golfers
    courses = [Course(saved, fixture) for fixture in plan.fixtures]
    luck, strategy = np.random.default_rng(plan.seed), Strategy(plan.strategy)
    played = zip(courses, map(plan.tees, plan.fixtures), strict=True)
    tees = [(course, tee) for course, rounds in played for round_ in rounds for tee in round_]
    numbers = {hole: n for n, hole in enumerate(dict.fromkeys(c.hole(tee) for c, tee in tees))}
    cards = {card for course in courses for card in course.cards.values()}
    odds = {card: odds_by_hole(Chart(card, numbers, strategy)) for card in cards}

    points, events = np.zeros((runs, len(everyone))), []
    for fixture, course in progress([*zip(plan.fixtures, courses, strict=True)], "Forecasting"):
        names = [side[0] for side in fixture.sides]
        sample = _sampler(course, names, odds, numbers, luck)
        venue = fixture.venue
        start = fixture.start or [fixture.head_start.get(name, 0) for name in names]
        given = {names.index(side[0]): rounds for side, rounds in fixture.given_rounds.items()}
        given |= {names.index(name): {} for name in fixture.stopped}
        cut, after = course.rules.cut, course.rules.cut_after
        ends = finishes(sample, start, plan.tees(fixture), cut, runs, given, after)
        columns = [everyone.index(name) for name in names]
        professional = [name not in fixture.amateurs for name in names]
        scale = points_by_place(plan, fixture)
        points[:, columns] += scale.winners * ends.shares(scale.shares) * professional
        chances = _chances(names, ends)
        champions = [place["name"] for place in fixture.real if place["place"] == "1"]
        real = [row for row in chances if fold(row["name"]) == fold(venue.winner)]
        real = real or [row for row in chances if row["name"] in champions]
        events.append(
            EventForecast(
                event=venue.number,
                name=venue.name,
                notes=notes_on(plan, fixture),
                real_winner=venue.winner,
                real_winners_chances=real[0] if real else None,
                golfers=chances,
            )
        )
    golfers = chances if len(events) == 1 else _chances(everyone, ranked(-points.round(6)))
    return ForecastResult(
        title=plan.title, seed=plan.seed, runs=runs, golfers=golfers, events=events
    )


def _sampler(
    course: Course,
    names: Sequence[str],
    odds: Mapping[Golfer, Floats],
    numbers: Mapping[Hole, int],
    luck: np.random.Generator,
) -> Sampler:
    """Return a sampler of net totals on a course. `numbers` gives each hole's row in the `odds`."""
    own = [odds[course.cards[name]] for name in names]
    rows_of = cache(lambda tees: np.array([numbers[course.hole(tee)] for tee in tees]))

    def sample(golfer: int, tees: Sequence[Tee], times: int) -> Integers:
        holes = own[golfer][rows_of((*tees,))]
        (total,) = round_odds(holes, np.arange(len(tees))[None]) if tees[1:] else holes
        received = partial(course.handicaps.on, (names[golfer],))
        return sample_scores(total, luck.random(times)) - sum(map(received, tees))

    return sample


def _chances(names: Sequence[str], ends: Finishes) -> list[GolferChances]:
    """Count each golfer's chances, the likeliest winner first. Those who tie share the win."""
    runs = len(ends.first)
    wins = ((ends.first == 1) / ends.last).sum(axis=0).tolist()
    top_tens = ((ends.first <= 10) & ends.made_cut).sum(axis=0).tolist()
    rows = [
        GolferChances(
            name=name,
            win=won / runs,
            win_interval=[*interval(won, runs)],
            top_ten=near / runs,
            top_ten_interval=[*interval(near, runs)],
        )
        for name, won, near in zip(names, wins, top_tens, strict=True)
    ]
    return sorted(rows, key=lambda row: (-row["win"], -row["top_ten"]))
