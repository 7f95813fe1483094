"""Ratings on the scale of chess: 400 points are odds of ten to one of finishing ahead.

As in Glicko, a player has a rating and a deviation, and moves by how far a result is from what was expected.
The result is the share of the field that they beat. One good game beats everyone at once, so a daily's many
comparisons are far from independent, and count for at most three games of chess.
"""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

Q = math.log(10) / 400
DRIFT = 6  # How far a player's strength is taken to wander in a day.
PROVISIONAL_ABOVE = 110
# The correlation between beating one rival and beating another, when all three are equally strong.
KINSHIP = 1 / 3
# Rivals are lumped by rating and deviation, so that the work does not grow with the square of a field.
RATING_STEP, DEVIATION_STEP = 25, 100


class Strength(NamedTuple):
    rating: float = 1500
    deviation: float = 350

    def after_days(self, days: int) -> "Strength":
        return Strength(self.rating, min(Strength().deviation, math.hypot(self.deviation, DRIFT * days**0.5)))


def chance(lead: float, deviation: float = 0) -> float:
    """Of finishing ahead. Doubt about the lead draws it toward a half."""
    return 1 / (1 + math.exp(-Q * lead * _trust(deviation)))


def _trust(deviation: float) -> float:
    return 1 / math.sqrt(1 + 3 * (Q * deviation / math.pi) ** 2)


def after_deal(field: Sequence[tuple[Strength, int]]) -> list[Strength]:
    """Each of two or more players' strength after a deal, from their strength before it and their rank."""
    rivals, sharing, lumps = len(field) - 1, Counter(rank for _, rank in field), _lumps(field)
    weight = 1 / (KINSHIP + (1 - KINSHIP) / rivals)
    rated = []
    for own, rank in field:
        beaten = (len(field) - rank - (sharing[rank] - 1) / 2) / rivals
        expected, slope = -0.5, -0.25 * _trust(own.deviation)  # A player is no rival of their own.
        for rival, count in lumps:
            ahead = chance(own.rating - rival.rating, rival.deviation)
            expected += count * ahead
            slope += count * ahead * (1 - ahead) * _trust(rival.deviation)
        variance = 1 / (own.deviation**-2 + weight * Q**2 * max(0, slope) / rivals)
        rated.append(
            Strength(own.rating + variance * weight * Q * (beaten - expected / rivals), variance**0.5)
        )
    return rated


def _lumps(field: Sequence[tuple[Strength, int]]) -> list[tuple[Strength, int]]:
    """Each group of like players as its mean, with its size."""
    groups: dict[tuple[float, float], list[Strength]] = {}
    for each, _ in field:
        groups.setdefault((each.rating // RATING_STEP, each.deviation // DEVIATION_STEP), []).append(each)
    return [
        (Strength(*(math.fsum(values) / len(group) for values in zip(*group, strict=True))), len(group))
        for group in groups.values()
    ]
