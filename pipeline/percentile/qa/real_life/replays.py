"""The real events played again, many times, by the cards of those who were in them.

A golfer without a card is left out of the real event as well, so that like meets like.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from statistics import median_high, median_low
from typing import ClassVar, NamedTuple

import numpy as np

from engine.percentile.chart import Chart
from engine.percentile.golfer import Golfer
from engine.percentile.hole import Hole
from engine.percentile.odds import odds_by_hole, round_odds, sample_scores
from engine.statistics import Floats, Integers
from pipeline.base.messages import progress
from pipeline.base.workers import MANY_GOLFERS, in_parallel, shared_out
from pipeline.realstats.accuracy.comparison import EVERYONE, Comparison, Verdict
from pipeline.realstats.accuracy.luck import GAP
from pipeline.realstats.round_scores.events import PlayedEvent

RUNS = 100
_FAR = 1.25
"""Strokes by which the average round may miss. Twice that, on other courses than the real ones."""
COMPARISON = "replay against real"
MEASURES = {
    "average_score": "Average round, to par",
    "score_spread": "Spread of scores in a round",
    "winning_score": "Average winning score",
    "cut_line": "Average cut",
    "stars_win_pct": "Wins by the stars %",
}


class Fixture(NamedTuple):
    """A real event, and the holes on which each of its rounds is replayed."""

    event: PlayedEvent
    rounds: Sequence[Sequence[Hole]]


class Figure(NamedTuple):
    """One figure of the real season, and its value in each replay."""

    real: float
    replays: Floats

    def comparison(self, measure: str, cases: int, whose: str = EVERYONE) -> Comparison:
        """Return its row, which is unusual if 95% of the replays do not span the real figure."""
        low, high = np.percentile(self.replays, [2.5, 97.5]).tolist()
        verdict = Verdict.OK if low <= self.real <= high else Verdict.UNUSUAL
        figures = float(cases), float(self.replays.mean()), float(self.real), low, high
        return Comparison(COMPARISON, whose, measure, *figures, verdict)


@dataclass(frozen=True)
class Replayed:
    """One real event beside its replays."""

    event: PlayedEvent
    golfers: int
    best: list[str]
    """Of the real golfers with cards. The winner, if the winner has one."""
    winning: Figure
    cut: Figure | None
    stars: Figure
    """The share of the win that went to stars."""
    real_scores: Floats
    scores: Floats
    """`[golfer, round]` and `[run, golfer, round]`, to par; NaN where the golfer did not play."""

    @property
    def winning_row(self) -> Comparison:
        """The comparison of its winning score."""
        return self.winning.comparison(f"winning_score: {self.event.name}", self.golfers)

    @property
    def cut_row(self) -> Comparison | None:
        """The comparison of its cut, if it had one."""
        return self.cut and self.cut.comparison(f"cut_line: {self.event.name}", self.golfers)


@dataclass(frozen=True)
class Replays:
    """A season's real events beside their replays."""

    events: list[Replayed]
    stars: Sequence[str]
    too_few_cards: list[str]
    """Events that were not replayed."""
    other_courses: bool
    runs: ClassVar = RUNS
    labels: ClassVar = MEASURES

    @property
    def without_par(self) -> list[str]:
        """The events whose par had to be assumed."""
        return [each.event.name for each in self.events if each.event.par_assumed]

    @cached_property
    def season(self) -> list[Comparison]:
        """A row for each of MEASURES that the events have."""
        real, scores = self.rounds()
        real_strays, strays = self.rounds(about_the_day=True)
        spread = Figure(float(real_strays.std()), strays.std(axis=1))
        by_event = {
            "winning_score": [event.winning for event in self.events],
            "cut_line": [event.cut for event in self.events if event.cut],
            "stars_win_pct": [
                Figure(100 * e.stars.real, 100 * e.stars.replays) for e in self.events
            ],
        }
        average = Figure(float(real.mean()), scores.mean(axis=1))
        row = average.comparison("average_score", len(real))
        allowed = max(_FAR * (1 + self.other_courses), GAP * float(average.replays.std()))
        far = abs(average.real - average.replays.mean()) > allowed
        return [
            row._replace(verdict=Verdict.GAP) if far else row,
            spread.comparison("score_spread", len(real)),
            *(_mean(each).comparison(name, len(each)) for name, each in by_event.items() if each),
        ]

    @property
    def gaps(self) -> list[Comparison]:
        """The season's rows that are too far from real life."""
        return [row for row in self.season if row.verdict is Verdict.GAP]

    @property
    def comparisons(self) -> list[Comparison]:
        """The season's rows, and then each event's."""
        rows = (row for event in self.events for row in (event.winning_row, event.cut_row))
        return self.season + [row for row in rows if row]

    def rounds(self, about_the_day: bool = False) -> tuple[Floats, Floats]:
        """Return every real round, and `[run, round]` the same golfers' on those days, replayed."""
        real, replayed = [], []
        for event in self.events:
            for day, own in enumerate(event.real_scores.T):
                if (played := ~np.isnan(own)).any():
                    again = event.scores[:, played, day]
                    real.append(own[played] - about_the_day * own[played].mean())
                    replayed.append(again - about_the_day * again.mean(axis=1, keepdims=True))
        return np.concatenate(real), np.concatenate(replayed, axis=1)


