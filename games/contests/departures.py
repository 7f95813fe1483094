"""A player's places in races, matches and tournaments go to their heir, or go, a slice at a time."""

from django.db import transaction

from games.contests import heats
from games.contests.tournaments import hosting
from games.live import topics
from games.models import Entrant, Race, Seat, Side, Tournament
from players.models import Player
from players.slices import ROWS, delete_some


def hand_over_some(player: Player, heir: Player, **_signal: object) -> bool:
    """Some of each, the latest first. So a contest that is on moves in the same slice as its game."""
    moved = [move(player, heir) for move in (_move_seats, _move_sides, _move_entrant)]
    return any(moved)


def hand_over_the_rest(guest: Player, account: Player, **_signal: object) -> None:
    while hand_over_some(guest, account):
        pass
    Race.objects.filter(host=guest).update(host=account)
    guest.tournaments.update(host=account)
    guest.match_ratings.exclude(game__in=list(account.match_ratings.values_list("game", flat=True))).update(
        player=account
    )


@transaction.atomic
def leave_all(player: Player, **_signal: object) -> None:
    """Nobody is left waiting for them, as a racer or as a host."""
    heats.withdraw(player)
    for tournament in Tournament.objects.select_for_update().filter(host=player, finished_at=None):
        hosting.cut_short(tournament)


def clear_some(player: Player, **_signal: object) -> bool:
    return any(map(delete_some, (player.seats.all(), player.sides.all(), player.entrants.all())))


def _move_seats(guest: Player, account: Player) -> bool:
    seats = dict(guest.seats.order_by("-id").values_list("id", "race")[:ROWS])
    Race.objects.filter(id__in=seats.values(), host=guest).update(host=account)
    Seat.objects.filter(id__in=seats).exclude(race__seats__player=account).update(player=account)
    guest.seats.filter(id__in=seats).delete()
    return bool(seats)


def _move_sides(guest: Player, account: Player) -> bool:
    sides = list(guest.sides.order_by("-match__created_at").values_list("id", flat=True)[:ROWS])
    Side.objects.filter(id__in=sides).exclude(match__sides__player=account).update(player=account)
    guest.sides.filter(id__in=sides).delete()
    return bool(sides)


def _move_entrant(guest: Player, account: Player) -> bool:
    """Where both played a round, the account's points stand."""
    entrant = guest.entrants.last()
    if entrant is None:
        return False
    if own := account.entrants.filter(tournament=entrant.tournament_id).first():
        entrant.placings.exclude(round__in=list(own.placings.values_list("round", flat=True))).update(
            entrant=own
        )
        if (own.state, entrant.state) == (Entrant.State.LEFT, Entrant.State.IN):
            account.entrants.filter(id=own.id).update(state=Entrant.State.IN)
        entrant.delete()
    else:
        guest.entrants.filter(id=entrant.id).update(player=account)
    topics.announce(topics.contest(entrant.tournament_id))
    return True
