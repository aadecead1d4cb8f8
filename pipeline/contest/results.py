"""Results as plain data, which is what `--json` prints and the functions return."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any, TypedDict

from engine.competition.match import Bracket, Match
from engine.competition.payout import award
from engine.competition.records import Record, Standing
from engine.competition.sides import Played
from engine.competition.stroke import Place, StrokePlay, places
from engine.competition.terms import Game, Side, Teamwork, name_of
from pipeline.contest.plan import Fixture, Plan, Venue

_WINNERS_SHARE = 0.18
_USUAL_POINTS = 500


class ContestResult(TypedDict):
    """Until it is `finished`, it has only the events that are."""

    title: str
    seed: int
    finished: bool
    save: str | None
    events: list[dict[str, Any]]
    standings: list[dict[str, Any]]
    statistics: list[dict[str, Any]]


def winners_figures(venue: Venue) -> tuple[float, float]:
    prize = _WINNERS_SHARE * (venue.purse or 0) if venue.prize is None else venue.prize
    return prize, _USUAL_POINTS if venue.points is None else venue.points


def notes_on(plan: Plan, venue: Venue) -> list[str]:
    """What stands in for whatever the set lacks."""
    notes = [
        f"R{n} is not rated, so it is played with the ratings of R{venue.ratings_for(n)}."
        for n in plan.rounds
        if n not in venue.rated
    ]
    if venue.prize is None and venue.purse:
        notes.append(f"No prize is given, so the winner takes {_WINNERS_SHARE:.0%} of the purse.")
    if venue.points is None:
        notes.append(f"No points are given, so the winner takes {_USUAL_POINTS}.")
    return notes


def format_of(plan: Plan, fixture: Fixture) -> str:
    return f"{plan.teamwork} " * (len(fixture.sides[0]) > 1) + f"{plan.format} play"


class Results:
    """Collects finished events."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._events: list[dict[str, Any]] = []
        self._standings: dict[Side, Standing] = defaultdict(Standing)
        self._records: dict[Side, Record] = defaultdict(Record)

    def add(self, fixture: Fixture, contest: StrokePlay | Bracket, game: Game) -> dict[str, Any]:
        venue, board = fixture.venue, contest.leaderboard()
        rows = [self._paid(place, venue) for place in board]
        event: dict[str, Any] = {
            **{"event": venue.number, "name": venue.name, "course": venue.course},
            **{"format": format_of(self._plan, fixture), "pars": [*venue.pars]},
            **{"real_winner": venue.winner, "notes": notes_on(self._plan, venue)},
            **{"leaderboard": rows, "playoff": [], "matches": [], "shots": game.shots()},
        }
        if isinstance(contest, Bracket):
            event["matches"] = [*map(self._match, contest.matches)]
        else:
            start = dict(zip(fixture.sides, fixture.start, strict=False))
            for place, row in zip(board, rows, strict=True):
                row |= self._card(contest, place.side, start.get(place.side), venue)
            for hole in contest.playoff:
                strokes = {name_of(side): played.strokes for side, played in hole.items()}
                number = next(iter(hole.values())).tee.hole
                event["playoff"].append({"hole": number, "strokes": strokes})
        self._events.append(event)
        return event

    def _paid(self, place: Place, venue: Venue) -> dict[str, Any]:
        """Partners divide what their team wins."""
        top_prize, top_points = winners_figures(venue)
        prize = award(place, self._plan.shares["prize"], top_prize)
        points = award(place, self._plan.shares["points"], top_points)
        for golfer in place.side:
            share = 1 / len(place.side)
            self._standings[golfer,].add(place, round(prize * share), round(points * share, 2))
        row = {"place": str(place), "position": place.number, "name": name_of(place.side)}
        return row | {"golfers": [*place.side], "prize": round(prize), "points": round(points, 2)}

    def _card(
        self, contest: StrokePlay, side: Side, start: int | None, venue: Venue
    ) -> dict[str, Any]:
        holes = contest.cards[side]
        total = sum(hole.strokes for hole in holes)
        if start is not None:
            balls = len(side) if self._plan.teamwork == Teamwork.SUMMED else 1
            total += start + 2 * balls * sum(venue.pars)
        rounds = [self._round([*some]) for _, some in groupby(holes, lambda h: h.tee.round)]
        return {"to_par": contest.to_par[side], "start": start, "total": total, "rounds": rounds}

    def _match(self, match: Match) -> dict[str, Any]:
        cards = [self._round(holes) for holes in zip(*match.holes, strict=True)]
        return {
            "stage": match.stage,
            "sides": [*map(name_of, match.sides)],
            "winner": name_of(match.winner or ()),
            "margin": match.margin,
            "cards": cards,
        }

    def _round(self, holes: Sequence[Played]) -> dict[str, Any]:
        balls = defaultdict(list)
        for hole in holes:
            for owner, score in hole.balls.items():
                self._records[owner].add(score, hole.tee.par)
                balls[name_of(owner)].append(score.strokes)
        return {
            "round": holes[0].tee.round,
            "strokes": [hole.strokes for hole in holes],
            "to_par": [hole.strokes - hole.par for hole in holes],
            "balls": dict(balls) if len(balls) > 1 else {},
        }

    def standings(self) -> list[dict[str, Any]]:
        richest = sorted(self._standings.items(), key=lambda pair: -pair[1].prize)
        return [
            {
                "place": str(place),
                "name": name_of(place.side),
                **asdict(self._standings[place.side]),
            }
            for place in places({side: -standing.points for side, standing in richest})
        ]

    def result(self, finished: bool, save: object) -> ContestResult:
        records: Iterable[tuple[Side, Record]] = self._records.items()
        best_first = sorted(records, key=lambda pair: pair[1].to_par / pair[1].holes)
        return ContestResult(
            title=self._plan.title,
            seed=self._plan.seed,
            finished=finished,
            save=str(save) if save else None,
            events=self._events,
            standings=self.standings(),
            statistics=[{"name": name_of(side), **r.statistics()} for side, r in best_first],
        )
