"""A tournament's or a season's results, as the public functions return them."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NotRequired, TypedDict


class RoundCard(TypedDict):
    """A side's card for one round.

    `balls` are each partner's strokes, where a side plays several. A round that was given as a
    total, from paper or real life, has no `strokes` or `to_par`. `stableford` are each hole's
    points, in that format.

    Scores are gross but for those named `net`, which only net play has, and its `stableford`.
    `received` are each ball's handicap strokes on each hole, with a minus where it gives one back.
    """

    round: int
    strokes: list[int]
    to_par: list[int]
    balls: dict[str, list[int]]
    total: int
    total_to_par: int
    stableford: NotRequired[list[int]]
    received: NotRequired[dict[str, list[int]]]
    net: NotRequired[list[int]]
    net_total: NotRequired[int]
    net_to_par: NotRequired[int]


class LeaderboardRow(TypedDict):
    """A side's finish in one event.

    `position` is None where `place` is "CUT", "WD" or "DQ". Match play has none of the keys from
    `to_par` on. A `head_start` is starting strokes, which are in `to_par` and not in `total`. In
    that format, `stableford` is the points that decide the place, and has any head start instead.
    With `par_unknown`, its real rounds are known only to par: their totals, and its own, count from
    a stand-in course's par, and are never shown.

    `to_par` and `total` are gross. In net play, `net_to_par` or `stableford` decides the place, and
    `handicaps` are the strokes that each ball receives in a round, or with a minus gives back.
    """

    place: str
    position: int | None
    name: str
    golfers: list[str]
    prize: int
    points: float
    amateur: NotRequired[bool]
    to_par: NotRequired[int]
    start: NotRequired[int | None]
    total: NotRequired[int]
    rounds: NotRequired[list[RoundCard]]
    head_start: NotRequired[int]
    par_unknown: NotRequired[bool]
    handicaps: NotRequired[dict[str, int]]
    net_to_par: NotRequired[int]
    net_total: NotRequired[int]
    stableford: NotRequired[int]


class MatchConcession(TypedDict):
    """Something that a side conceded in a match.

    `hole` counts from the match's first. `what` is "putt", "hole" or "match".
    """

    hole: int
    by: str
    what: str


class MatchResult(TypedDict):
    """One match.

    `leads` are the first side's after each hole. A hole that was not holed out has 0 strokes.
    """

    stage: str
    sides: list[str]
    winner: str
    margin: str
    extra_holes: bool
    cards: list[RoundCard]
    leads: list[int]
    concessions: list[MatchConcession]


class PlayoffHole(TypedDict):
    """One hole of a playoff, with the strokes of each side that was still in it."""

    hole: int
    strokes: dict[str, int]
    net: NotRequired[dict[str, int]]


class RealPlace(TypedDict):
    """How a golfer really did. `rounds` are from R1 on, to par, and None where not finished."""

    place: str
    position: int | None
    name: str
    to_par: int
    rounds: list[int | None]


class Cut(TypedDict):
    """An event's cut.

    `to_par` is the worst score that `made` it. It is `real` if only the weekend was replayed.
    `after` is the round that it followed, if that is not the second. A cut by points has
    `stableford`, the fewest that made it, in place of `to_par`.
    """

    to_par: NotRequired[int]
    stableford: NotRequired[int]
    made: int
    real: bool
    after: NotRequired[int]


class EventResult(TypedDict):
    """One event's result.

    `real` is the real leaderboard, if known. `shots` are the game's own record of each ball.
    Only an event that was played net has a `stroke_index`, and its cut is by net scores.
    Only one that skips some of its course's holes has the `hole_numbers` of those played.
    """

    event: int
    name: str
    course: str
    format: str
    pars: list[int]
    real_winner: str
    real: list[RealPlace]
    cut: Cut | None
    seed: int
    notes: list[str]
    leaderboard: list[LeaderboardRow]
    playoff: list[PlayoffHole]
    matches: list[MatchResult]
    shots: list[dict[str, Any]]
    stroke_index: NotRequired[list[int]]
    hole_numbers: NotRequired[list[int]]


WholeEvent = Callable[[int], EventResult]
"""Gives an event in full by its order, from 1, in a summary that has only its outline."""


class StandingRow(TypedDict):
    """A golfer's place and totals over a season or a league."""

    place: str
    name: str
    events: int
    wins: int
    top_tens: int
    missed_cuts: int
    prize: int
    points: float


class RecordRow(TypedDict):
    """One holder of a record. `order` counts the summary's events from 1."""

    record: str
    figure: int
    unit: Literal["to par", "strokes", "times", "points"]
    name: str
    order: int | None
    round: int | None


class HistoryRow(TypedDict):
    """One golfer in one event. In a `team` the score is the team's, and the winnings a share."""

    name: str
    order: int
    event: int
    event_name: str
    format: str
    team: str
    place: str
    to_par: int | None
    prize: int
    points: float
    real_place: str
    real_to_par: int | None
    net_to_par: NotRequired[int]


class Summary(TypedDict):
    """What some events add up to.

    A league has a `champion` once its final counts. `mine` are the user's golfers, if any.
    """

    title: str
    mine: NotRequired[list[str]]
    events: list[EventResult]
    standings: list[StandingRow]
    statistics: list[dict[str, Any]]
    records: list[RecordRow]
    history: Sequence[HistoryRow]
    champion: NotRequired[str]


class ContestResult(Summary):
    """The results of a tournament or a season.

    Until it is `finished`, it has only the events that are.
    """

    seed: int
    finished: bool
    save: str | None


class LeagueEntry(TypedDict):
    """An event in a league's file. `number` is its own for good; a replay keeps the `week`."""

    number: int
    week: int
    name: str
    format: str
    winner: str
    struck: bool


class Playoff(TypedDict):
    """One of a season's playoffs. The `size` of its field is its `own`, or else the usual one."""

    event: int
    name: str
    size: int
    own: bool


class PlayoffPlace(TypedDict):
    """Where a golfer stands for a playoff.

    `margin` is the points ahead of the first who is out or, if negative, behind the last who is in.
    """

    place: str
    name: str
    points: float
    qualified: bool
    margin: float
    head_start: int


class PlayoffRace(TypedDict):
    """A league's next playoff as things stand, with so many events `to_go` before it."""

    name: str
    to_go: int
    places: list[PlayoffPlace]


class LeagueResult(Summary):
    """A league's results.

    `events` are those that count, in order of week. `entries` has those struck out too.
    """

    entries: list[LeagueEntry]
    playoff: NotRequired[PlayoffRace]


class GolferChances(TypedDict):
    """One golfer's chances to win and to finish in the top ten, each with its 95% interval."""

    name: str
    win: float
    win_interval: list[float]
    top_ten: float
    top_ten_interval: list[float]


class EventForecast(TypedDict):
    """The chances in one event, the likeliest winner first, and those of its real winner."""

    event: int
    name: str
    notes: list[str]
    real_winner: str
    real_winners_chances: GolferChances | None
    golfers: list[GolferChances]


class ForecastResult(TypedDict):
    """A forecast. Its `golfers` are the chances in the one event, or else in the standings."""

    title: str
    seed: int
    runs: int
    golfers: list[GolferChances]
    events: list[EventForecast]
