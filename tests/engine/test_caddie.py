"""The caddie against brute force: every band of every throw, with the whole score as the state."""

from functools import cache

import pytest
from support import KOEPKA, VARIED

from engine.percentile import rules
from engine.percentile.caddie import Leg, MatchCaddie, Shot, average_strokes, chance_of_score
from engine.percentile.golfer import Strategy
from engine.percentile.hole import Hole, Kind
from engine.percentile.odds import score_odds
from engine.percentile.positions import HOLED, Approach, Lie, is_stroke

HOLES = [Hole(4, difficulty=-15), Hole(5, difficulty=10), Hole(4, Kind.REACHABLE), Hole(3)]
SHOT = Approach(Lie.ROUGH)
PARTNERS = [(KOEPKA,), (VARIED[6],), (VARIED[9],), (KOEPKA, VARIED[7])]


def brute_force(partners, hole, worth_of_score):
    """Returns the worth of a strategy from a position, and of the hole from its tee."""

    turn = cache(lambda who, at, strategy: rules.turn(partners[who], at, strategy, hole.difficulty))

    @cache
    def under(position, taken, who, strategy):
        if position == HOLED or taken > 24:
            return worth_of_score(taken)
        then = (who + is_stroke(position)) % len(partners)
        return sum(
            band.width / 100 * best(band.outcome.then, taken + band.outcome.strokes, then)
            for band in turn(who, position, strategy).bands
        )

    @cache
    def best(position, taken, who):
        choices = Strategy if isinstance(position, Approach) else [Strategy.STANDARD]
        return max(under(position, taken, who, strategy) for strategy in choices)

    return under, best(rules.tee(hole), 0, 0)


def each_strategy(partners, worth_of_score):
    under, _ = brute_force(partners, HOLES[0], worth_of_score)
    return pytest.approx({s: under(SHOT, 1, 0, s) for s in Strategy}, abs=1e-9)


@pytest.mark.parametrize("partners", PARTNERS)
def test_lowest_average(partners):
    advice = average_strokes(Leg(partners, HOLES[0]), Shot(SHOT))
    assert {s: -1 - n for s, n in advice.items()} == each_strategy(partners, lambda score: -score)


@pytest.mark.parametrize("partners", PARTNERS)
@pytest.mark.parametrize("need", [3, 13, 17])
def test_best_chance_of_a_score(partners, need):
    @cache
    def chance(index, left):
        if left < 0 or index == len(HOLES):
            return float(left >= 0)
        return brute_force(partners, HOLES[index], lambda n: chance(index + 1, left - n))[1]

    advice = chance_of_score([Leg(partners, hole) for hole in HOLES], Shot(SHOT), 1, need)
    assert advice == each_strategy(partners, lambda score: chance(1, need - score))


@pytest.mark.parametrize(("up", "their_score"), [(0, None), (-1, 3), (1, 5)])
def test_best_chance_in_a_match(up, their_score):
    ours, rival, holes = (KOEPKA,), VARIED[5], HOLES[:3]
    odds = [score_odds(rival, hole) for hole in holes]

    def after(index, lead, theirs):
        return cache(
            lambda score: sum(
                p * chance(index + 1, lead + (score < other) - (score > other))
                for other, p in theirs
            )
        )

    @cache
    def chance(index, lead):
        if abs(lead) > max(len(holes) - index, 0) or index > 33:
            return float(lead > 0)
        at = index % len(holes)
        return brute_force(ours, holes[at], after(index, lead, [*enumerate(odds[at])]))[1]

    for index in range(33, 0, -1):  # from the far end, to keep the recursion shallow
        chance(index, 0)
    caddie = MatchCaddie(*([Leg(side, hole) for hole in holes] for side in (ours, (rival,))))
    theirs = [(their_score, 1)] if their_score else [*enumerate(odds[0])]
    advice = caddie.chance_to_win(0, Shot(SHOT), 1, up, their_score, extra=False)
    assert advice == each_strategy(ours, after(0, up, theirs))


def test_the_aim_changes_the_advice(command, demo):
    def advised(*flags):
        result = command("caddie", demo, "--golfer", "koepka", "--event", 1, "--hole", 18, *flags)
        return result.err or next(o for o in result.out.splitlines() if o.endswith("best"))[:9]

    assert (advised("--need", 3), advised("--need", 5)) == ("Pin Hunt ", "Safe Play")
    assert advised("--opponent", "stenson", "--up", -1, "--their-score", 4) == "Pin Hunt "
    assert "it has no going for it from the tee" in advised("--lie", "tee")
    assert "not the score to par" in advised("--need", -8)
    assert "a lead is at most 1" in advised("--opponent", "stenson", "--up", 2)
