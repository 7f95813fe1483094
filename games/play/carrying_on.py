"""What a player may play next: a game that they left, or a new deal like their last."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from games.models import Attempt, Deal
from games.robots.levels import Grade
from games.rules.base import Rules
from games.rules.registry import GAMES, rules_for
from players.models import Player
from players.prepared import prepared

LOOKED_BACK = 200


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
def last_games(player_ids: list[str]) -> QuerySet[Attempt, tuple[str, str, dict[str, object], str | None]]:
    """Each player's id, with the game, options and grade of their last practice, or else their last game."""
    own = Attempt.objects.filter(player=OuterRef("id")).order_by("-started_at").values("id")
    last = Coalesce(Subquery(own.filter(ranked=False)[:1]), Subquery(own[:1]))
    attempts = Attempt.objects.filter(id__in=Player.objects.filter(id__in=player_ids).values(last=last))
    return attempts.values_list("player", "deal__game", "deal__options", "deal__grade")


def last_deals(player_id: str) -> dict[str, Deal]:
    """The last practice deal of each game that the player has practised of late."""
    recent = Attempt.objects.filter(player_id=player_id, ranked=False).order_by("-started_at")
    attempts = list(recent.select_related("deal").defer("deal__line")[:LOOKED_BACK])
    return {attempt.deal.game: attempt.deal for attempt in reversed(attempts)}


def deal_like(rules: Rules, grade: str | None, *, winnable: bool) -> dict[str, object]:
    """What to send to `POST /attempts` for another deal of the same kind."""
    wanted: dict[str, object] = {"game": rules.name, "options": rules.next_options}
    if grade and rules.has_default_options:
        return wanted | {"grade": grade}
    return wanted | {"winnable": winnable and rules.needs_seed}


def first_deal() -> dict[str, object]:
    """For someone who has played nothing."""
    game = max(GAMES, key=lambda name: GAMES[name].is_best_known)
    return deal_like(rules_for(game), Grade.EASY, winnable=True)
