"""The shot-by-shot player against the rulebook."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle, islice

from engine.competition.terms import Score
from engine.percentile.golfer import Golfer
from engine.percentile.hole import REFERENCE_COURSE, REFERENCE_PAR
from engine.percentile.play import Ball, OutOfThrowsError, play_hole, score, seeded_dice
from engine.percentile.positions import Position
from engine.percentile.quick import quick_player
from pipeline.percentile.qa.audit.points import (
    PICKS,
    PLAYING,
    Disagreement,
    Points,
    hole_of,
    layout_of,
    same,
    specimen_golfers,
    unless_standard,
)
from pipeline.percentile.qa.rulebook.columns import Card, column
from pipeline.percentile.qa.rulebook.shots import (
    CUP,
    REFERENCE,
    STANDARD,
    STRATEGIES,
    Layout,
    Spot,
    follow,
    tee,
)
from pipeline.percentile.qa.rulebook.specimens import CARDS, DIFFICULTIES, KINDS, Script, scripts
from pipeline.realstats.accuracy.comparison import EVERYONE

PARTNERS = 0, 3, 1
"""The test cards that also play alternate shot."""
DICE_TRIED = 100_000
_FAIR = range(840, 1161)
"""Times that a face may come up: five standard deviations each way. The seed is fixed."""

_Turn = tuple[str, bool, int, bool, bool]
"""The result, and whether dice were thrown; the strokes; whether a fairway was hit; holed."""


def every_throw() -> Points:
    """Compare every position that a test card can reach.

    The first card tries all hundred throws.
    """
    for number, (card, golfer) in enumerate(zip(CARDS, specimen_golfers(), strict=True)):
        for difficulty, kinds in ((DIFFICULTIES[number], KINDS), (DIFFICULTIES[number + 1], [])):
            seen: set[tuple[Spot, Position]] = set()
            for kind in kinds or KINDS[:1]:
                hole = kind._replace(difficulty=difficulty)
                yield from _walk(card, golfer, hole, seen, number == 0 and bool(kinds))


def _walk(
    card: Card, golfer: Golfer, hole: Layout, seen: set[tuple[Spot, Position]], all_throws: bool
) -> Points:
    """Play the engine and the rulebook side by side, from every position that a hole leads to.

    Positions are never translated: if a throw leads the engine to the wrong one, some later throw
    from there has the wrong result.
    """
    ball = Ball([golfer], hole_of(hole))
    waiting: list[tuple[Spot, Position, tuple[str, ...]]] = [(tee(hole), ball.position, ())]
    any_strategy = cycle(STRATEGIES)  # it must not matter, away from an approach
    for spot, position, story in waiting:  # grows as it is walked
        if spot == CUP or (spot, position) in seen:
            continue
        seen.add((spot, position))
        for strategy in STRATEGIES if spot.is_approach else [next(any_strategy)]:
            says = column(card, spot, strategy, hole.difficulty)
            picked = f" ({PLAYING[strategy]})" if spot.is_approach else ""
            every = all_throws and (strategy == STANDARD or not spot.is_approach)
            last = None
            for throw in (range(100) if every else says.ends) if says.thrown else [0]:
                result = says.results[throw]
                move = follow(spot, result, strategy)
                ball.position, before = position, ball.strokes
                step = ball.play(iter([throw]), PICKS[strategy])
                outcome, cost = step.band.outcome, ball.strokes - before
                said = result, says.thrown, move.strokes, move.fairway, move.to == CUP
                got = outcome.result, step.throw == throw, cost, bool(outcome.fairway), ball.holed
                if said != got:
                    dice = f"a throw of {throw:02} " if says.thrown else ""
                    after = f", after {', then '.join(story)}" if story else ""
                    what = f"{spot}{picked}: {dice}on a {hole}{after}"
                    yield Disagreement(card["name"], what, _in_words(said), _in_words(got))
                    break
                yield same(card["name"], "The shot in the log", position, step.position)
                if outcome is not last or throw in says.ends:
                    waiting.append((move.to, ball.position, (*story, result + picked)))
                last = outcome


def _in_words(turn: _Turn) -> str:
    result, thrown, strokes, fairway, holed = turn
    cost = {0: "no stroke", 1: "one stroke"}.get(strokes, f"{strokes} strokes")
    notes = (not thrown, "no throw"), (fairway, "a fairway hit"), (holed, "the hole is over")
    return "; ".join([str(result), cost, *(note for applies, note in notes if applies)])


def whole_holes() -> Points:
    """Compare play from tee to cup with given throws, alone and in alternate shot."""
    golfers = specimen_golfers()
    for number, golfer in enumerate(golfers):
        strategy = STRATEGIES[number % len(STRATEGIES)]
        for script in scripts((number,), strategy):
            dice, hole = iter(script.throws), hole_of(script.hole)
            try:
                strokes = score(play_hole(golfer, hole, dice, *unless_standard(strategy)))
            except OutOfThrowsError:
                strokes = None
            yield _scored(golfer.name, f"Score with {PLAYING[strategy]}", script, strokes, dice)

    for script in scripts(PARTNERS, STANDARD):
        ball, dice = Ball([golfers[n] for n in PARTNERS], hole_of(script.hole)), iter(script.throws)
        names = " and ".join(golfers[n].name for n in PARTNERS)
        strokes = ball.strokes if _play_out(ball, dice) else None
        yield _scored(names, "Score in alternate shot", script, strokes, dice)

    course = Counter(map(layout_of, REFERENCE_COURSE))
    for kind in {**REFERENCE, **course}:
        yield same(EVERYONE, f"Reference course: a {kind}", REFERENCE.get(kind, 0), course[kind])
    yield same(EVERYONE, "Reference course: par", 71, REFERENCE_PAR)
    yield from fair_dice("the player's", lambda seed: [*islice(seeded_dice(seed), DICE_TRIED)])


def quick_play() -> Points:
    """Compare the quick player's scores, putts and fairways, from given throws."""
    quick_player.cache_clear()  # so that it asks the rules again
    for number, golfer in enumerate(specimen_golfers()):
        strategy = STRATEGIES[number % len(STRATEGIES)]
        player = quick_player(golfer, PICKS[strategy])
        for script in scripts((number,), strategy):
            dice, ending = iter(script.throws), script.ending
            fairway = bool(ending.fairway) if script.hole.par > 3 else None
            what = f"Score with {PLAYING[strategy]}, and throws to spare: {script}"
            played = player.score(hole_of(script.hole), dice), [*dice]
            said = Score(ending.strokes, ending.putts, fairway)
            yield same(golfer.name, what, (said, []), played)


