"""Prize money and points by place."""

import math
from collections.abc import Sequence

from engine.competition.stroke import Place

_PAID = 70


def usual_shares() -> list[float]:
    """Each place's percentage of the winner's figure, by our own formula (docs/playing.md)."""
    return [round(100 * n**-0.8 * math.exp((1 - n) / 60), 2) for n in range(1, _PAID + 1)]


def award(place: Place, shares: Sequence[float], winners: float) -> float:
    """Sides that tie pool the places that they fill, and divide them equally."""
    if place.number is None:
        return 0
    pooled = sum(shares[place.number - 1 : place.number - 1 + place.shared])
    return winners * pooled / shares[0] / place.shared
