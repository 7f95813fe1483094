"""Rates a closed daily at a time, by `model`."""

from collections.abc import Iterator

from django.db.models import OuterRef, Subquery

from games.contests.strength import Strength, after_deal
from games.deals import dailies
from games.models import Attempt, Deal
from leaderboard.daily.standings import ORDER, Table
from leaderboard.models import RatedDaily, Rating
from leaderboard.periods.points import ranks_of
from players.models import Player
from players.slices import ROWS, delete_all, one_slice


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
    assert daily.date
    ordered = Table(daily).results().order_by(*ORDER).values_list("player", "score", "milliseconds")
    ranks = dict(ranks_of(ordered.iterator()))
    delete_all(Rating.objects.filter(game=daily.game, date=daily.date))
    if len(ranks) > 1:
        ids = list(ranks)
        batches = [ids[start : start + ROWS] for start in range(0, len(ids), ROWS)]
        before = {
            player_id: strength for batch in batches for player_id, strength in _strengths(daily, batch)
        }
        field = [(before.get(player_id, Strength()), rank) for player_id, rank in ranks.items()]
        after = dict(zip(ids, after_deal(field), strict=True))
        for batch in batches:
            with one_slice():
                Rating.objects.bulk_create(
                    Rating.of(player_id, daily, after[player_id]) for player_id in batch
                )
    RatedDaily.objects.create(deal=daily)


def _strengths(daily: Deal, player_ids: list[str]) -> Iterator[tuple[str, Strength]]:
    """Of those who have been rated before, as they stand on the daily's day."""
    assert daily.date
    earlier = Rating.objects.filter(player=OuterRef("id"), game=daily.game, date__lt=daily.date)
    latest = Subquery(earlier.order_by("-date").values("id")[:1])
    for rating in Rating.objects.filter(
        id__in=Player.objects.filter(id__in=player_ids).values(latest=latest)
    ):
        yield rating.player_id, rating.strength.after_days((daily.date - rating.date).days)


def forget_from(daily: Deal) -> None:
    """Each day's ratings build on the day before, so a change has all later ones made again."""
    RatedDaily.objects.filter(deal__game=daily.game, deal__date__gte=daily.date).delete()
