"""What becomes of the results of a guest who joins an account, and of a player who is deleted."""

from django.db.models import Model

from leaderboard.models import DayPoints, Rating, Result, Scope, SeasonPlace, Total, WeekWin
from leaderboard.periods import changes
from players.models import Player
from players.slices import delete_some

RESULTS = 100


def merge_results(account: Player, moved: list[str], unranked: list[str], **_signal: object) -> None:
    touched = Result.objects.filter(attempt__in=[*moved, *unranked])
    if deal_ids := list(touched.values_list("deal", flat=True)):
        Result.objects.filter(attempt__in=unranked).delete()
        Result.objects.filter(attempt__in=moved).update(player=account)
        changes.note(deal_ids)
        changes.revise_leagues_of(account.id)


def unlist_some(player: Player, heir: Player | None, **_signal: object) -> bool:
    """Others' points follow, as each daily now has a smaller field. Their ratings stand, as in chess."""
    if heir is None and (deals := dict(player.results.order_by("-deal").values_list("pk", "deal")[:RESULTS])):
        Result.objects.filter(pk__in=deals).delete()
        changes.note(deals.values(), Scope.POINTS)
        return True
    kept: list[type[Model]] = [Total, DayPoints, Rating, *(() if heir else (WeekWin, SeasonPlace))]
    return any(delete_some(model._default_manager.filter(player=player)) for model in kept)
