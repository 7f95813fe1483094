"""The races, matches and rounds that Live lists. It reads progress alone, which anyone may see of any game.

A contest's address is also its invitation. So a waiting room is never listed, and a tournament that can
still be joined is watched at an address that does not give its id away.
"""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from games.contests import heats
from games.contests.matches import showing as matches
from games.deals.kinds import Kind
from games.models import Attempt, Deal, Entrant, Match, Round
from games.play.in_progress import IDLE_AFTER
from games.rules.base import Rules

MOST_OF_A_KIND = 4
LEADERS = 5
# A tournament stays listed for so long between two rounds.
BREAK = timedelta(minutes=10)


class Bar(NamedTuple):
    name: str
    is_bot: bool
    placed: int
    kind: str = Match.Opponent.PERSON


class Listed(NamedTuple):
    kind: str
    url: str
    rules: Rules
    bars: list[Bar]
    more: int = 0  # Players beyond the bars.
    round: Round | None = None


def listed() -> list[Listed]:
    rounds = (of_round(each, LEADERS) for each in rounds_on_show().order_by("id")[:MOST_OF_A_KIND])
    return [each for each in (*rounds, *_races(), *_matches()) if each.bars]


def rounds_on_show() -> QuerySet[Round]:
    """Each running tournament's latest. A host who has turned watching off keeps theirs from Live."""
    later = Round.objects.filter(
        tournament=OuterRef("tournament"), started=True, number__gt=OuterRef("number")
    )
    return Round.objects.filter(
        ~Exists(later),
        deal__in=heats.running(since=timezone.now() - BREAK),
        tournament__finished_at=None,
        tournament__host__watchable=True,
    ).select_related("tournament")


def of_round(round_: Round, most: int) -> Listed:
    tournament = round_.tournament
    removed = tournament.entrants.filter(state=Entrant.State.REMOVED).values("player")
    field = _field(round_.deal_id).exclude(player__in=removed)
    url = reverse("live_round", args=[round_.id]) if tournament.joining else tournament.get_absolute_url()
    return Listed(Kind.ROUND, url, round_.rules, *_leaders(field, most), round_)


def _moving(kind: Kind) -> QuerySet[Deal]:
    """The oldest first, so that the list keeps its order."""
    moved = Attempt.objects.filter(
        deal=OuterRef("id"), ranked=True, changed_at__gt=timezone.now() - IDLE_AFTER
    )
    return heats.running().filter(Exists(moved), kind=kind).order_by("closes_at")


def _races() -> Iterator[Listed]:
    for deal in _moving(Kind.RACE).filter(race__host__watchable=True).select_related("race")[:MOST_OF_A_KIND]:
        url = f"{deal.race.get_absolute_url()}?watch=1"
        yield Listed(Kind.RACE, url, deal.rules, *_leaders(_field(deal.id), LEADERS))


def _matches() -> Iterator[Listed]:
    """A match is two names, so it is listed only if both may be. It stays while its loser plays on."""
    shown = _moving(Kind.MATCH).filter(match__started=True)
    shown = shown.exclude(match__sides__player__watchable=False).exclude(
        match__recording__player__watchable=False
    )
    for deal in shown.select_related("match")[:MOST_OF_A_KIND]:
        bars = [
            Bar(
                side["name"],
                bool(side["player"] and side["player"]["bot"]),
                side["progress"]["placed"],
                side["kind"],
            )
            for side in matches.shown(deal.match)["sides"]
            if side["name"] and side["progress"]
        ]
        yield Listed(Kind.MATCH, deal.match.get_absolute_url(), deal.rules, bars)


def _field(deal_id: int | None) -> QuerySet[Attempt]:
    return Attempt.objects.filter(deal=deal_id, ranked=True, player__is_active=True, player__watchable=True)


def _leaders(field: QuerySet[Attempt], most: int) -> tuple[list[Bar], int]:
    """By the stored figures alone: a round's full order would search 500 logs."""
    rows = field.alias(is_idle=Q(moves=0)).order_by("is_idle", "-placed", "hidden", "milliseconds", "id")
    bars = [Bar(*row) for row in rows.values_list("player__name", "player__is_bot", "placed")[:most]]
    return bars, field.count() - most if len(bars) == most else 0
