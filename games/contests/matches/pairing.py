"""Who gets whom. Any process may pair, one at a time."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager
from datetime import timedelta
from itertools import pairwise

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.contests import heats
from games.contests.matches import ratings, stand_ins, starting
from games.deals import dailies
from games.live import topics
from games.models import Match, Side
from games.worker.locks import in_turn
from games.worker.runner import for_each
from players.prepared import prepared

# Two who are far apart in strength wait this long for someone nearer.
CHOOSY_FOR = timedelta(seconds=1)
STAND_IN_AFTER = timedelta(seconds=5)
REMATCH_WAITS = timedelta(minutes=2)
RATED_MEETINGS_A_DAY = 5
AT_ONCE = 10  # In one transaction, which moves wait for.

SEEKS = Match.objects.filter(finished_at=None, started=False, opponent="")


def turn() -> AbstractContextManager[None]:
    """Whoever makes, answers or ends a seek takes it first.

    A match ends its players' other seeks, so two who locked only their own rows could wait for each other.
    """
    return in_turn("pairing")


def tend() -> bool:
    """Does some of what is due for all seeks. True if there may be more."""
    if pair():
        return True
    now = timezone.now()
    unanswered = Q(rematch_of=None, created_at__lte=now - STAND_IN_AFTER)
    overdue = SEEKS.filter(unanswered | Q(created_at__lte=now - REMATCH_WAITS)).order_by("created_at")
    ids = list(overdue.values_list("id", flat=True)[:AT_ONCE])
    for_each(ids, _stop_waiting)
    return bool(ids)


def _stop_waiting(match_id: str) -> None:
    with turn():
        if match := SEEKS.filter(id=match_id).first():
            side = match.sides.filter(player__is_active=True).first()
            if side and not match.rematch_of_id:
                stand_ins.seat_any(side)
            else:
                heats.change(match, finished_at=timezone.now())


def pair() -> bool:
    """True if anyone was paired."""
    if not any(_couples()):  # Looking takes no lock.
        return False
    with turn():
        return pair_in_turn()


def pair_in_turn() -> bool:
    """The same, for a caller who has the turn."""
    couples = list(_couples())[:AT_ONCE]
    for earlier, later in couples:
        join(earlier, later)
    return bool(couples)


def join(earlier: Side, later: Side) -> None:
    match, given_up = earlier.match, later.match
    later.match = match
    later.save(update_fields=["match"])
    topics.announce(topics.contest(given_up.id))
    given_up.delete()
    heats.change(match, opponent=Match.Opponent.PERSON, rated=_is_rated(earlier, later))
    starting.commit_to(match)


@prepared
def _seeking() -> QuerySet[Side]:
    seeking = Side.objects.filter(match__in=SEEKS.filter(rematch_of=None), player__is_active=True)
    return seeking.select_related("match", "player").order_by("match__created_at")


def _couples() -> Iterator[tuple[Side, Side]]:
    """The nearest in rating first, and nobody twice. Bots meet only bots."""
    sides = _seeking()
    if len(sides) < 2:
        return
    strengths = ratings.strengths((side.player_id, side.match.game) for side in sides)
    strength = {side: strengths[side.player_id, side.match.game] for side in sides}
    queues = defaultdict(list)
    for side in sorted(sides, key=lambda side: strength[side].rating):
        queues[side.match.game, side.player.is_bot].append(side)
    neighbours = [couple for queue in queues.values() for couple in pairwise(queue)]
    gaps = {(low, high): strength[high].rating - strength[low].rating for low, high in neighbours}
    taken: set[str] = set()
    for couple in sorted(neighbours, key=gaps.__getitem__):
        earlier, later = sorted(couple, key=lambda side: side.match.created_at)
        is_near = gaps[couple] <= sum(strength[side].deviation for side in couple)
        has_waited = earlier.match.created_at + CHOOSY_FOR <= timezone.now()
        players = {earlier.player_id, later.player_id}
        if (is_near or has_waited) and len(players - taken) == 2:
            taken |= players
            yield earlier, later


def _is_rated(one: Side, other: Side) -> bool:
    midnight = dailies.end_of(dailies.today() - timedelta(days=1))
    today = Match.objects.filter(sides__player=one.player_id, started=True, starts_at__gte=midnight)
    meetings = today.filter(sides__player=other.player_id).count()
    return meetings < RATED_MEETINGS_A_DAY and not (one.player.is_bot or other.player.is_bot)
