"""Deciding a match. The first to win does, and otherwise the heat's order once both have ended."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.utils import timezone

from games.contests import heats, standings
from games.contests.matches import playback, ratings
from games.contests.standings import Effort
from games.deals.kinds import Kind
from games.models import Attempt, Deal, Match, Side, locked

MILLISECOND = timedelta(milliseconds=1)
STAND_IN = ""  # In place of a player's id.


def plan(match: Match) -> None:
    """Notes when the clock alone decides it. For a robot, that is known once its game is stored."""
    game = playback.of(match)
    if match.starts_at and match.started and (game or match.opponent != Match.Opponent.ROBOT):
        length = heats.LENGTH if game is None or game.wins_at is None else game.wins_at * MILLISECOND
        heats.change(match, due_at=match.starts_at + length)


def decide_verified(attempts: Iterable[Attempt], **_signal: object) -> None:
    if deal_ids := {each.deal_id for each in attempts if each.ranked and each.deal.kind == Kind.MATCH}:
        for match in Match.objects.filter(deal__in=deal_ids, finished_at=None).order_by("id"):
            decide(match)


def decide(match: Match) -> bool:
    """True if it may have been decided since it was loaded. Looking takes no lock."""
    if match.finished_at or not match.started or verdict(match, timezone.now()) is None:
        return False
    with locked(Match, id=match.id) as held:
        now = timezone.now()
        if held.finished_at or (results := verdict(held, now)) is None:
            return True
        sides = list(held.sides.order_by("player"))
        for side in sides:
            side.result = results.get(side.player_id, Side.Result.LOST)
        heats.change(held, finished_at=now, rated=held.rated and len(results) == len(sides) == 2)
        if held.rated:
            ratings.rate_match(held, sides)
        Side.objects.bulk_update(sides, ["result", "rating_before", "rating_after"])
    return True


def verdict(match: Match, now: datetime) -> dict[str, str] | None:
    """Each player's result, or None while it is open."""
    deal = match.deal
    if deal is None or match.starts_at is None or match.due_at is None:
        return None
    efforts = {racer.player_id: racer.effort for racer in standings.field_at(deal)}
    if deal.attempts.filter(ranked=True, ended=True, verified=None).exists():
        return None
    have_ended = all(effort.is_over for effort in efforts.values())
    if game := playback.of(match):
        # Nobody has to sit through the rest of a recording.
        efforts[STAND_IN] = (
            game.efforts[-1] if have_ended else game.at((now - match.starts_at) // MILLISECOND)
        )
    if not (have_ended or any(map(_has_won, efforts.values()))):
        return None
    places = {player_id: _place(effort, deal) for player_id, effort in efforts.items()}
    first = [player_id for player_id, place in places.items() if place == min(places.values())]
    best = Side.Result.WON if len(first) == 1 else Side.Result.DRAWN
    return {player_id: best if player_id in first else Side.Result.LOST for player_id in places}


def _has_won(effort: Effort) -> bool:
    return effort.figures.status == "won" and not effort.is_void


def _place(effort: Effort, deal: Deal) -> tuple[int, ...]:
    return (0, effort.milliseconds) if _has_won(effort) else (1, *effort.order_at(deal))