def _play_out(ball: Ball, dice: Iterator[int]) -> bool:
    try:
        while not ball.holed:
            ball.play(dice, PICKS[STANDARD])
    except OutOfThrowsError:
        return False
    return True


def _scored(
    golfer: str, what: str, script: Script, strokes: int | None, dice: Iterable[int]
) -> Disagreement | None:
    spare = [*dice]
    if strokes == script.ending.strokes and not spare:
        return None
    got = (
        "not finished" if strokes is None else f"{strokes}{', with throws to spare' * bool(spare)}"
    )
    return Disagreement(golfer, f"{what}: {script}", str(script.ending.strokes), got)


def fair_dice(whose: str, throws_of: Callable[[int], Sequence[int]]) -> Points:
    """Check that dice are fair, and follow their seed.

    `throws_of` takes a seed, and gives `DICE_TRIED` throws.
    """
    throws = throws_of(1)
    yield same(EVERYONE, f"Dice: {whose} repeat from a seed", True, throws == throws_of(1))
    yield same(EVERYONE, f"Dice: {whose} differ with the seed", True, throws != throws_of(2))
    counts = Counter(throws)
    for face in sorted({*range(100), *counts}):
        fair = face in range(100) and counts[face] in _FAIR
        what = f"Dice: times that {whose} show {face:02} in {DICE_TRIED:,} throws"
        expected = f"about {DICE_TRIED // 100}" if face in range(100) else "never"
        yield None if fair else Disagreement(EVERYONE, what, expected, str(counts[face]))
