"""A player is deleted, or a guest joins an account. Either may own years of games, so it goes in slices.

A `Departure` stands from the first slice to the last, and the worker finishes one that was cut short.
"""

from allauth.account.models import EmailAddress
from django.db import transaction
from django.dispatch import Signal

from players import signals
from players.models import Departure, Player
from players.slices import one_slice

SLICES_IN_A_REQUEST = 10


def joins(guest: Player, account: Player) -> bool:
    return guest.is_guest and guest.is_bot == account.is_bot and guest != account


def cost_of_absorbing(guest: Player | None, account: Player) -> str:
    """In words for the player. Empty if nothing would be lost."""
    if not (guest and joins(guest, account)):
        return ""
    answers = signals.weighing_merge.send(Player, guest=guest, account=account)
    return " ".join(sentence for _, sentences in answers for sentence in sentences or ())


def absorb(guest: Player | None, account: Player) -> None:
    """Everything that a guest has played goes to the player that they continue as, who may be a guest too."""
    if guest and joins(guest, account):
        # Games that are still on their way to this guest would be left without an heir.
        for earlier in Departure.objects.filter(heir=guest).select_related("player"):
            finish(earlier.player)
        Departure.objects.get_or_create(player=guest, defaults={"heir": account})
        finish(guest)


def delete(player: Player) -> None:
    """Afterwards the player is in no table. If they have many games, the worker clears the rest of those."""
    close(player)
    while _slice(player, signals.unlisting):
        pass
    if all(_slice(player, signals.clearing) for _ in range(SLICES_IN_A_REQUEST)):
        with transaction.atomic():
            signals.leaving.send(Player, player=player)
    else:
        finish(player)


@transaction.atomic
def close(player: Player) -> None:
    """From here on the player is signed out everywhere, and their name and address are free."""
    Departure.objects.update_or_create(player=player, defaults={"heir": None})
    signals.leaving.send(Player, player=player)
    player.name = f"\u200b{player.id}"  # No typed name holds that mark, so this one is never taken.
    player.is_active, player.watchable, player.email, player.recovery_digest = False, False, "", ""
    player.set_unusable_password()
    Player.objects.filter(id=player.id).update(name_key=player.name)
    player.save(update_fields=["name", "is_active", "watchable", "email", "recovery_digest", "password"])
    player.tokens.all().delete()
    EmailAddress.objects.filter(user=player).delete()


def finish(player: Player) -> None:
    """Two may do this at once: each slice takes what is left."""
    for step in (signals.handing_over, signals.unlisting, signals.clearing):
        while _slice(player, step):
            pass
    with transaction.atomic():
        if departure := _locked(player):
            if departure.heir:
                signals.merging.send(Player, guest=player, account=departure.heir)
            signals.leaving.send(Player, player=player)
            Player.objects.filter(id=player.id).delete()


def finish_one() -> bool:
    """True if there was one. It is picked by chance, so that one which always fails holds up no other."""
    departure = Departure.objects.select_related("player").order_by("?").first()
    if departure:
        finish(departure.player)
    return departure is not None


def _locked(player: Player) -> Departure | None:
    return Departure.objects.select_for_update().filter(player=player).first()


def _slice(player: Player, step: Signal) -> bool:
    with one_slice():
        departure = _locked(player)
        if departure is None or step is (signals.clearing if departure.heir else signals.handing_over):
            return False
        return any(did_some for _, did_some in step.send(Player, player=player, heir=departure.heir))
