"""Links to a guest lead on to the account that they have signed in to."""

from django.db.models import Q

from players.models import Player
from portal.models import FormerId


def keep_id(guest: Player, account: Player, **_signal: object) -> None:
    FormerId.objects.update_or_create(id=guest.id, defaults={"player": account})


def active_player(player_id: str) -> Player | None:
    """The player who has this id, or had it as a guest."""
    heirs = FormerId.objects.filter(id=player_id).values("player")
    return Player.objects.filter(Q(id=player_id) | Q(id__in=heirs), is_active=True).first()
