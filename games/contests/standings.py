"""A race as anyone may see it: progress, and never cards."""

from typing import Any

from django.shortcuts import get_object_or_404

from games.deals.ranking import with_ranks
from games.models import Attempt, Deal, Race


def ranked_at(deal: Deal) -> list[dict[str, object]]:
    """In the order of the deal's kind. A game that failed its verification comes last, with no rank."""
    rules, score = deal.rules, deal.terms.score

    def order(attempt: Attempt) -> tuple[bool, int, int]:
        return attempt.verified is False, score(rules, attempt.figures), attempt.milliseconds

    attempts = Attempt.objects.filter(deal=deal, ranked=True, player__is_active=True).select_related("player")
    return [
        {
            "rank": None if attempt.verified is False else rank,
            "player": attempt.player.public(),
            "attempt": attempt.id,
            "milliseconds": attempt.milliseconds,
            **attempt.figures._asdict(),
        }
        for rank, attempt in with_ranks(sorted(attempts.order_by("id"), key=order), order)
    ]


def shown(race_id: str) -> dict[str, Any]:
    race = get_object_or_404(Race.objects.select_related("deal", "host", "rematch"), id=race_id)
    deal, rematch = race.deal, getattr(race, "rematch", None)
    standings: list[dict[str, object]]
    if race.started and deal:
        standings = ranked_at(deal)
    else:
        seats = race.seats.filter(player__is_active=True).select_related("player").order_by("id")
        standings = [{"rank": None, "player": seat.player.public(), "attempt": None} for seat in seats]
    return {
        "id": race.id,
        "game": race.game,
        "options": race.options,
        "status": race.status,
        "host": race.host and race.host.public(),
        "deal_ready": deal is not None,
        "par": deal and deal.par,
        "grade": deal and deal.grade,
        "commitment": deal and deal.commitment,
        "starts_at": race.starts_at and race.starts_at.isoformat(timespec="milliseconds"),
        "closes_at": deal and deal.closes_at and deal.closes_at.isoformat(timespec="milliseconds"),
        "rematch": rematch and rematch.id,
        "standings": standings,
    }
