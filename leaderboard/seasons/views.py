from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from leaderboard.leagues import membership
from leaderboard.models import Season
from leaderboard.periods.tables import Places
from leaderboard.seasons import reminders, standings
from players import addresses
from players.identity import visitor


def _for_member(request: HttpRequest, league_id: str, season_id: str) -> Season:
    return get_object_or_404(membership.for_member(league_id, visitor(request)).seasons.all(), id=season_id)


@require_safe
def page(request: HttpRequest, league_id: str, id: str) -> HttpResponse:
    season = _for_member(request, league_id, id)
    table = standings.table(season)
    context = {
        "season": season,
        "league": season.league,
        "places": Places(table, None, False),
        "winners": [place.player for place in table if place.rank == 1],
    }
    return render(request, "leaderboard/season.html", context)


@require_safe
@never_cache
def calendar(request: HttpRequest, league_id: str, id: str) -> HttpResponse:
    season = _for_member(request, league_id, id)
    link = addresses.for_others(request) + season.league.get_absolute_url()
    return HttpResponse(
        # A calendar is read on other devices, and has no place for a warning.
        reminders.calendar(season, None if addresses.is_local(link) else link),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="kabal-{season.first_day}.ics"'},
    )
