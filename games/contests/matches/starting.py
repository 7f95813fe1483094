"""From having an opponent to having cards. The caller has the turn to pair, or holds the match's row."""

from django.db.models import Q
from django.utils import timezone

from games.contests import heats
from games.contests.matches import results
from games.deals.kinds import Boards, Kind
from games.live import topics
from games.models import Match


def commit_to(match: Match) -> None:
    """Ends its players' other seeks, so that nobody gets two matches, and the calls that wait for them."""
    players = match.sides.values("player")
    theirs = Q(sides__player__in=players) | Q(rematch_of__sides__player__in=players)
    others = Match.objects.filter(theirs, finished_at=None, started=False, opponent="")
    if ids := list(others.values_list("id", flat=True)):
        Match.objects.filter(id__in=ids, opponent="").update(finished_at=timezone.now())
        topics.announce(*map(topics.contest, ids))
    advance(match)


def advance(match: Match) -> None:
    if match.started or match.finished_at or not match.opponent:
        return
    heats.find_deal(match, Kind.MATCH, None)
    if match.deal is None:
        return
    countdowns = dict(match.sides.filter(player__is_active=True).values_list("player", "wants_countdown"))
    if len(countdowns) < (2 if match.opponent == Match.Opponent.PERSON else 1):
        heats.change(match, finished_at=timezone.now())  # One of them has been deleted.
    elif match.starts_at is None and any(countdowns.values()):
        heats.change(match, starts_at=timezone.now() + heats.COUNTDOWN)
    elif match.starts_at is None or heats.is_due(match):
        heats.begin(
            match, match.deal, countdowns, heats.LENGTH, boards="" if match.rated else Boards.OUTSIDERS
        )
        results.plan(match)
