"""Plays a plan, with or without someone at the table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from engine.competition.match import Bracket
from engine.competition.stroke import StrokePlay
from engine.competition.terms import Game, Teamwork, Tee, name_of
from pipeline.contest import boards
from pipeline.contest.plan import Fixture, Plan
from pipeline.contest.results import ContestResult, Results, format_of, notes_on
from pipeline.contest.saves import Saved, write_save
from pipeline.contest.table import Console, Entry, MisfitError, QuitError, Table, UndoneError
from pipeline.errors import GolfcardsError
from pipeline.messages import progress

Games = Callable[[Saved, Fixture, Table | None], Game]
"""Makes the game that plays one event's holes."""

_LEADERS = 5


def play_out(saved: Saved, games: Games) -> ContestResult:
    """With nobody at the table."""
    results = Results(saved.plan)
    for fixture in progress(saved.plan.fixtures, "Playing"):
        contest = _contest(saved.plan, fixture, game := games(saved, fixture, None))
        for _ in contest.play():
            pass
        results.add(fixture, contest, game)
    return results.result(True, None)


def play_at_table(saved: Saved, games: Games, path: Path, console: Console) -> ContestResult:
    def keep(entries: Sequence[Entry]) -> None:
        write_save(path, replace(saved, entries=entries))

    if not path.exists():
        keep(())
    table = Table(console, saved.entries, keep)
    while True:
        results = Results(saved.plan)
        try:
            for fixture in saved.plan.fixtures:
                _Narrator(saved.plan, fixture, table).play(games(saved, fixture, table), results)
            table.close()
        except UndoneError:
            continue
        except QuitError:
            return results.result(False, path)
        except MisfitError as error:
            raise GolfcardsError(f"{path} cannot be replayed: {error}. It is untouched.") from None
        return results.result(True, path)


def _contest(plan: Plan, fixture: Fixture, game: Game) -> StrokePlay | Bracket:
    tees, teamwork = plan.tees(fixture.venue), Teamwork(plan.teamwork)
    if plan.format == "match":
        return Bracket(game, fixture.sides, tees, teamwork)
    start = dict(zip(fixture.sides, fixture.start or [0] * len(fixture.sides), strict=True))
    return StrokePlay(game, start, tees, teamwork, plan.cut)


class _Narrator:
    """Tells the table how one event stands."""

    def __init__(self, plan: Plan, fixture: Fixture, table: Table) -> None:
        self._plan, self._fixture, self._table = plan, fixture, table
        self._mine = {name_of(side) for side in fixture.sides if {*side} & {*plan.mine}}

    def play(self, game: Game, results: Results) -> None:
        plan, fixture, table = self._plan, self._fixture, self._table
        contest = _contest(plan, fixture, game)
        if self._mine:
            table.say(["", f"{fixture.venue.name}: {format_of(plan, fixture)}"])
            table.say(notes_on(plan, fixture.venue))
        if isinstance(contest, StrokePlay):
            table.leaderboard = lambda: boards.aligned(self._board(contest))
        else:
            table.leaderboard = lambda: self._matches(contest, 0)
        for tee in contest.play():
            if isinstance(contest, StrokePlay):
                self._after_a_hole(contest, tee)
            else:
                self._after_a_match_hole(contest)
        event = results.add(fixture, contest, game)
        table.say(["", f"{event['leaderboard'][0]['name']} wins {fixture.venue.name}."])
        if self._mine and len(plan.fixtures) > 1:
            for cells in (boards.leaderboard(event), boards.standings(results.standings())):
                table.say(["", *boards.aligned(boards.top_of(cells, _LEADERS, self._mine))])

    def _after_a_hole(self, contest: StrokePlay, tee: Tee) -> None:
        last = contest.playoff[-1] if tee.extra else {s: c[-1] for s, c in contest.cards.items()}
        if not any(name_of(s) in self._mine and hole.tee == tee for s, hole in last.items()):
            return
        self._table.new_scene()
        if tee.extra:
            scores = (f"{name_of(side)} {hole.strokes}" for side, hole in last.items())
            self._table.say(["", f"Playoff: {', '.join(scores)}."])
        else:
            cells = boards.top_of(self._board(contest), _LEADERS, self._mine)
            self._table.say(["", f"R{tee.round}, after {tee.hole}:", *boards.aligned(cells)])

    def _board(self, contest: StrokePlay) -> boards.Cells:
        cells = [["Pos", "Golfer", "To par", ""]]
        for place in contest.leaderboard():
            name, score = name_of(place.side), boards.to_par(contest.to_par[place.side])
            cells.append([str(place), name, score, "<" * (name in self._mine)])
        return cells

    def _after_a_match_hole(self, contest: Bracket) -> None:
        match = contest.matches[-1]
        if self._mine & {*map(name_of, match.sides)}:
            self._table.new_scene()
            self._table.say(["", *self._matches(contest, -1)])

    def _matches(self, contest: Bracket, first: int) -> Iterator[str]:
        for match in contest.matches[first:]:
            names = [*map(name_of, match.sides)]
            if match.winner:
                words = boards.match_in_words(name_of(match.winner), names, match.margin)
            elif match.up:
                words = f"{names[match.up < 0]} leads {names[match.up > 0]}, {match.margin}"
            else:
                words = f"{' and '.join(names)} are all square"
            thru = "" if match.winner else f" after {len(match.holes)}"
            yield f"{match.stage}: " * bool(match.stage) + f"{words}{thru}."
