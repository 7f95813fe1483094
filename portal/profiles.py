"""A player's history."""

from collections.abc import Hashable, Mapping
from datetime import date, timedelta
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from django.db.models import Count, F, Min, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from games.access import visibility
from games.deals import dailies
from games.deals.kinds import Kind
from games.models import Attempt
from games.rules.registry import GAMES
from leaderboard.models import Board, Rating, Result
from players.models import Player
from players.prepared import prepared
from portal import fingerprints
from portal.counting import has_a_move, is_not_struck

DAY = timedelta(days=1)
GAMES_A_PAGE = 20
RATINGS_SHOWN = 365


class Streak(NamedTuple):
    current: int
    best: int


def _dailies_played(player_id: str) -> QuerySet[Attempt]:
    ranked = Attempt.objects.filter(player_id=player_id, ranked=True, deal__kind=Kind.DAILY)
    return ranked.filter(has_a_move()).order_by("deal__date")


@prepared
def _days(player_id: str) -> QuerySet[Attempt, Any]:
    """Without counting wins, which would double the cost."""
    return _dailies_played(player_id).values_list("deal__date", flat=True).distinct()


@prepared
def _wins_by_day(player_id: str) -> QuerySet[Attempt, tuple[Any, int]]:
    wins = Count("pk", filter=Q(is_not_struck(), status="won"))
    return (
        _dailies_played(player_id).values("deal__date").annotate(wins=wins).values_list("deal__date", "wins")
    )


@lru_cache(maxsize=512)
def _days_at(player_id: str, fingerprint: Hashable) -> tuple[date, ...]:
    return tuple(_days(player_id))


@lru_cache(maxsize=256)
def _wins_at(player_id: str, fingerprint: Hashable) -> Mapping[date, bool]:
    return {day: wins > 0 for day, wins in _wins_by_day(player_id)}


def days_played(player: Player) -> list[date]:
    """The dailies' days with a ranked play, in order."""
    return list(_days_at(player.id, fingerprints.of_games(player.id)))


def days_with_wins(player: Player) -> Mapping[date, bool]:
    """The same days, and whether each has a win that has not been struck."""
    return _wins_at(player.id, fingerprints.of_results(player.id))


def streak(days: list[date]) -> Streak:
    """A streak stands until a whole day has passed without a move."""
    if not days:
        return Streak(0, 0)
    run = best = 1
    for before, day in pairwise(days):
        run = run + 1 if day - before == DAY else 1
        best = max(best, run)
    return Streak(run if days[-1] >= dailies.today() - DAY else 0, best)


def current_streak(player_id: str) -> int:
    """For a game that has just ended, when nothing that is kept can still be good."""
    return streak(_days(player_id)).current


def _listed(player_id: str) -> QuerySet[Result]:
    return Result.objects.filter(player_id=player_id).exclude(board=Board.STRUCK)


@prepared
def _totals(player_id: str) -> QuerySet[Result, tuple[str, int, int, int]]:
    by_game = _listed(player_id).values("deal__game")
    totals = by_game.annotate(
        played=Count("*"), wins=Count("pk", filter=Q(attempt__status="won")), best=Min("score")
    )
    return totals.values_list("deal__game", "played", "wins", "best")


@prepared
def _with_scores(player_id: str, scores: list[int]) -> QuerySet[Result]:
    results = _listed(player_id).filter(score__in=scores).order_by("milliseconds")
    return results.select_related("attempt__deal", "attempt__player")


@prepared
def _ratings(player_id: str) -> QuerySet[Rating, tuple[str, date, float, float]]:
    """The latest in each game, oldest first."""
    own, latest = Rating.objects.filter(player_id=player_id), Q()
    for game in GAMES:
        too_old = own.filter(game=game).order_by("-date").values("date")[RATINGS_SHOWN : RATINGS_SHOWN + 1]
        latest |= Q(game=game, date__gt=Coalesce(Subquery(too_old), date.min))
    return own.filter(latest).order_by("game", "date").values_list("game", "date", "mu", "sigma")


def records(player: Player) -> list[dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {
        game: {"game": game, "played": 0, "wins": 0, "best": None, "ratings": []} for game in GAMES
    }
    best_scores = {}
    for game, played, wins, score in _totals(player.id):
        found[game] |= {"played": played, "wins": wins}
        best_scores[game] = score
    for result in _with_scores(player.id, list(best_scores.values())):
        game = result.attempt.deal.game
        if result.score == best_scores.get(game) and not found[game]["best"]:
            found[game]["best"] = visibility.progress(result.attempt)
    for game, day, mu, sigma in _ratings(player.id):
        found[game]["ratings"].append({"date": day, **Rating.public(mu, sigma)})
    return list(found.values())


def profile(player: Player, start: int = 0) -> dict[str, Any]:
    days = days_with_wins(player)
    current, best = streak(list(days))
    ended = Attempt.objects.filter(player=player, ended=True).select_related("deal", "player")
    latest = ended.annotate(board=F("result__board")).order_by("-started_at", "id")
    games = list(latest[start : start + GAMES_A_PAGE + 1])
    return player.public() | {
        "streak": current,
        "best_streak": best,
        "days": [{"date": day, "won": won} for day, won in days.items()],
        "records": records(player),
        "games": [visibility.progress(attempt) for attempt in games[:GAMES_A_PAGE]],
        "struck": {attempt.id for attempt in games if attempt.board == Board.STRUCK},
        "next_start": start + GAMES_A_PAGE if games[GAMES_A_PAGE:] else None,
    }
