from typing import Any

from django.shortcuts import get_object_or_404

from games.contests import standings
from games.contests.schemas import heat_fields
from games.models import Race


def shown(race_id: str) -> dict[str, Any]:
    race = get_object_or_404(Race.objects.select_related("deal", "host", "rematch"), id=race_id)
    deal, rematch = race.deal, getattr(race, "rematch", None)
    if race.started and deal:
        rows = [standings.row(*each) for each in standings.ranked(deal, standings.field_at(deal))]
    else:
        seats = race.seats.filter(player__is_active=True).select_related("player").order_by("id")
        rows = [{"rank": None, "player": seat.player.public(), "attempt": None} for seat in seats]
    return {
        "id": race.id,
        "status": race.status,
        "host": race.host and race.host.public(),
        "hints": race.hints,
        "undo": race.undo,
        **heat_fields(race),
        "rematch": rematch and rematch.id,
        "rematch_waiting": bool(rematch and not rematch.started),
        "standings": rows,
    }
