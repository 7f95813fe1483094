"""Both pages are the same for everyone. Their scripts find the player's games on the device."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from games.offline import wording
from games.play.carrying_on import first_deal
from games.robots.levels import Grade
from games.rules.registry import GAMES, rules_for
from players.problems import not_found


@require_safe
def front(request: HttpRequest) -> HttpResponse:
    context = {
        "games": GAMES,
        "grades": tuple(Grade),
        "grade_titles": wording.grade_titles(),
        "first": first_deal(),
    }
    return render(request, "games/offline/front.html", context)


@require_safe
def table(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise not_found()
    context = {
        "rules": rules_for(game),
        "terms": wording.terms(game, get_language()),
        # The parts of the page are those of a player's own practice game.
        "attempt": {"ranked": False},
        "mode": "play",
        "is_own": True,
        "has_seed": True,
    }
    return render(request, "games/offline/table.html", context)
