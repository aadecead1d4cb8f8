"""Worked examples, on a game that plays whatever scores it is told to."""

import numpy as np
import pytest

from engine.competition.forecast import finishes, interval, ranked
from engine.competition.match import Bracket, Match, draw
from engine.competition.payout import award
from engine.competition.stroke import StrokePlay
from engine.competition.terms import Score, Teamwork, Tee

A, B, C, D, E = (("A",), ("B",), ("C",), ("D",), ("E",))


def rounds(count=1, holes=18):
    return [[Tee(n + 1, hole + 1, 4) for hole in range(holes)] for n in range(count)]


class Scripted:
    """`scores` are each ball's, hole after hole; once they run out it makes 4."""

    def __init__(self, **scores):
        self.scores = {name: iter(map(int, text)) for name, text in scores.items()}
        self.seen = []

    def tee_up(self, golfers, tee):
        return Ball(self, golfers, next(self.scores.get("".join(sorted(golfers)), iter([])), 4))


class Ball:
    score, strokes, away = None, 0, 1

    def __init__(self, game, golfers, will_make):
        self.game, self.golfers, self.will_make = game, golfers, will_make

    def play(self, stakes):
        self.game.seen.append(("".join(self.golfers), stakes))
        self.score, self.strokes = Score(self.will_make), self.will_make


def played(contest):
    list(contest.play())
    return contest


def board(contest):
    return " ".join(f"{''.join(place.side)}:{place}" for place in played(contest).leaderboard())


def test_a_playoff_sheds_golfers_and_its_losers_share_second_and_its_money():
    game = Scripted(A="3" + "344", B="3" + "343", C="3" + "4", D="4", E="4")
    contest = StrokePlay(game, dict.fromkeys((A, B, C, D, E), 0), rounds(holes=1))
    assert board(contest) == "B:1 A:T2 C:T2 D:T4 E:T4"
    assert [len(hole) for hole in contest.playoff] == [3, 2, 2]
    assert contest.to_par[B] == -1
    prizes = [award(place, [50, 30, 20, 10], 1000) for place in contest.leaderboard()]
    assert prizes == [1000, 500, 500, 100, 100]


def test_the_cut_keeps_ties_and_the_start_counts():
    game = Scripted(A="4444", B="4433", C="4444", D="54")
    contest = StrokePlay(game, {A: -1, B: 0, C: 0, D: 0}, rounds(4, 1), cut=2)
    assert board(contest) == "B:1 A:2 C:3 D:CUT"
    assert [len(contest.cards[side]) for side in (C, D)] == [4, 2]
    assert award(contest.leaderboard()[-1], [1] * 9, 1000) == 0


def test_the_leader_goes_last_and_is_told_what_shares_the_lead():
    game = Scripted(A="4", B="3")
    played(StrokePlay(game, {A: -2, B: 0}, rounds(holes=1)))
    assert [(name, stakes.enough) for name, stakes in game.seen] == [("B", 2), ("A", 5)]


@pytest.mark.parametrize(
    ("scores", "winner", "margin", "holes"),
    [
        ("333", A, "3&2", 16),
        ("5" * 10, B, "10&8", 10),
        ("3", A, "1 up", 18),
        ("3" + "4" * 16 + "3", A, "2 up", 18),
        ("3" + "4" * 16 + "5" + "45", B, "20 holes", 20),
    ],
)
def test_a_match_ends_when_it_is_decided(scores, winner, margin, holes):
    match = played(Match(Scripted(A=scores), (A, B), rounds()[0]))
    assert (match.winner, match.margin, len(match.holes)) == (winner, margin, holes)


def test_the_honour_goes_first_and_the_other_sees_that_score():
    game = Scripted(A="54", B="43")
    played(Match(game, (A, B), rounds(holes=2)[0]))
    seen = [(name, *stakes.opponent[1:3]) for name, stakes in game.seen]
    assert seen == [("A", 0, None), ("B", 0, 5), ("B", 1, None), ("A", -1, 3)]


def test_a_bracket_gives_the_best_seeds_byes_and_keeps_them_apart():
    assert draw([A, B, C, D, E]) == [A, None, D, E, B, None, C, None]
    bracket = Bracket(Scripted(A="33", B="3", E="3"), [A, B, C, D, E], rounds(2, 1))
    assert board(bracket) == "A:1 B:2 C:T3 E:T3 D:5"
    stages = [(match.stage, match.holes[0][0].tee.round) for match in bracket.matches]
    assert stages == [("Quarter-final", 1), ("Semi-final", 1), ("Semi-final", 1), ("Final", 2)]


@pytest.mark.parametrize(
    ("teamwork", "to_par"),
    [(Teamwork.FOUR_BALL, -2), (Teamwork.SUMMED, 1), (Teamwork.FOURSOMES, 3)],
)
def test_how_partners_scores_combine(teamwork, to_par):
    game = Scripted(A="36", B="53", AB="56")
    contest = played(StrokePlay(game, {A + B: 0}, rounds(holes=2), teamwork))
    assert contest.to_par[A + B] == to_par
    if teamwork is Teamwork.FOURSOMES:
        assert [name for name, _ in game.seen] == ["AB", "BA"]


def test_the_forecast_places_golfers_as_stroke_play_does():
    generator, sides = np.random.default_rng(1), [(name,) for name in "ABCDEF"]
    for _ in range(150):
        scores = generator.integers(3, 6, (6, 60))
        game = Scripted(
            **{s[0]: "".join(map(str, row)) for s, row in zip(sides, scores, strict=True)}
        )
        start = generator.integers(-1, 2, 6).tolist()
        slow = played(StrokePlay(game, dict(zip(sides, start, strict=True)), rounds(4, 1), cut=3))
        places = {place.side: place for place in slow.leaderboard()}

        def sample(golfer, tees, runs, left=[*map(iter, scores)]):  # noqa: B006, B008
            return np.array([sum(next(left[golfer]) for _ in tees)])

        fast = finishes(sample, start, rounds(4, 1), 3, 1)
        assert (fast.first * fast.made_cut)[0].tolist() == [places[s].number or 0 for s in sides]
        prizes = [award(places[side], [9, 5, 3, 2], 1) for side in sides]
        assert fast.shares([9, 5, 3, 2])[0] == pytest.approx(prizes)


def test_wilsons_interval():
    assert interval(10, 100) == pytest.approx((0.0552, 0.1744), abs=1e-4)
    assert interval(0, 100) == pytest.approx((0, 0.0370), abs=1e-4)


@pytest.mark.parametrize("golfers", [1, 2, 9])
def test_each_run_is_ranked_with_the_places_that_a_tie_covers(golfers):
    scores = np.random.default_rng(golfers).integers(-2, 3, (200, golfers)) / 2
    ends = ranked(scores)
    assert (ends.first == 1 + (scores[:, None] < scores[:, :, None]).sum(axis=2)).all()
    assert (ends.last == (scores[:, None] <= scores[:, :, None]).sum(axis=2)).all()
