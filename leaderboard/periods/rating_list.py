"""A game's players in the order of their latest ratings."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import OuterRef, Subquery

from games.contests.strength import PROVISIONAL_ABOVE
from games.deals.ranking import with_ranks
from leaderboard.models import POINTS_A_UNIT, Rating
from players.models import Player


class Rated(NamedTuple):
    rank: int
    rating: int
    provisional: bool


def _ranked(rows: Iterable[tuple[bool, int, str]]) -> dict[str, Rated]:
    """One lucky day must not top the list, so ratings that have not settled come after those that have."""
    ordered = sorted(rows, key=lambda row: (row[0], -row[1], row[2]))
    return {
        player_id: Rated(rank, rating, provisional)
        for rank, (provisional, rating, player_id) in with_ranks(ordered, lambda row: row[:2])
    }


def everyone(game: str) -> dict[str, Rated]:
    """By player, best first. It looks once in an index for each player, however many days have been rated."""
    latest = Rating.objects.filter(player=OuterRef("id"), game=game).order_by("-date").values("id")[:1]
    people = Player.objects.filter(is_active=True, is_bot=False)
    ratings = Rating.objects.filter(id__in=people.values(latest=Subquery(latest)))
    return _ranked(
        (sigma * POINTS_A_UNIT > PROVISIONAL_ABOVE, round(mu * POINTS_A_UNIT), player_id)
        for player_id, mu, sigma in ratings.values_list("player", "mu", "sigma")
    )


def among(rated: dict[str, Rated], player_ids: Collection[str]) -> dict[str, Rated]:
    return _ranked((rated[id_].provisional, rated[id_].rating, id_) for id_ in player_ids if id_ in rated)
