"""A race as anyone may see it: progress, and never cards."""

from typing import Any

from django.shortcuts import get_object_or_404

from games.models import Attempt, Race


def order(attempt: Attempt) -> tuple[bool, int, int, int]:
    return attempt.verified is False, -attempt.placed, attempt.hidden, attempt.milliseconds


def shown(race_id: str) -> dict[str, Any]:
    race = get_object_or_404(Race.objects.select_related("deal", "host", "rematch"), id=race_id)
    deal, rematch = race.deal, getattr(race, "rematch", None)
    standings: list[dict[str, object]]
    if race.started:
        attempts = (
            Attempt.objects.filter(deal=deal, ranked=True, player__is_active=True)
            .select_related("player")
            .order_by("id")
        )
        keys = sorted(map(order, attempts))
        standings = [
            {
                "rank": None if attempt.verified is False else keys.index(order(attempt)) + 1,
                "player": attempt.player.public(),
                "attempt": attempt.id,
                "milliseconds": attempt.milliseconds,
                **attempt.figures._asdict(),
            }
            for attempt in sorted(attempts, key=order)
        ]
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
        "commitment": deal and deal.commitment,
        "starts_at": race.starts_at and race.starts_at.isoformat(timespec="milliseconds"),
        "closes_at": deal and deal.closes_at and deal.closes_at.isoformat(timespec="milliseconds"),
        "rematch": rematch and rematch.id,
        "standings": standings,
    }
