"""Results as tables of text, which the terminal, the forum post and the page all show."""

import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, cast

from engine.competition.stroke import CUT_AFTER, places
from pipeline.base.messages import listed
from pipeline.tables.names import find
from pipeline.tables.numbers import handicap_text
from pipeline.tournament.outcomes.history import rows_of
from pipeline.tournament.outcomes.real_life import real_champion, real_places, real_winner
from pipeline.tournament.outcomes.result_types import (
    ContestResult,
    EventResult,
    ForecastResult,
    HistoryRow,
    LeaderboardRow,
    LeagueResult,
    PlayoffRace,
    RoundCard,
    Summary,
)
from pipeline.tournament.views import lead, playoff_race
from pipeline.tournament.views.story import Story, event_story, season_story

Cells = list[list[str]]
"""A header, and rows."""

AMATEUR = " (a)"
"""What follows an amateur's name on a leaderboard."""

_LINE = 79
_EVENTS_NAMED = 4
_LEFT = (
    *("Golfer", "Event", "Winner", "Real winner", "Favourite", "Stage", "Match", "Strategy"),
    *("Format", "Team", "Record", "Status"),
)
_STATISTICS = {
    "holes": "Holes",
    "to_par_per_round": "To par/18",
    "eagles": "Eagles",
    "birdies": "Birdies",
    "bogeys": "Bogeys+",
    "driving_accuracy_pct": "Fairways %",
    "gir_pct": "Greens %",
    "putts_per_round": "Putts/18",
}


def to_par(strokes: int | None) -> str:
    """Write a score to par as golfers do: -3, E or +2. None is a blank."""
    if strokes is None:
        return ""
    return f"{strokes:+}" if strokes else "E"


def points_or_par(score: int | None, in_points: bool) -> str:
    """Write Stableford points as "12 pts", so that they never read as a score to par."""
    if not in_points or score is None:
        return to_par(score)
    return f"{score} pt{'s' * (abs(score) != 1)}"


def _playing_handicap(strokes: int) -> str:
    return handicap_text(strokes).removesuffix(".0")


def gross_and_net(gross: int, net: int) -> str:
    """Write a hole's score, with its net score where that differs: "5 (net 4)"."""
    return f"{gross} (net {net})" if net != gross else str(gross)


def score_of(row: LeaderboardRow, is_headed: bool = False) -> str:
    """Write the score that decided a side's place. Match play has none.

    A net score says that it is, unless its column `is_headed` so.
    """
    score = points_or_par(lead.deciding_score(row), "stableford" in row)
    return score + " net" * ("net_to_par" in row and not is_headed)


def names_of_mine(summary: Summary) -> set[str]:
    """Return the user's golfers and their teams, in each way that a table names them."""
    mine = {*summary.get("mine", ())}
    rows = (row for event in summary["events"] if mine for row in event["leaderboard"])
    names = mine | {row["name"] for row in rows if mine.intersection(row["golfers"])}
    return names | {name + AMATEUR for name in names}


def _marked(cells: Cells, summary: Summary) -> Cells:
    """Point to the rows of the user's golfers, as the scoreboard does."""
    mine = names_of_mine(summary)
    return [[*row, "<" * (row[cells[0].index("Golfer")] in mine)] for row in cells]


def is_text(heading: str) -> bool:
    """Say whether the column under a heading holds words, and so is set to the left."""
    return heading in _LEFT


def aligned(cells: Cells) -> Iterator[str]:
    """Write a table as lines of text, with its columns lined up."""

    def width(text: str) -> int:
        return len(text) + sum(unicodedata.east_asian_width(c) in "WF" for c in text)

    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            cell + " " * (most - width(cell)) if is_text(heading) else cell.rjust(most)
            for cell, most, heading in zip(row, widths, cells[0], strict=True)
        )
        yield "  ".join(padded).rstrip()


def _without_empty_columns(cells: Cells) -> Cells:
    kept = [column for column in zip(*cells, strict=True) if any(column[1:]) or not cells[1:]]
    return [[*row] for row in zip(*kept, strict=True)]


def _money(amount: int) -> str:
    return f"${amount:,}" if amount else ""


def _points(points: float) -> str:
    return f"{points:,.2f}" if points else ""