def _mean(figures: Sequence[Figure]) -> Figure:
    real = float(np.mean([figure.real for figure in figures]))
    return Figure(real, np.mean([figure.replays for figure in figures], axis=0))


def replay(
    fixtures: Sequence[Fixture],
    cards: Mapping[str, Golfer],
    stars: Sequence[str],
    seed: int,
    other_courses: bool,
) -> Replays | None:
    """Replay the events, or return None if none has enough cards.

    `cards` and `stars` go by the golfers' names in the results.
    """
    fields = [_field(fixture.event, cards) for fixture in fixtures]
    entered = {
        name: own for name in cards if (own := [n for n, f in enumerate(fields) if name in f])
    }
    if not entered:
        return None
    jobs = [(n, cards[name], own) for n, (name, own) in enumerate(entered.items())]
    holes: dict[Hole, int] = {}
    courses = [
        np.array([[holes.setdefault(hole, len(holes)) for hole in day] for day in fixture.rounds])
        for fixture in fixtures
    ]
    play = partial(_play, [*holes], courses, seed)
    playing = chain.from_iterable(
        in_parallel(play, shared_out(jobs, 40), len(jobs) >= MANY_GOLFERS)
    )
    scores = dict(zip(progress(entered, "Replaying"), playing, strict=True))
    events = [
        _judge(fixture.event, field, np.stack([scores[name][n] for name in field], 1), stars)
        for n, (fixture, field) in enumerate(zip(fixtures, fields, strict=True))
        if field
    ]
    thin = [f.event.name for f, field in zip(fixtures, fields, strict=True) if not field]
    return Replays(events, stars, thin, other_courses)


def _field(event: PlayedEvent, cards: Mapping[str, Golfer]) -> list[str]:
    """List those with cards who did not withdraw before the cut. Nobody, if that is no contest."""
    field = [name for name in event.after(event.cut_after or event.length) if name in cards]
    return field if len(field) > 1 and event.after(event.length).keys() & field else []


def _play(
    holes: Sequence[Hole],
    courses: Sequence[Integers],
    seed: int,
    jobs: Sequence[tuple[int, Golfer, list[int]]],
) -> list[dict[int, Integers]]:
    """Return each card's `[run, round]` to par in each of its events.

    A course is `[round, hole]`, as places in `holes`.
    """
    pars, played = np.array([hole.par for hole in holes]), []
    for number, card, entered in jobs:
        rounds = np.concatenate([courses[n] for n in entered])
        luck = np.random.default_rng([seed, number, RUNS]).random((len(rounds), RUNS))
        odds = round_odds(odds_by_hole(Chart(card, holes)), rounds)
        strokes = np.array([*map(sample_scores, odds, luck)])
        to_par = strokes.T - pars[rounds].sum(axis=1)
        ends = np.cumsum([len(courses[n]) for n in entered])
        played.append(dict(zip(entered, np.split(to_par, ends[:-1], axis=1), strict=True)))
    return played


def _judge(
    event: PlayedEvent, field: Sequence[str], scores: Integers, stars: Sequence[str]
) -> Replayed:
    """Compare one event with its replays.

    `scores` is `[run, golfer, round]`. Those who tie share a win.
    """
    length = event.length
    real = np.array([event.scores[name][:length] for name in field], dtype=float)
    starts = np.array([event.head_starts.get(name, 0) for name in field])
    totals, real_totals = (scores.sum(axis=2) + starts).astype(float), real.sum(axis=1) + starts
    cut = None
    if after := event.cut_after:
        so_far, real_so_far = scores[:, :, :after].sum(axis=2), real[:, :after].sum(axis=1)
        line = real_so_far[~np.isnan(real[:, after])].max()
        # Ties at the line all go on, so the line's place is the middle one of theirs.
        tied = np.flatnonzero(np.sort(real_so_far) == line).tolist()
        places = np.resize([median_low(tied), median_high(tied)], len(scores))
        cut = Figure(line, np.sort(so_far, axis=1)[range(len(scores)), places].astype(float))
        totals[so_far > cut.replays[:, None]] = np.inf
    winning = Figure(np.nanmin(real_totals), totals.min(axis=1))
    best = [name for name, total in zip(field, real_totals, strict=True) if total == winning.real]
    best = [event.winner] if event.winner in best else best
    level = totals == winning.replays[:, None]
    starred = level[:, [name in stars for name in field]].sum(axis=1) / level.sum(axis=1)
    share = Figure(sum(name in stars for name in best) / len(best), starred)
    return Replayed(event, len(field), best, winning, cut, share, real, scores.astype(float))
