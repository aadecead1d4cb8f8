"""From an event that has been played to its result, and from several to standings."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby
from typing import NamedTuple, cast

from engine.competition.match import Bracket, Match
from engine.competition.records import Record, Standing
from engine.competition.sides import Played, balls_of
from engine.competition.stableford import points_of
from engine.competition.stroke import CUT_AFTER, Place, StrokePlay, places
from engine.competition.terms import Game, Side, Status, Teamwork, name_of
from pipeline.base.packing import pack, unpack
from pipeline.tournament.outcomes.history import Awards, History, history_of
from pipeline.tournament.outcomes.real_life import kept_real_scores, real_winner
from pipeline.tournament.outcomes.record_book import RecordBook
from pipeline.tournament.outcomes.result_types import (
    ContestResult,
    Cut,
    EventResult,
    LeaderboardRow,
    MatchConcession,
    MatchResult,
    PlayoffHole,
    RoundCard,
    StandingRow,
    Summary,
)
from pipeline.tournament.outcomes.winnings import notes_on_stakes, prizes_and_points
from pipeline.tournament.plans.plan import Fixture, Plan


class Finished(NamedTuple):
    """All that a season needs of an event. Its bulk is packed, so that a save stays small."""

    awards: Awards
    packed: str

    def unpack(self) -> tuple[EventResult, dict[str, dict[str, int]]]:
        """Return the result, and the counts of a `Record` by whose ball it is."""
        event, records = unpack(self.packed)
        return event, records


def notes_on(plan: Plan, fixture: Fixture) -> list[str]:
    """Return notes on how the field was made, and on what stands in for what the set lacks."""
    venue, notes = fixture.venue, [*fixture.notes]
    notes += [
        f"R{n} is not rated, so it is played with the ratings of R{venue.ratings_for(n)}."
        for n in plan.rules_of(fixture).rounds
        if n not in venue.rated
    ]
    others = {*map(fixture.par_of_totals, fixture.sides)} - {sum(venue.pars)}
    if None in others:
        notes.append("The real course's par is not known, so real rounds are shown to par.")
    elif others:
        pars = f"Real rounds were made at par {fixture.real_par}, and this course is par"
        notes.append(f"{pars} {sum(venue.pars)}, so places go by scores to par.")
    if plan.rules_of(fixture).format == "stableford":
        notes.append("Points: albatross 8, eagle 5, birdie 2, par 0, bogey -1, worse -3.")
    return [*notes, *notes_on_handicaps(plan, fixture), *notes_on_stakes(plan, fixture)]


def notes_on_handicaps(plan: Plan, fixture: Fixture) -> Iterator[str]:
    """Say how strokes are given in net play, and in a lone match who receives how many."""
    if not (handicaps := plan.handicaps_in(fixture)):
        return
    rules, holes = plan.rules_of(fixture), len(fixture.venue.pars)
    if rules.format != "match":
        yield "Places go by net scores. Strokes in a round, records and statistics are gross."
    elif fixture.sides[2:]:
        yield "In each match the lowest handicap plays off scratch, and gives the difference."
    else:
        own = handicaps.between(fixture.sides).in_a_round
        balls = [b for s in fixture.sides for b in balls_of(s, rules.partners, rules.rounds[-1])]
        given = [f"{name_of(ball)} {own(ball)}" for ball in balls if own(ball)]
        yield f"Handicap strokes in a round: {'; '.join(given) or 'none, since they are level'}."
    if handicaps.allowance < 1 and rules.partners is not Teamwork.FOURSOMES:
        when = " in four-ball" * (rules.partners is Teamwork.ALTERNATING)
        yield f"Each golfer has {handicaps.allowance:.0%} of his handicap{when}."
    if fixture.sides[0][1:] and rules.partners.shares_a_ball:
        yield "Partners who share a ball play off the mean of their handicaps."
    if holes < Plan.holes:
        yield f"A round takes {holes}/{Plan.holes} of each handicap."


def format_of(plan: Plan, fixture: Fixture) -> str:
    """Name an event's format, such as "stroke play" or "four-ball match play"."""
    rules = plan.rules_of(fixture)
    partners = "four-ball and foursomes" if rules.teamwork == Teamwork.ALTERNATING else None
    scoring = "modified Stableford" if rules.format == "stableford" else f"{rules.format} play"
    teams = f"{partners or rules.partners} " * (len(fixture.sides[0]) > 1)
    return teams + scoring + ", net" * bool(plan.handicaps)


