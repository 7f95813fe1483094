"""A player's history."""

from datetime import date, timedelta
from itertools import pairwise
from typing import Any, NamedTuple

from django.db.models import Count, Exists, OuterRef, Q

from games.access import visibility
from games.deals import dailies
from games.deals.kinds import Kind
from games.models import Attempt, Entry
from games.rules.notation import ASIDES
from games.rules.registry import GAMES
from leaderboard.models import Board
from players.models import Player

DAY = timedelta(days=1)
GAMES_A_PAGE = 20
RATINGS_SHOWN = 365


class Streak(NamedTuple):
    current: int
    best: int


def days_played(player: Player) -> dict[date, bool]:
    """The dailies' days with a ranked play, in order, and whether a game was won."""
    moved = Exists(Entry.objects.filter(attempt=OuterRef("id")).exclude(text__in=ASIDES))
    attempts = player.attempts.filter(moved, ranked=True, deal__kind=Kind.DAILY).order_by("deal__date")
    days: dict[date, bool] = {}
    for day, status in attempts.values_list("deal__date", "status"):
        if day:
            days[day] = days.get(day, False) or status == "won"
    return days


def streak(days: list[date]) -> Streak:
    """A streak stands until a whole day has passed without a move."""
    if not days:
        return Streak(0, 0)
    run = best = 1
    for before, day in pairwise(days):
        run = run + 1 if day - before == DAY else 1
        best = max(best, run)
    return Streak(run if days[-1] >= dailies.today() - DAY else 0, best)


def record_in(player: Player, game: str) -> dict[str, Any]:
    results = player.results.filter(deal__game=game).exclude(board=Board.STRUCK)
    best = (
        results.select_related("attempt__deal", "attempt__player").order_by("score", "milliseconds").first()
    )
    ratings = player.ratings.filter(game=game).order_by("-date")[:RATINGS_SHOWN]
    return {
        "game": game,
        **results.aggregate(played=Count("*"), wins=Count("pk", filter=Q(attempt__status="won"))),
        "best": best and visibility.progress(best.attempt),
        "ratings": [{"date": each.date, "rating": each.shown} for each in reversed(ratings)],
    }


def profile(player: Player, start: int = 0) -> dict[str, Any]:
    days = days_played(player)
    current, best = streak(list(days))
    ended = Attempt.objects.filter(player=player, ended=True).select_related("deal", "player")
    games = list(ended.order_by("-started_at", "id")[start : start + GAMES_A_PAGE + 1])
    return player.public() | {
        "streak": current,
        "best_streak": best,
        "days": [{"date": day, "won": won} for day, won in days.items()],
        "records": [record_in(player, game) for game in GAMES],
        "games": [visibility.progress(attempt) for attempt in games[:GAMES_A_PAGE]],
        "next_start": start + GAMES_A_PAGE if games[GAMES_A_PAGE:] else None,
    }
