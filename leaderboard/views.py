from datetime import date, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.deals import dailies
from games.rules.registry import GAMES
from leaderboard.api import daily_table, next_address, season
from leaderboard.daily.standings import PAGE_SIZE
from leaderboard.models import League
from leaderboard.seasons.points import KINDS
from players.identity import signed_in
from players.problems import not_found

DAY = timedelta(days=1)


def is_on(request: HttpRequest, name: str) -> bool:
    return request.GET.get(name, "").lower() in ("true", "1", "on", "yes")


def start_of(request: HttpRequest) -> int:
    typed = request.GET.get("start", "")
    return int(typed) if typed.isascii() and typed.isdigit() and len(typed) < 9 else 0


@require_safe
def pick_leaderboard(request: HttpRequest) -> HttpResponse:
    """Where the menu and the date picker lead."""
    game = request.GET.get("game") or dailies.games()[0]
    try:
        day = date.fromisoformat(request.GET.get("date") or str(dailies.today()))
    except ValueError:
        raise not_found() from None
    if game not in GAMES:
        raise not_found()
    kept = {name: request.GET[name] for name in ("period", "league", "clean", "bots") if name in request.GET}
    return redirect(reverse("leaderboard", args=[game, day], query=kept))


@require_safe
def leaderboard(request: HttpRequest, game: str, day: date) -> HttpResponse:
    player, today = signed_in(request), dailies.today()
    league, clean = request.GET.get("league", ""), is_on(request, "clean")
    context: dict[str, object]
    if kind := next((kind for kind in KINDS if kind == request.GET.get("period")), None):
        found, start = season(game, kind, day, player, league=league, clean=clean), start_of(request)
        places, first, last = found.places(player, start), found.period.first, found.period.last
        following = next_address(request, "start", places.has_more and start + PAGE_SIZE)
        context = {"period": found.period, "places": places, "next": following}
    else:
        table = daily_table(game, day, player, league=league, clean=clean, bots=is_on(request, "bots"))
        page, mine, first, last = table.page(request.GET.get("after")), table.standing_of(player), day, day
        context = {
            "table": table,
            "standings": page.standings,
            "mine": mine,
            "mine_is_elsewhere": mine and mine not in page.standings,
            "next": next_address(request, "after", page.next_cursor),
        }
    leagues = League.objects.filter(memberships__player=player).order_by("name") if player else ()
    listed = next((each.games for each in leagues if each.id == league), dailies.games())
    context |= {
        "game": game,
        "is_awaited": day == today and game in dailies.games(),
        "games": [name for name in GAMES if name in listed or name == game],
        "day": day,
        "today": today,
        "clean": clean,
        "leagues": [each for each in leagues if game in each.games],
        "day_before": first - DAY if first > date.min else None,
        "day_after": last + DAY if last < today else None,
    }
    return render(request, "leaderboard/leaderboard.html", context)
