"""Who is in a league, and who may do what to it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from games.deals import dailies
from games.deals.featured import FEATURED
from games.models import locked
from games.rules.registry import GAMES, read_game
from leaderboard.models import League, Membership, WeekWin
from leaderboard.periods import changes
from players.models import Player
from players.names import read_name
from players.problems import Problem, invalid

MOST_MEMBERS = 500


def for_member(league_id: str, player: Player | None) -> League:
    league = get_object_or_404(League.objects.select_related("owner"), id=league_id)
    if player is None or not league.memberships.filter(player=player).exists():
        raise Problem(403, "forbidden", _("A league is for its members only. Ask one of them for an invite."))
    return league


@contextmanager
def owned(league_id: str, player: Player) -> Iterator[League]:
    """The league, locked, if this is its owner."""
    with locked(League, id=league_id):
        league = for_member(league_id, player)
        if league.owner_id != player.id:
            raise Problem(403, "forbidden", _("Only the league's owner can do that."))
        yield league


def invited_to(invite: str) -> League:
    league = League.objects.filter(invite=invite).first() if invite.isascii() and invite.isalnum() else None
    if league is None:
        raise Problem(404, "stale_invite", _("That invite no longer works. Ask for a new one."))
    return league


def games_on_offer(league: League | None = None) -> list[str]:
    """A league may keep a game that the site has turned off."""
    return [game for game in GAMES if game in dailies.games() or (league and game in league.games)]


def read_games(typed: Sequence[str], league: League | None = None) -> list[str]:
    picked = {FEATURED if name.strip().lower() == FEATURED else read_game(name) for name in typed}
    if picked == {FEATURED}:
        return [FEATURED]
    if not picked or FEATURED in picked:
        raise invalid((), _("Pick at least one game, or else the featured game alone."))
    offered = games_on_offer(league)
    if not picked.issubset(offered):
        raise invalid((), _("This site has no daily in that game."))
    return [game for game in offered if game in picked]


@transaction.atomic
def create(owner: Player, name: str, games: Sequence[str] | None = None) -> League:
    counted = dailies.games() if games is None else read_games(games)
    league = League.objects.create(name=read_name(name), owner=owner, games=counted)
    league.memberships.create(player=owner, joined_on=dailies.today())
    return league


def join(player: Player, invite: str) -> League:
    with locked(League, invite=invited_to(invite.strip()).invite) as league:
        if league.memberships.exclude(player=player).count() >= MOST_MEMBERS:
            raise Problem(409, "league_full", _("This league is full: it takes 500 members."))
        _membership, is_new = league.memberships.get_or_create(
            player=player, defaults={"joined_on": dailies.today()}
        )
        if is_new:
            changes.revise(League.objects.filter(id=league.id))
    return league


def remove(league_id: str, player_id: str) -> None:
    """An owner who goes leaves the league to its oldest member, and the last one out takes it along."""
    with locked(League, id=league_id) as league:
        league.memberships.filter(player_id=player_id).delete()
        changes.revise(League.objects.filter(id=league.id))
        if league.owner_id == player_id:
            if heir := league.memberships.order_by("-player__is_active", "id").first():
                League.objects.filter(id=league.id).update(owner=heir.player_id)
            else:
                league.delete()


def leave_all(player: Player, **_signal: object) -> None:
    for league_id in list(player.memberships.values_list("league", flat=True)):
        remove(league_id, player.id)


def depose(player: Player, **_signal: object) -> None:
    """A banned owner could neither run the league nor hand it over."""
    for league in () if player.is_active else League.objects.filter(owner=player):
        if heir := league.memberships.filter(player__is_active=True).order_by("id").first():
            League.objects.filter(id=league.id).update(owner=heir.player_id)


def merge(guest: Player, account: Player, **_signal: object) -> None:
    changes.revise_leagues_of(guest.id)
    Membership.objects.filter(player=guest).exclude(league__memberships__player=account).update(
        player=account
    )
    WeekWin.objects.filter(player=guest).update(player=account)
    League.objects.filter(owner=guest).update(owner=account)