def went_on(match: Match) -> bool:
    """Say whether a match has gone to extra holes."""
    return bool(match.holes) and match.holes[-1][0].tee.extra


def settled(plan: Plan, fixture: Fixture, contest: StrokePlay | Bracket, game: Game) -> Finished:
    """Return the result of an event that has been played, with everyone's prize and points."""
    venue, records = fixture.venue, defaultdict[str, Record](Record)
    event = EventResult(
        event=venue.number,
        name=venue.name,
        course=venue.course,
        format=format_of(plan, fixture),
        pars=[*venue.pars],
        real_winner=venue.winner,
        real=[*fixture.real],
        cut=_cut(fixture, contest),
        seed=plan.seed,
        notes=notes_on(plan, fixture),
        leaderboard=[],
        playoff=[],
        matches=[],
        shots=game.shots(),
    )
    if plan.handicaps:
        event["stroke_index"] = [*fixture.stroke_index]
    if venue.hole_numbers:
        event["hole_numbers"] = [*venue.hole_numbers]
    awards, board = [], contest.leaderboard()
    winnings, remarks = prizes_and_points(plan, fixture, board)
    event["notes"] += remarks
    for place in board:
        side, won = place.side, winnings[place.side]
        withdrew = place.status in (Status.WD, Status.DQ)
        awards += [(golfer, place.number, withdrew, *won.each[golfer]) for golfer in side]
        row = LeaderboardRow(
            place=str(place),
            position=place.number,
            name=name_of(side),
            golfers=[*side],
            prize=won.prize,
            points=won.points,
        )
        if row["name"] in fixture.amateurs:
            row["amateur"] = True
        if isinstance(contest, StrokePlay):
            _add_rounds(row, plan, fixture, contest, records)
            event["notes"] += _rounds_lost_to_the_cut(event, row, contest)
        if plan.handicaps:
            _add_handicaps(row, plan, fixture)
        event["leaderboard"].append(row)
    if isinstance(contest, Bracket):
        event["matches"] = [_match(match, records) for match in contest.matches]
    else:
        event["playoff"] = [*map(_playoff_hole, contest.playoff)]
    packed = pack([event, {name: vars(record) for name, record in records.items()}])
    return Finished(awards, packed)


def _playoff_hole(hole: Mapping[Side, Played]) -> PlayoffHole:
    first = next(iter(hole.values()))
    strokes = {name_of(side): played.strokes for side, played in hole.items()}
    result = PlayoffHole(hole=first.tee.number, strokes=strokes)
    if first.received:
        result["net"] = {name_of(side): played.net for side, played in hole.items()}
    return result


def _add_handicaps(row: LeaderboardRow, plan: Plan, fixture: Fixture) -> None:
    """Give a row of net play its handicaps, as in its first round, and any net totals."""
    side, rules, handicaps = (
        tuple(row["golfers"]),
        plan.rules_of(fixture),
        plan.handicaps_in(fixture),
    )
    balls = balls_of(side, rules.partners, rules.rounds[0])
    row["handicaps"] = {name_of(ball): handicaps.in_a_round(ball) for ball in balls}
    if "rounds" not in row:
        return
    for card in (card for card in row["rounds"] if not card["strokes"]):
        card["net_total"] = card["total"] - handicaps.in_a_round(side)
        card["net_to_par"] = card["total_to_par"] - handicaps.in_a_round(side)
    row["net_total"] = sum(card["net_total"] for card in row["rounds"])
    row["net_to_par"] = row["to_par"] + row["net_total"] - row["total"]


