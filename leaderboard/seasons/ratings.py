"""Ratings by openskill's Plackett-Luce model, a closed daily at a time."""

import math

from django.db.models import OuterRef, Subquery
from openskill.models import PlackettLuce

from games.deals import dailies
from games.models import Attempt, Deal
from leaderboard.daily.standings import ORDER, Table
from leaderboard.models import RatedDaily, Rating
from leaderboard.seasons.points import ranks_of
from players.models import Player
from players.slices import delete_all

MODEL = PlackettLuce()
HEAT = 16
HEATS_AT_ONCE = 10


def next_to_rate() -> Deal | None:
    """The earliest closed daily without ratings, once all its games have their verdicts."""
    daily = dailies.closed().filter(rated=None).order_by("date").first()
    attempts = Attempt.objects.filter(deal=daily, ranked=True)
    if (
        daily is None
        or attempts.filter(ended=False).exists()
        or attempts.filter(ended=True, verified=None).exists()
    ):
        return None
    return daily


def rate(daily: Deal) -> None:
    """The model's cost grows with the square of a match, so a large field is rated in heats.

    A heat takes every nth player down the table, and so is a sample of the whole field.
    """
    assert daily.date
    ordered = Table(daily).results().order_by(*ORDER).values_list("player", "score", "milliseconds")
    field = list(ranks_of(ordered.iterator()))
    delete_all(Rating.objects.filter(game=daily.game, date=daily.date))
    count = math.ceil(len(field) / HEAT) if len(field) > 1 else 0
    for first in range(0, count, HEATS_AT_ONCE):
        heats = [dict(field[heat::count]) for heat in range(first, min(count, first + HEATS_AT_ONCE))]
        before, ratings = _latest_before(daily, [player_id for heat in heats for player_id in heat]), []
        for heat in heats:
            teams = [[MODEL.rating(*before.get(player_id, ()))] for player_id in heat]
            for player_id, [after] in zip(
                heat, MODEL.rate(teams, ranks=[*map(float, heat.values())]), strict=True
            ):
                ratings.append(
                    Rating(
                        player_id=player_id, game=daily.game, date=daily.date, mu=after.mu, sigma=after.sigma
                    )
                )
        Rating.objects.bulk_create(ratings)
    RatedDaily.objects.create(deal=daily)


def _latest_before(daily: Deal, player_ids: list[str]) -> dict[str, tuple[float, float]]:
    earlier = Rating.objects.filter(player=OuterRef("id"), game=daily.game, date__lt=daily.date).order_by(
        "-date"
    )
    latest = Player.objects.filter(id__in=player_ids).values(latest=Subquery(earlier.values("id")[:1]))
    return {rating.player_id: (rating.mu, rating.sigma) for rating in Rating.objects.filter(id__in=latest)}


def forget_from(daily: Deal) -> None:
    """Each day's ratings build on the day before, so a change has all later ones made again."""
    RatedDaily.objects.filter(deal__game=daily.game, deal__date__gte=daily.date).delete()
