from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.contests.races import showing
from games.rules.registry import rules_for


@require_safe
def race(request: HttpRequest, id: str) -> HttpResponse:
    shown = showing.shown(id)
    start = {"race": shown, "me": request.user.pk, "now": timezone.now()}
    context = {"race": shown, "rules": rules_for(shown["game"], shown["options"]), "start": start}
    return render(request, "games/race.html", context)
