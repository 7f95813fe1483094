"""What a player may play next: a game that they left, or a new deal like their last."""

from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from games.models import Attempt, Deal
from games.play.snapshots import Snapshot
from games.robots.levels import Grade
from games.rules.base import Rules
from games.rules.registry import GAMES, rules_for
from players.models import Player
from players.prepared import prepared

LOOKED_BACK = 200


class Lately(NamedTuple):
    latest_id: str  # Of the attempt that was begun last.
    latest_game: str
    next_deal: dict[str, object]


def unfinished(player_ids: list[str]) -> QuerySet[Attempt]:
    """Ranked games first, since their clocks run, and then the latest.

    A practice game is left out once its deal has been begun again, or any other if no card was moved in it.
    """
    newer = Attempt.objects.filter(player=OuterRef("player"), started_at__gt=OuterRef("started_at"))
    is_untouched = Q(moves__lte=F("head_start")) | Q(milliseconds=0)
    is_replaced = Exists(newer.filter(deal=OuterRef("deal"))) | (is_untouched & Exists(newer))
    # No open game has a verdict, and saying so lets an index find them.
    attempts = Attempt.objects.filter(player__in=player_ids, verified=None, ended=False)
    return attempts.filter(Q(ranked=True) | ~is_replaced).order_by("-ranked", "-changed_at")


@prepared
def _last_games(player_ids: list[str]) -> QuerySet[Attempt, Any]:
    def newest(player: str, column: str = "id", **only: bool) -> Subquery:
        own = Attempt.objects.filter(player=OuterRef(player), **only)
        return Subquery(own.order_by("-started_at").values(column)[:1])

    last = Coalesce(newest("id", ranked=False), newest("id"))
    attempts = Attempt.objects.filter(id__in=Player.objects.filter(id__in=player_ids).values(last=last))
    return attempts.values_list(
        *("player", newest("player"), newest("player", "deal__game")),
        *("deal__game", "deal__options", "deal__grade", "ranked"),
    )


def lately(player_ids: list[str]) -> dict[str, Lately]:
    """For those who have played. The next deal is like their last practice, or else their last game."""
    rows = _last_games(player_ids) if player_ids else ()
    return {
        player_id: Lately(latest_id, latest_game, _deal_like(rules_for(game, options), grade, ranked=ranked))
        for player_id, latest_id, latest_game, game, options, grade, ranked in rows
    }


def last_deals(player_id: str) -> dict[str, Deal]:
    """The last practice deal of each game that the player has practised of late."""
    recent = Attempt.objects.filter(player_id=player_id, ranked=False).order_by("-started_at")
    attempts = list(recent.select_related("deal").defer("deal__line")[:LOOKED_BACK])
    return {attempt.deal.game: attempt.deal for attempt in reversed(attempts)}


def deal_after(snapshot: Snapshot) -> dict[str, object]:
    row = snapshot.row
    return _deal_like(snapshot.game.rules, row.grade, ranked=row.ranked, winnable=row.par is not None)


def _deal_like(
    rules: Rules, grade: str | None, *, ranked: bool = False, winnable: bool = True
) -> dict[str, object]:
    """A body for `POST /attempts`. A ranked deal's grade is dropped: the player did not choose it."""
    wanted: dict[str, object] = {"game": rules.name, "options": rules.next_options}
    if grade and not ranked and rules.has_default_options:
        return wanted | {"grade": grade}
    return wanted | {"winnable": winnable and rules.needs_seed}


def first_deal() -> dict[str, object]:
    """For someone who has played nothing."""
    game = max(GAMES, key=lambda name: GAMES[name].is_best_known)
    return _deal_like(rules_for(game), Grade.EASY)
