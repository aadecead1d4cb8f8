"""How cards are arranged on paper, apart from what they look like. Lengths are in millimetres."""

from dataclasses import dataclass

from pipeline.errors import GolfcardsError


@dataclass(frozen=True)
class Size:
    width: float
    height: float


POKER = Size(63.5, 88.9)
PAPERS = {"letter": Size(215.9, 279.4), "a4": Size(210, 297)}


def paper_size(name: str) -> Size:
    if name.lower() not in PAPERS:
        raise GolfcardsError(f"There is no paper called {name!r}. Use {' or '.join(PAPERS)}.")
    return PAPERS[name.lower()]


@dataclass(frozen=True)
class Grid:
    """Cards edge to edge in the middle of the sheet, so that one cut serves two."""

    paper: Size
    card: Size = POKER
    columns: int = 3
    rows: int = 3

    @property
    def xs(self) -> list[float]:
        return _cuts(self.paper.width, self.card.width, self.columns)

    @property
    def ys(self) -> list[float]:
        return _cuts(self.paper.height, self.card.height, self.rows)


def _cuts(paper: float, card: float, cards: int) -> list[float]:
    return [round((paper - cards * card) / 2 + n * card, 3) for n in range(cards + 1)]
