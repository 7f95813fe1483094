"""Both pages are the same for everyone. Their scripts find the player's games on the device."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.offline.language import in_asked_language
from games.rules.registry import GAMES, rules_for
from players.problems import not_found


@require_safe
@in_asked_language
def front(request: HttpRequest) -> HttpResponse:
    return render(request, "games/offline/front.html")


@require_safe
@in_asked_language
def table(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise not_found()
    return render(request, "games/offline/table.html", {"rules": rules_for(game)})
