from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.contests import heats
from games.contests.races import rooms, showing
from games.rules.registry import rules_for


@require_safe
@never_cache
def race(request: HttpRequest, id: str) -> HttpResponse:
    shown = showing.shown(id)
    start = {
        "race": shown,
        "me": request.user.pk,
        "now": timezone.now(),
        "fewest": rooms.FEWEST,
        "most": rooms.MOST,
        "onlyWatches": "watch" in request.GET,  # Live's visitors have not been invited.
    }
    context = {
        "race": shown,
        "rules": rules_for(shown["game"], shown["options"]),
        "minutes": heats.LENGTH.seconds // 60,
        "start": start,
    }
    return render(request, "games/race.html", context)