def _add_rounds(
    row: LeaderboardRow,
    plan: Plan,
    fixture: Fixture,
    contest: StrokePlay,
    records: dict[str, Record],
) -> None:
    """Give a stroke-play row its cards and totals, and count its holes in the `records`."""
    side, pars = tuple(row["golfers"]), fixture.venue.pars
    start = dict(zip(fixture.sides, fixture.start, strict=False)).get(side)
    balls = len(side) if plan.rules_of(fixture).teamwork == Teamwork.SUMMED else 1
    if (par := fixture.par_of_totals(side)) is None:
        par, row["par_unknown"] = sum(pars), True
    before = 0 if start is None else start + 2 * balls * par
    played = groupby(contest.cards[side], lambda hole: hole.tee.round)
    row["to_par"], row["start"] = contest.to_par[side], start
    row["rounds"] = [_card([*holes], contest.stableford) for _, holes in played]
    _count(contest.cards[side], records)
    for number, over in contest.posted.get(side, {}).items():
        records[name_of(side)].add_round(len(pars), over)
        row["rounds"].append(_total_only(number, par, over))
    row["total"] = before + sum(card["total"] for card in row["rounds"])
    if fixture.head_start:
        row["head_start"] = fixture.head_start.get(row["name"], 0)
    if contest.stableford:
        row["stableford"] = -contest.standing[side]


def _rounds_lost_to_the_cut(
    event: EventResult, row: LeaderboardRow, contest: StrokePlay
) -> list[str]:
    """Say so if a golfer has rounds on paper after a cut that others' dice made him miss."""
    side = tuple(row["golfers"])
    later = [f"R{n}" for n in contest.given.get(side, ()) if n > contest.cut_after]
    missed = row["place"] == Status.CUT and len(row["rounds"]) == contest.cut_after
    if not (later and missed and contest.cut_line) or kept_real_scores(event, row):
        return []
    return [f"{row['name']} missed the cut, and so the result leaves out {' and '.join(later)}."]


def _cut(fixture: Fixture, contest: StrokePlay | Bracket) -> Cut | None:
    if not (isinstance(contest, StrokePlay) and contest.cut_line):
        return fixture.real_cut
    worst, made = contest.cut_line
    cut = Cut(to_par=worst, made=made, real=False)
    if contest.stableford:
        cut = Cut(stableford=-worst, made=made, real=False)
    if contest.cut_after != CUT_AFTER:
        cut["after"] = contest.cut_after
    return cut


def _total_only(number: int, par: int, over: int) -> RoundCard:
    return RoundCard(
        round=number, strokes=[], to_par=[], balls={}, total=par + over, total_to_par=over
    )


def _match(match: Match, records: dict[str, Record]) -> MatchResult:
    for holes in zip(*match.holes, strict=True):
        _count(holes, records)
    return MatchResult(
        stage=match.stage,
        sides=[*map(name_of, match.sides)],
        winner=name_of(match.winner or ()),
        margin=match.margin,
        extra_holes=went_on(match),
        cards=[_card(holes) for holes in zip(*match.holes, strict=True)],
        leads=[*match.leads],
        concessions=[*_concessions(match)],
    )


def _concessions(match: Match) -> Iterator[MatchConcession]:
    for index, hole in enumerate(match.holes):
        for played, other in zip(hole, reversed(match.sides), strict=True):
            if any(score.conceded for score in played.balls.values()):
                yield MatchConcession(hole=index + 1, by=name_of(other), what="putt")
        if given := match.conceded.get(index):
            what = "match" if given.match else "hole"
            yield MatchConcession(hole=index + 1, by=name_of(match.sides[given.by]), what=what)


def _count(holes: Sequence[Played], records: dict[str, Record]) -> None:
    """Add some holes to the record of each ball. Many holes go in few ways."""
    ways = Counter([(ball, hole.tee.par) for hole in holes for ball in hole.balls.items()])
    for ((owner, score), par), times in ways.items():
        records[name_of(owner)].add(score, par, times)


