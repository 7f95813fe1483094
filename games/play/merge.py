"""A guest's games join an account, and a deleted player's games go. Both happen a slice at a time."""

from django.db.models import Q, QuerySet
from django.dispatch import Signal, receiver
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.contests.heats import close_finished
from games.models import Attempt
from players.models import Player
from players.signals import weighing_merge

ATTEMPTS, ENTRIES = 40, 1200

# With `account`, `moved`: the ids of attempts that are now its own, and `unranked`: those that lost a place.
attempts_merged = Signal()


@receiver(weighing_merge)
def foresee(guest: Player, account: Player, **_signal: object) -> list[str]:
    """What `_move_attempts` would take the rank from."""
    own, theirs = guest.attempts.filter(ranked=True), account.attempts.filter(ranked=True)
    shared = own.filter(deal__in=theirs.values("deal")).values("deal")
    both = Attempt.objects.filter(player__in=[guest, account], deal__in=shared, ranked=True)
    # The later attempt at each deal overwrites the earlier.
    losers = list(dict(_by_precedence(both, guest).values_list("deal", "player")).values())
    if not losers:
        return []
    sentences = [_("Only the attempt that began first at a deal is ranked.")]
    if count := losers.count(guest.id):
        text = ngettext(
            "%(count)s game that you played here as a guest becomes practice, even if you won it, since you "
            "began that deal earlier as %(name)s.",
            "%(count)s games that you played here as a guest become practice, even if you won them, since "
            "you began those deals earlier as %(name)s.",
            count,
        )
        sentences.append(text % {"count": count, "name": account.name})
    if count := losers.count(account.id):
        text = ngettext(
            "%(count)s game that you played as %(name)s becomes practice, since you began that deal here "
            "earlier.",
            "%(count)s games that you played as %(name)s become practice, since you began those deals here "
            "earlier.",
            count,
        )
        sentences.append(text % {"count": count, "name": account.name})
    return sentences


def _by_precedence(attempts: QuerySet[Attempt], guest: Player) -> QuerySet[Attempt]:
    """In a heat both began at once. Then one that was played goes first, and then the account's."""
    return attempts.alias(is_idle=Q(moves=0), is_guests=Q(player=guest)).order_by(
        "started_at", "is_idle", "is_guests"
    )


def hand_over_some(player: Player, heir: Player, **_signal: object) -> bool:
    return _move_attempts(player, heir)


def hand_over_the_rest(guest: Player, account: Player, **_signal: object) -> None:
    """The guest may have begun a game since the last slice."""
    while hand_over_some(guest, account):
        pass


def _move_attempts(guest: Player, account: Player) -> bool:
    """Where both have a ranked attempt at a deal, the one that started first stays ranked."""
    deals = dict(guest.attempts.order_by("-started_at").values_list("id", "deal")[:ATTEMPTS])
    if not deals:
        return False
    ranked = Attempt.objects.filter(player__in=[guest, account], deal__in=set(deals.values()), ranked=True)
    first_by_deal: dict[int, str] = {}
    rows = _by_precedence(ranked.select_for_update(), guest).values_list("id", "deal_id")
    unranked = [id_ for id_, deal_id in rows if first_by_deal.setdefault(deal_id, id_) != id_]
    demoted = list(Attempt.objects.filter(id__in=unranked).select_related("deal"))
    Attempt.objects.filter(id__in=unranked).update(ranked=False)
    close_finished(demoted)
    Attempt.objects.filter(id__in=deals).update(player=account)
    attempts_merged.send(Attempt, account=account, moved=list(deals), unranked=unranked)
    return True


def clear_some(player: Player, **_signal: object) -> bool:
    """The latest games go first. Their logs are the bulk, so a slice is measured in entries."""
    ids, entries = list[str](), 0
    for attempt_id, length in player.attempts.order_by("-started_at").values_list("id", "seq")[:ATTEMPTS]:
        entries += length
        if ids and entries > ENTRIES:
            break
        ids.append(attempt_id)
    Attempt.objects.filter(id__in=ids).delete()
    return bool(ids)
