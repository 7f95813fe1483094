"""The opponent of someone whom no person has answered. The caller has the turn to pair."""

import secrets
from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.contests import heats
from games.contests.matches import ladder, ratings, starting
from games.deals import pool
from games.deals.kinds import Kind
from games.models import Attempt, Deal, Entry, Match, Side
from games.robots.levels import GRADE_OF, Grade
from games.rules.notation import ASIDES

LATEST_DEALS, CANDIDATES = 60, 300
# A game that is shorter, quicker or longer than this is picked only if there is no other.
FEWEST_MOVES, QUICKEST_MOVE = 15, timedelta(seconds=0.3)
AS_NEAR = 100  # Rating points. Among those equally near, chance decides.


def seat_any(side: Side) -> None:
    if recorded := _pick(side):
        seat_recording(side.match, recorded)
    else:
        seat_robot(side)


def seat_like(side: Side, earlier: Match) -> None:
    """The robots again, or another game of the same player's if there is one."""
    if earlier.opponent == Match.Opponent.ROBOT:
        seat_robot(side)
    elif earlier.recording and (recorded := _pick(side, player=earlier.recording.player_id)):
        seat_recording(side.match, recorded)
    else:
        seat_any(side)


def seat_recording(match: Match, recorded: Attempt) -> None:
    """On a copy of its deal, so that nothing changes for those who played the original.

    Anyone can look its cards up, so it counts as chosen, and sets no record.
    """
    original = recorded.deal
    deal = Deal.of(
        original.rules, original.seed, Kind.MATCH, seed_chosen=True, line=original.line, par=original.par
    )
    deal.save()
    heats.change(match, opponent=Match.Opponent.RECORDING, recording=recorded, deal=deal)
    starting.commit_to(match)


def seat_robot(side: Side) -> None:
    """On a deal of the robot's own grade its game is stored already. Hard deals are too dear for that."""
    match, rung = side.match, ladder.rung_of(side.player_id, side.match.game)
    grade = GRADE_OF[ladder.RUNGS[rung].level]
    deal = None if grade == Grade.HARD else pool.take(match.rules, Kind.MATCH, grade)
    heats.change(match, opponent=Match.Opponent.ROBOT, rung=rung, deal=deal)
    starting.commit_to(match)


def _pick(side: Side, **which: object) -> Attempt | None:
    match = side.match
    candidates = _recordings_for(side, **which)
    players = {side.player_id, *(attempt.player_id for attempt in candidates)}
    strengths = ratings.strengths((player_id, match.game) for player_id in players)

    def distance(attempt: Attempt) -> tuple[bool, float, int]:
        time = timedelta(milliseconds=attempt.milliseconds)
        is_lifelike = attempt.moves >= FEWEST_MOVES and attempt.moves * QUICKEST_MOVE <= time <= heats.LENGTH
        gap = abs(
            strengths[attempt.player_id, match.game].rating - strengths[side.player_id, match.game].rating
        )
        return not is_lifelike, gap // AS_NEAR, secrets.randbits(32)

    return min(candidates, key=distance, default=None)


def _recordings_for(side: Side, **which: object) -> list[Attempt]:
    """From the latest closed deals that have any, and whose cards the seeker has not played."""
    recordings = Attempt.objects.filter(
        Exists(Entry.objects.filter(attempt=OuterRef("id")).exclude(text__in=ASIDES)),
        ranked=True,
        verified=True,
        player__is_active=True,
        player__is_bot=False,
        player__watchable=True,
        **which,
    )
    deals = Deal.objects.filter(
        Exists(recordings.filter(deal=OuterRef("id"))),
        game=side.match.game,
        options=side.match.options,
        closes_at__lte=timezone.now(),
        seed_chosen=False,  # Not the copies on which recordings were raced.
    ).exclude(commitment__in=Attempt.objects.filter(player=side.player_id).values("deal__commitment"))
    latest = deals.order_by("-closes_at").values_list("id", flat=True)[:LATEST_DEALS]
    return list(recordings.filter(deal__in=list(latest))[:CANDIDATES])
