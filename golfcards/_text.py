"""Results as text for the terminal."""

from collections import defaultdict
from collections.abc import Iterator

from pipeline.playing import OddsResult, PlayedHole, PlayResult
from pipeline.qa.comparison import STATISTICS

_SCORES = {-3: "albatross", -2: "eagle", -1: "birdie", 0: "par", 1: "bogey", 2: "double bogey"}
_ODDS_COLUMNS = {"Eagle+": -2, "Birdie": -1, "Par": 0, "Bogey": 1, "Double+": 2}


def _to_par(strokes: int) -> str:
    return f"{strokes:+}" if strokes else "E"


def play_lines(result: PlayResult) -> Iterator[str]:
    totals = []
    for played in result["rounds"]:
        yield f"{played['golfer']}: {result['event']}, R{played['round']}"
        to_par = 0
        for hole, strokes in zip(played["holes"], played["strokes"], strict=True):
            yield from _hole_lines(hole)
            over = strokes - hole["par"]
            to_par += over
            name = "hole in one" if strokes == 1 else _SCORES.get(over, f"{over} over")
            yield f"    = {strokes}, {name} ({_to_par(to_par)} after {hole['hole']})"
        out, back = sum(played["strokes"][:9]), sum(played["strokes"][9:])
        totals.append(
            f"{played['golfer']}, R{played['round']}: {out} + {back} = {out + back} "
            f"({_to_par(to_par)})"
        )
        yield ""
    yield from totals
    if result["seed"] is not None:
        yield f"Play this again with --seed {result['seed']}."


def _hole_lines(hole: PlayedHole) -> Iterator[str]:
    kind = f"{hole['kind']} " if hole["kind"] else ""
    yield ""
    yield (
        f"Hole {hole['hole']}: {kind}par {hole['par']}, {hole['yards']} yards, "
        f"difficulty {hole['difficulty']:+}"
    )
    width = max(32, *(len(line["shot"]) for line in hole["log"]))
    before = 0
    for line in hole["log"]:
        stroke = str(line["strokes"]) if line["strokes"] > before else ""
        dice = "no throw" if line["throw"] is None else f"{line['throw']:02} in {line['range']}"
        yield f"  {stroke:>2}  {line['shot']:{width}}  {dice:11}  {line['result']}"
        before = line["strokes"]


def odds_lines(result: OddsResult) -> Iterator[str]:
    yield f"{result['golfer']}: {result['event']}, R{result['round']}, {result['strategy']}"
    yield ""
    yield "Hole  Par    Mean" + "".join(f"{name:>9}" for name in _ODDS_COLUMNS)
    for hole in result["holes"]:
        chances = dict.fromkeys(_ODDS_COLUMNS.values(), 0.0)
        for strokes, chance in hole["strokes"].items():
            chances[min(max(int(strokes) - hole["par"], -2), 2)] += chance
        row = "".join(f"{chance:9.2%}" for chance in chances.values())
        yield f"{hole['hole']:4}  {hole['par']:3}  {hole['mean']:6.3f}{row}"
    yield f"Round {sum(hole['par'] for hole in result['holes']):3}  {result['mean']:6.3f}"
    yield ""
    for name, figure in result["statistics"].items():
        yield f"{STATISTICS[name]:24}{'–' if figure is None else f'{figure:.2f}':>7}"


def left_out_lines(left_out: list[str]) -> Iterator[str]:
    """Those who were left out for one reason share a line."""
    names = defaultdict(list)
    for name, _, reason in (line.partition(": ") for line in left_out):
        names[reason].append(name)
    for reason, some in names.items():
        yield f"Left out ({reason}): {'; '.join(some)}."