def _card(holes: Sequence[Played], stableford: bool = False) -> RoundCard:
    owners = dict.fromkeys(chain.from_iterable([hole.balls for hole in holes]))
    balls = {
        name_of(owner): [h.balls[owner].strokes if owner in h.balls else 0 for h in holes]
        for owner in (owners if len(owners) > 1 else ())
    }
    to_par = [hole.strokes and hole.strokes - hole.par for hole in holes]
    strokes = [hole.strokes for hole in holes]
    card = RoundCard(
        round=holes[0].tee.round,
        strokes=strokes,
        to_par=to_par,
        balls=balls,
        total=sum(strokes),
        total_to_par=sum(to_par),
    )
    if stableford:
        card["stableford"] = [*map(points_of, holes)]
    if holes[0].received:
        hitters = dict.fromkeys(owner for hole in holes for owner in hole.received)
        card["received"] = {name_of(o): [h.received.get(o, 0) for h in holes] for o in hitters}
        card["net"] = [hole.net for hole in holes]
        card["net_total"] = sum(card["net"])
        card["net_to_par"] = sum(hole.net - hole.par for hole in holes if hole.strokes)
    return card


def standings_of(finished: Sequence[Finished]) -> list[StandingRow]:
    """Rank the golfers of some events by points. Those who tie are in order of money."""
    standings: dict[Side, Standing] = defaultdict(Standing)
    for golfer, position, withdrew, *won in (row for each in finished for row in each.awards):
        status = None if position else Status.WD if withdrew else Status.CUT
        standings[golfer,].add(Place((golfer,), position, status=status), int(won[0]), won[1])
    richest = sorted(standings.items(), key=lambda pair: -pair[1].prize)
    return [
        cast(StandingRow, {"place": str(at), "name": at.side[0], **vars(standings[at.side])})
        for at in places({side: -standing.points for side, standing in richest})
    ]


def outline_of(event: EventResult) -> EventResult:
    """Cut an event down to what a season's own pages tell of it.

    Its leaderboard has only the first two and the real winner, and it has no cards or shots.
    """
    champion, rows = real_winner(event), event["leaderboard"]
    rows = [row.copy() for at, row in enumerate(rows) if at < 2 or champion in row["golfers"]]
    for row in rows:
        row.pop("rounds", None)
    real = [place for place in event["real"] if place["position"] == 1]
    final: list[MatchResult] = [{**match, "cards": []} for match in event["matches"][-1:]]
    return {**event, "leaderboard": rows, "real": real, "matches": final, "shots": []}


def summary_of(title: str, finished: Sequence[Finished], in_outline: bool = False) -> Summary:
    """Add some events up: their results, standings, records, histories and statistics.

    With `in_outline`, no more than one event is whole in memory, and each is kept as its outline.
    The rows of the history are then made as they are gone through.
    """
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    events, book, history = [], RecordBook(), History()
    for order, each in enumerate(finished, 1):
        event, records = each.unpack()
        for name, record in records.items():
            counts[name].update(record)
        book.enter(event)
        history.add(history_of(event, each.awards, order))
        events.append(outline_of(event) if in_outline else event)
    best_first = sorted(counts, key=lambda name: counts[name]["to_par"] / counts[name]["holes"])
    standings = standings_of(finished)
    return Summary(
        title=title,
        events=events,
        standings=standings,
        records=book.rows(standings),
        history=history if in_outline else [*history],
        statistics=[{"name": name, **Record(**counts[name]).statistics()} for name in best_first],
    )


def result_of(plan: Plan, finished: Sequence[Finished], over: bool, save: object) -> ContestResult:
    """Return a contest's results, as the public functions do."""
    summary = summary_of(plan.title, finished)
    if plan.mine:
        summary["mine"] = [*plan.mine]
    return ContestResult(**summary, seed=plan.seed, finished=over, save=str(save) if save else None)
