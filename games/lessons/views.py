from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from games.deals import dailies
from games.lessons.lesson import lesson_for
from games.rules.registry import GAMES
from players.problems import not_found


@require_safe
def lesson(request: HttpRequest, game: str) -> HttpResponse:
    """The whole lesson is in the page, so playing it makes no guest and no attempt."""
    if game not in GAMES:
        raise not_found()
    taught = lesson_for(game)
    rules = taught.start.rules
    script = {
        "game": game,
        "options": rules.options,
        "texts": [gettext(step.text) for step in taught.by_hand],
        "line": taught.line,
        "views": taught.views,
    }
    context = {
        "rules": rules,
        "script": script,
        "advice": gettext(taught.advice),
        "has_daily": game in dailies.games(),
    }
    return render(request, "games/lesson.html", context)
