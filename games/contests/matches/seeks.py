"""Asking for a match, and thinking better of it."""

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from games.access import visibility
from games.access.visibility import Sight, Viewer
from games.contests import heats
from games.contests.matches import pairing, stand_ins
from games.models import Attempt, Match, Side, locked
from games.play.submit import current_snapshot
from games.rules.base import Rules
from games.rules.registry import rules_for
from players.models import Player
from players.prepared import prepared
from players.problems import Problem, not_found


def match_id_of(side_id: str) -> str:
    """A match has the id of one seek, and the other's leads to it too."""
    return Side.objects.filter(id=side_id).values_list("match", flat=True).first() or side_id


def seek(player: Player, rules: Rules, *, key: str, countdown: bool) -> tuple[Side, bool]:
    """The player's side, and whether it is new. Another tab gets the seek or the countdown that is on."""
    with pairing.turn():
        if known := _repeated(player, key) or _under_way(player.id, rules.name):
            return known[0], False
        side = _open(player, rules, key=key, wants_countdown=countdown)
        pairing.pair_in_turn()
    return side, True


def challenge(player: Player, attempt_id: str, *, key: str, countdown: bool) -> tuple[Side, bool]:
    snapshot = current_snapshot(attempt_id)
    if snapshot is None:
        raise not_found()
    if not snapshot.game.is_over or Sight.SEED not in visibility.sight(Viewer(), snapshot):
        raise Problem(403, "not_revealed", _("A game can be raced once it is over and its deal has closed."))
    if snapshot.row.offline:
        raise Problem(403, "no_recording", _("A game that was played offline cannot be raced."))
    recorded = get_object_or_404(
        Attempt.objects.select_related("deal"), id=attempt_id, player__is_active=True
    )
    with pairing.turn():
        if known := _repeated(player, key):
            return known[0], False
        side = _open(player, recorded.deal.rules, key=key, wants_countdown=countdown)
        heats.change(side.match, is_challenge=True)
        stand_ins.seat_recording(side.match, recorded)
    return side, True


def rematch(match_id: str, player: Player, *, countdown: bool) -> Side:
    """A person is asked, and the second to ask starts it. A stand-in is there at once."""
    with pairing.turn(), locked(Match, id=match_id_of(match_id)) as match:
        if not match.sides.filter(player=player).exists():
            raise Problem(403, "forbidden", _("Only those who played can call a rematch."))
        if not (match.started and match.finished_at):
            raise Problem(409, "not_finished", _("This match is not over yet."))
        following = Match.objects.filter(rematch_of=match).first()
        if following and not following.started and (following.finished_at or not following.sides.exists()):
            heats.change(following, rematch_of=None)
            following = None
        heats.announce(match)
        if following is None:
            # A challenge may have had other options, and those have no deals in stock.
            side = _open(player, rules_for(match.game), wants_countdown=countdown, rematch_of=match)
            if match.opponent != Match.Opponent.PERSON:
                stand_ins.seat_like(side, match)
            return side
        if own := following.sides.filter(player=player).first():
            return own
        side = _open(player, match.rules, wants_countdown=countdown)
        pairing.join(following.sides.get(), side)
        return side


def cancel(match_id: str, player: Player) -> None:
    with pairing.turn(), locked(Match, id=match_id_of(match_id)) as match:
        if not match.sides.filter(player=player).exists():
            raise Problem(403, "forbidden", _("This is someone else's match."))
        if match.starts_at:
            raise Problem(409, "match_started", _("This match has already started."))
        if not match.finished_at:
            heats.change(match, finished_at=timezone.now())


@prepared
def _under_way(player_id: str, game: str) -> QuerySet[Side]:
    unstarted = Side.objects.filter(player=player_id, match__finished_at=None, match__started=False)
    return unstarted.filter(Q(match__game=game, match__rematch_of=None) | ~Q(match__opponent=""))


def _repeated(player: Player, key: str) -> list[Side]:
    return list(player.sides.filter(key=key)) if key else []


def _open(player: Player, rules: Rules, rematch_of: Match | None = None, **side: object) -> Side:
    match = Match.objects.create(
        game=rules.name, options=rules.options, created_at=timezone.now(), rematch_of=rematch_of
    )
    return match.sides.create(id=match.id, player=player, **side)