def _round_score(row: LeaderboardRow, card: RoundCard) -> str:
    if "stableford" in card:
        return str(sum(card["stableford"]))
    return str(lead.strokes_of(row, card) or to_par(card["total_to_par"]))


def leaderboard(event: EventResult) -> Cells:
    """Tabulate a finished event: places, scores, winnings and, if known, the real results."""
    rounds, really = lead.rounds_played(event), real_places(event)
    score, total = ("Stableford", "Strokes") if lead.is_for_points(event) else ("To par", "Total")
    if lead.is_net(event):
        score, total, really = "Net points" if lead.is_for_points(event) else "Net", "Gross", {}
    played = ["Hcp", "Head start", "Start", *(f"R{n}" for n in rounds), total, "Net total"]
    cells = [["Pos", "Golfer", score, "Real pos", "Real score", *played, "Prize", "Points"]]
    for row in event["leaderboard"]:
        totals = {card["round"]: _round_score(row, card) for card in row.get("rounds", [])}
        real = really.get(row["name"])
        cells.append(
            [
                *(
                    row["place"],
                    row["name"] + AMATEUR * ("amateur" in row),
                    score_of(row, is_headed=True),
                ),
                *((real["place"], to_par(real["to_par"])) if real else ("", "")),
                "/".join(map(_playing_handicap, row.get("handicaps", {}).values())),
                to_par(row.get("head_start")),
                to_par(row.get("start")),
                *(totals.get(number, "") for number in rounds),
                str(lead.strokes_of(row) or ""),
                "" if "stableford" in row else str(row.get("net_total") or ""),
                *(_money(row["prize"]), _points(row["points"])),
            ]
        )
    return _without_empty_columns(cells)


def cut_line(event: EventResult) -> dict[int, str]:
    """Put an event's cut into words, by how many rows of the leaderboard stand above it."""
    cut, rows = event["cut"], event["leaderboard"]
    if not cut:
        return {}
    which = "The real cut" if cut["real"] else "The cut"
    after = cut.get("after", CUT_AFTER)
    when = f" after {after * len(event['pars'])} holes" * (after != CUT_AFTER)
    score = points_or_par(cut.get("stableford", cut.get("to_par")), "stableford" in cut)
    score += " net" * lead.is_net(event)
    words = f"{which} fell at {score}{when}, and {cut['made']} made it."
    missed = (n for n, r in enumerate(rows) if r["place"] == "CUT" and len(r["rounds"]) <= after)
    return {len(rows) if cut["real"] else next(missed, len(rows)): words}


def match_in_words(winner: str, sides: Iterable[str], margin: str, extra_holes: bool) -> str:
    """Say who beat whom in a match, and by how much."""
    loser = next(side for side in sides if side != winner)
    return f"{winner} beat {loser}{' in' if extra_holes else ','} {margin}"


def match_lines(event: EventResult) -> Iterator[str]:
    """Give the result of each of an event's matches."""
    for match in event["matches"]:
        stage = f"{match['stage']}: " if match["stage"] else ""
        facts = match["winner"], match["sides"], match["margin"], match["extra_holes"]
        yield f"{stage}{match_in_words(*facts)}."


def playoff_lines(event: EventResult) -> Iterator[str]:
    """Give the scores on each hole of an event's playoff."""
    for hole in event["playoff"]:
        gross, net = hole["strokes"], hole.get("net", hole["strokes"])
        scores = ", ".join(f"{name} {gross_and_net(gross[name], net[name])}" for name in gross)
        yield f"Playoff, hole {hole['hole']}: {scores}."


def weeks(summary: Summary) -> list[int]:
    """Give each event's week. A league's weeks have a gap where an event is struck out."""
    if "entries" in summary:
        return sorted(e["week"] for e in cast(LeagueResult, summary)["entries"] if not e["struck"])
    return [*range(1, len(summary["events"]) + 1)]


def winners(summary: Summary) -> Cells:
    """Tabulate the winner of each event, beside the real one."""
    cells = [["Week", "Event", "Winner", "Score", "Real winner", "Real score"]]
    for week, event in zip(weeks(summary), summary["events"], strict=True):
        first, champion = event["leaderboard"][0], real_champion(event)
        if event["matches"]:
            score = event["matches"][-1]["margin"]
        else:
            score = score_of(first) + " (playoff)" * (lead.margin(event) == 0)
        won = (first["name"], score) if first["position"] else ("", "")
        real = real_winner(event), to_par(champion["to_par"] if champion else None)
        cells.append([str(week), event["name"], *won, *real])
    return _without_empty_columns(cells)


