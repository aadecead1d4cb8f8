"""What a card says: each number of a golfer's as the whole range of throws that it stands for."""

from collections.abc import Sequence

from engine.percentile.golfer import ChipRating, Golfer
from engine.percentile.wording import throws
from pipeline.sets.columns import APPROACH, DRIVE, PIN_HUNT, PUTTING, SAFE_PLAY, SHORT_GAME
from pipeline.templating import signed


def card_face(golfer: Golfer) -> dict[str, str]:
    """The printed text by column. Par 5's is printed in two parts, by the lie (GO-2)."""

    def numbers(columns: Sequence[str]) -> list[int]:
        return [getattr(golfer, column) for column in columns]

    def go(number: int | None) -> str:
        return "A" if number is None else throws(0, number)

    par5 = golfer.g4g_par5
    face = {
        "g4g_par4": go(golfer.g4g_par4.number),
        "g4g_par5": "A" if par5.always else go(par5.number),
        "g4g_par5_other": f"({go(par5.number)})"
        if par5.always and par5.number is not None
        else "–",
        "penalty": "99",
        "on_green": throws(1, golfer.on_green),
    }
    for columns in (DRIVE, APPROACH):
        tops = numbers(columns)
        face |= {
            c: throws(low + 1, top) for c, low, top in zip(columns, [0, *tops], tops, strict=False)
        }
    face |= {column: signed(getattr(golfer, column)) for column in PIN_HUNT + SAFE_PLAY}
    face |= {column: _chip(getattr(golfer, column)) for column in SHORT_GAME}
    return face | {column: throws(0, getattr(golfer, column)) for column in PUTTING}


def _chip(rating: ChipRating) -> str:
    return rating.form.replace("n", throws(1, rating.number))
