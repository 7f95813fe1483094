from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.models import Race
from games.races import standings


@require_safe
def race(request: HttpRequest, id: str) -> HttpResponse:
    shown = standings.shown(id)
    start = {"race": shown, "me": request.user.pk, "now": timezone.now()}
    context = {"race": shown, "rules": get_object_or_404(Race, id=id).rules, "start": start}
    return render(request, "games/race.html", context)