def standings(rows: Sequence[Mapping[str, Any]]) -> Cells:
    """Tabulate the standings by points."""
    cells = [["Pos", "Golfer", "Points", "Events", "Wins", "Top 10", "Cut", "Prize"]]
    for row in rows:
        counts = [str(row[key] or "") for key in ("events", "wins", "top_tens", "missed_cuts")]
        cells.append(
            [row["place"], row["name"], f"{row['points']:,.2f}", *counts, _money(row["prize"])]
        )
    return _without_empty_columns(cells)


def statistics(result: Summary) -> Cells:
    """Tabulate each golfer's statistics."""

    def shown(key: str, figure: float | None) -> str:
        if figure is None or isinstance(figure, int):
            return "-" if figure is None else str(figure)
        return f"{figure:+.2f}" if key.startswith("to_par") else f"{figure:.1f}"

    rows = [[r["name"], *(shown(key, r[key]) for key in _STATISTICS)] for r in result["statistics"]]
    return [["Golfer", *_STATISTICS.values()], *rows]


def money_list(summary: Summary) -> Cells:
    """Tabulate those who have won money, the richest first."""
    paid = {row["name"]: row for row in summary["standings"] if row["prize"]}
    cells = [["Pos", "Golfer", "Prize", "Events"]]
    for place in places({(name,): -row["prize"] for name, row in paid.items()}):
        row = paid[place.side[0]]
        cells.append([str(place), row["name"], _money(row["prize"]), str(row["events"])])
    return cells


def records(summary: Summary) -> Cells:
    """Tabulate the records and their holders."""
    cells, several = [["Record", "Best", "Golfer", "Event", "Round"]], len(summary["events"]) > 1
    for row in summary["records"]:
        best = to_par(row["figure"]) if row["unit"] == "to par" else str(row["figure"])
        event = summary["events"][row["order"] - 1]["name"] if row["order"] and several else ""
        cells.append([row["record"], best, row["name"], event, str(row["round"] or "")])
    return _without_empty_columns(cells)


def history(rows: Sequence[HistoryRow], week_of: Sequence[int]) -> Cells:
    """Tabulate one golfer's events. `week_of` gives each event's week."""
    scores = ["Net", "Gross" if any("net_to_par" in row for row in rows) else "To par"]
    headings = ["Pos", *scores, "Real pos", "Real score", "Prize", "Points", "Format", "Team"]
    cells = [["Week", "Event", *headings]]
    mixed = any(row["format"] != "stroke play" for row in rows)
    for row in rows:
        cells.append(
            [
                *(str(week_of[row["order"] - 1]), row["event_name"]),
                *(row["place"], to_par(row.get("net_to_par")), to_par(row["to_par"])),
                *(row["real_place"], to_par(row["real_to_par"])),
                *(_money(row["prize"]), _points(row["points"])),
                *(row["format"] * mixed, row["team"]),
            ]
        )
    return _without_empty_columns(cells)


def entries(league: LeagueResult) -> Cells:
    """Tabulate a league's entries, those struck out among them."""
    cells = [["Entry", "Week", "Event", "Format", "Winner", "Status"]]
    for entry in league["entries"]:
        facts = entry["number"], entry["week"], entry["name"], entry["format"], entry["winner"]
        cells.append([*map(str, facts), "struck out" * entry["struck"]])
    return _without_empty_columns(cells)


def occasion(event: EventResult) -> str:
    """Name an event with its course and its format."""
    return ", ".join(filter(None, (event["name"], event["course"], event["format"])))


def notes(summary: Summary) -> list[str]:
    """List the events' notes, each once. One that is not true of all says of which it is."""
    events = summary["events"]

    def placed(note: str) -> str:
        names = [event["name"] for event in events if note in event["notes"]]
        return note if len(names) == len(events) else f"{listed(names, _EVENTS_NAMED)}: {note}"

    return [*map(placed, dict.fromkeys(note for event in events for note in event["notes"]))]


