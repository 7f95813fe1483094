from datetime import date, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.deals import dailies, featured
from games.deals.featured import FEATURED
from games.rules.registry import GAMES
from players import rates, search
from players.names import MAX_NAME_LENGTH
from players.problems import not_found

DAY = timedelta(days=1)
MOST_FOUND = 20


def is_on(request: HttpRequest, name: str) -> bool:
    return request.GET.get(name, "").lower() in ("true", "1", "on", "yes")


def start_of(request: HttpRequest) -> int:
    typed = request.GET.get("start", "")
    return int(typed) if typed.isascii() and typed.isdigit() and len(typed) < 9 else 0


@require_safe
def pick_leaderboard(request: HttpRequest) -> HttpResponse:
    """Where the menu and the date picker lead: to the day's featured game, unless one is named."""
    try:
        day = date.fromisoformat(request.GET.get("date") or str(dailies.today()))
    except ValueError:
        raise not_found() from None
    game = request.GET.get("game") or FEATURED
    if game == FEATURED and not ("game" in request.GET and request.GET.get("league")):
        daily = featured.named(FEATURED, dailies.on(day))
        game = daily.game if daily else dailies.games()[0]
    if game not in (*GAMES, FEATURED):
        raise not_found()
    kept = {
        name: request.GET[name]
        for name in ("period", "league", "clean", "bots", "order")
        if name in request.GET
    }
    return redirect(reverse("leaderboard", args=[game, day], query=kept))


@require_safe
def find_player(request: HttpRequest) -> HttpResponse:
    typed, found = request.GET.get("name", "").strip()[:MAX_NAME_LENGTH], []
    if typed:
        rates.SEARCHES.spend(rates.address_of(request))
        found = search.find(typed, MOST_FOUND + 1)
    context = {
        "typed": typed,
        "found": found[:MOST_FOUND],
        "has_more": len(found) > MOST_FOUND,
        "longest": MAX_NAME_LENGTH,
    }
    return render(request, "leaderboard/search.html", context)
