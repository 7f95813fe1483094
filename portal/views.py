from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from games.deals import dailies
from games.models import Attempt
from games.play import in_progress
from games.rules.registry import GAMES
from leaderboard.daily.standings import Table
from leaderboard.views import DAY
from players.identity import signed_in
from players.models import Player
from portal import profiles


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player, today = signed_in(request), dailies.today()
    mine = Attempt.objects.filter(player=player, ranked=True, deal__date__gte=today - DAY).select_related(
        "deal"
    )
    attempts = {attempt.deal_id: attempt for attempt in mine} if player else {}
    ready, cards = dailies.of_today(), []
    for daily in ready:
        table = Table(daily)
        cards.append(
            {
                "daily": daily,
                "attempt": attempts.pop(daily.id, None),
                "mine": table.standing_of(player),
                "top": table.page(size=3).standings,
                "count": table.count(),
            }
        )
    context = {
        "today": today,
        "cards": cards,
        "awaited": [gettext(GAMES[game].title) for game in dailies.awaited(ready)],
        "left_open": [attempt for attempt in attempts.values() if not attempt.ended and attempt.deal.sealed],
        "playing": in_progress.one_for_each_player(in_progress.in_play()[:48])[:4],
        "streak": profiles.streak(list(profiles.days_played(player))).current if player else 0,
    }
    return render(request, "portal/home.html", context)


@require_safe
def live(request: HttpRequest) -> HttpResponse:
    followed = get_object_or_404(Player, id=request.GET["follow"]) if "follow" in request.GET else None
    return render(request, "portal/live.html", {"followed": followed})