def paragraphs(*parts: Iterable[str]) -> Iterator[str]:
    """Join groups of lines, with a blank line between those that have any."""
    for number, lines in enumerate(filter(None, map(list, parts))):
        yield from [""] * bool(number) + lines


def table_lines(cells: Cells) -> Iterable[str]:
    """Write a table as lines of text, or nothing if it has no rows."""
    return aligned(cells) if cells[1:] else ()


def _story_lines(story: Story) -> list[str]:
    return textwrap.wrap(
        " ".join([f"{story.headline}.", *story.sentences, *story.real_life]), _LINE
    )


def _event_lines(event: EventResult, summary: Summary) -> Iterator[str]:
    board = [*aligned(_marked(leaderboard(event), summary))]
    for above, words in cut_line(event).items():
        board.insert(1 + above, f"--- {words} ---")
    remarks = [*playoff_lines(event), *match_lines(event), *event["notes"]]
    return paragraphs([occasion(event)], _story_lines(event_story(event)), board, remarks)


def _season_lines(summary: Summary, *more: Iterable[str]) -> Iterator[str]:
    return paragraphs([summary["title"]], _story_lines(season_story(summary)), *more)


def result_lines(result: ContestResult) -> Iterator[str]:
    """Write the results of an event or a season as text."""
    if len(result["events"]) == 1:
        lines = _event_lines(result["events"][0], result)
    else:
        tables = winners(result), _marked(standings(result["standings"]), result)
        lines = _season_lines(result, *map(table_lines, tables), notes(result))
    return paragraphs(lines, [f"Seed {result['seed']}."])


def league_lines(league: LeagueResult) -> Iterator[str]:
    """Write a league's story, standings and entries as text."""
    tables = _marked(standings(league["standings"]), league), entries(league)
    race = _playoff_lines(league["playoff"]) if "playoff" in league else ()
    return _season_lines(league, race, *map(table_lines, tables))


def _playoff_lines(race: PlayoffRace) -> list[str]:
    cells = playoff_race.table(race, everyone=True)
    lines, line = [*aligned(cells)], playoff_race.line_under(cells) + 1
    rule = " The playoff line ".center(max(map(len, lines)), "-")
    return [playoff_race.heading(race), *lines[:line], rule, *lines[line:]]


def history_lines(league: LeagueResult, golfer: str) -> Iterator[str]:
    """Write one golfer's standing and events in a league as text. Part of a name will do."""
    rows = league["standings"]
    standing = rows[find(golfer, [row["name"] for row in rows], "golfer in the league")]
    own = rows_of(standing["name"], league["history"])
    return paragraphs(aligned(standings([standing])), aligned(history(own, weeks(league))))


def chances(forecast: ForecastResult) -> Cells:
    """Tabulate each golfer's chances in a forecast, each followed by its 95% interval."""
    rows = [[r["name"], *_chance(r, "win"), *_chance(r, "top_ten")] for r in forecast["golfers"]]
    return [["Golfer", "Win", "", "Top ten", ""], *rows]


def favourites(forecast: ForecastResult) -> Cells:
    """Tabulate each event's favourite, and the chance that its real winner had."""
    cells = [["Event", "Favourite", "Win", "Real winner", "Win", ""]]
    for event in forecast["events"]:
        first, winner = event["golfers"][0], event["real_winner"]
        real = _chance(event["real_winners_chances"], "win") if winner else ["", ""]
        cells.append([event["name"], first["name"], f"{first['win']:.1%}", winner, *real])
    return cells


def _chance(row: Mapping[str, Any] | None, key: str) -> list[str]:
    if row is None:
        return ["", "did not play"]
    return [f"{row[key]:.1%}", "{:.1%} to {:.1%}".format(*row[f"{key}_interval"])]


def forecast_notes(forecast: ForecastResult) -> list[str]:
    """List the notes on how a forecast's fields were made, each once."""
    return [*dict.fromkeys(note for event in forecast["events"] for note in event["notes"])]


def forecast_lines(forecast: ForecastResult) -> Iterator[str]:
    """Write a forecast as text."""
    title = f"{forecast['title']}: {forecast['runs']:,} runs, with 95% intervals"
    tables = map(aligned, (chances(forecast), favourites(forecast)))
    return paragraphs([title], *tables, [*forecast_notes(forecast), f"Seed {forecast['seed']}."])
