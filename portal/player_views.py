"""A player's profile."""

from collections.abc import Hashable
from datetime import date
from functools import lru_cache

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from games.contests.matches import history as matches
from games.deals import dailies
from games.models.attempts import in_game_order
from leaderboard.views import start_of
from players.models import Player
from players.prepared import prepared
from players.problems import not_found
from portal import charts, counting, fingerprints, former, profiles, tallies
from portal.fresh.page import NOTHING, Content, fill


@prepared
def _active(player_id: str) -> QuerySet[Player]:
    return Player.objects.filter(id=player_id, is_active=True)


@lru_cache(maxsize=256)
def _history(player: Player, start: int, today: date, *also_kept_by: Hashable) -> str:
    """The part of a profile that is the same for all who look, and holds no name."""
    shown = profiles.profile(player, start)
    games, zone = list(counting.games_of(player.id)), timezone.get_default_timezone()
    practised = {game.ended_at.astimezone(zone).date() for game in games if game.is_practice}
    context = {
        "profile": shown,
        "days_played": len(practised | {day["date"] for day in shown["days"]}),
        "calendar": charts.calendar(shown["days"], practised, today),
        "tallies": tallies.tallies(games),
        "records": [
            (record, charts.line(record["ratings"]))
            for record in shown["records"]
            if record["played"] or record["ratings"]
        ],
    }
    return render_to_string("portal/history.html", context)


def _matches(player: Player) -> Content:
    """It is never kept, since it holds other players' names."""
    if not (recent := matches.recent(player.id)):
        return NOTHING
    ratings = player.match_ratings.order_by(in_game_order())
    return Content.rendered("portal/matches.html", {"recent": recent, "ratings": ratings})


@require_safe
def profile(request: HttpRequest, id: str) -> HttpResponse:
    if not (found := _active(id)):
        if heir := former.active_player(id):
            return redirect(heir)
        raise not_found()
    kept_by = fingerprints.of_history(id), get_language()
    history = _history(found[0], start_of(request), dailies.today(), *kept_by)
    history = SafeString(fill(history, {"matches": _matches(found[0])}))
    return render(request, "portal/profile.html", {"profile": found[0].public(), "history": history})
