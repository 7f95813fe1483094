"""A few figures that change whenever a player's history does, and cost little to read.

What is worked out from a history is kept under its fingerprint. That is read from the rows themselves, before
the history, so no writer has to renew a stamp for each player whom it touches, as rating a daily would.
"""

from collections.abc import Hashable
from typing import Any

from django.db.models import Count, Max, QuerySet, Sum

from games.models import Attempt
from leaderboard.models import Board, Rating, Result
from players.prepared import prepared


def _figures(rows: QuerySet[Any], *figures: Any) -> QuerySet[Any, tuple[Any, ...]]:
    named = {f"figure_{n}": figure for n, figure in enumerate([Count("*"), *figures])}
    totals: QuerySet[Any, Any] = rows.values("player_id").annotate(**named)
    return totals.values_list(*named)


@prepared
def _attempts(player_id: str) -> QuerySet[Attempt, tuple[Any, ...]]:
    return _figures(Attempt.objects.filter(player_id=player_id))


@prepared
def _unsettled(player_id: str) -> QuerySet[Attempt, tuple[Any, ...]]:
    """Once it has its verdict, an attempt changes only in a merge, which adds to the count of attempts."""
    return _figures(Attempt.objects.filter(player_id=player_id, verified=None), Sum("seq"), Max("started_at"))


@prepared
def _results(player_id: str) -> QuerySet[Result, tuple[Any, ...]]:
    return _figures(Result.objects.filter(player_id=player_id).exclude(board=Board.STRUCK), Sum("deal_id"))


@prepared
def _ratings(player_id: str) -> QuerySet[Rating, tuple[Any, ...]]:
    """A rating is never changed, but replaced by one with a higher id."""
    return _figures(Rating.objects.filter(player_id=player_id), Sum("id"))


def of_games(player_id: str) -> Hashable:
    return tuple(_attempts(player_id)), tuple(_unsettled(player_id))


def of_results(player_id: str) -> Hashable:
    """Games, and which of their results stand."""
    return of_games(player_id), tuple(_results(player_id))


def of_history(player_id: str) -> Hashable:
    """Games, results and ratings."""
    return of_results(player_id), tuple(_ratings(player_id))
