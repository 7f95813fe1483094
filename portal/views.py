from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from games.access.attempts import access_to
from games.access.visibility import Sight
from games.deals import dailies
from games.models import Attempt
from games.play import in_progress
from games.rules.registry import GAMES
from leaderboard.daily import outcomes
from leaderboard.daily.standings import Table
from leaderboard.models import Result
from leaderboard.views import DAY, start_of
from players.identity import signed_in
from players.models import Player
from players.problems import not_found
from portal import charts, profiles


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


@require_safe
def profile(request: HttpRequest, id: str) -> HttpResponse:
    shown = profiles.profile(get_object_or_404(Player, id=id, is_active=True), start_of(request))
    context = {
        "profile": shown,
        "calendar": charts.calendar(shown["days"], dailies.today()),
        "records": [
            (record, charts.line(record["ratings"]))
            for record in shown["records"]
            if record["played"] or record["game"] in dailies.games()
        ],
    }
    return render(request, "portal/profile.html", context)


@require_safe
def result(request: HttpRequest, id: str) -> HttpResponse:
    """The part of a game's page that tells how it went. The table fetches it when the game ends."""
    access = access_to(request, id)
    game = access.snapshot.game
    if not game.is_over:
        raise not_found()
    listed = outcomes.listed(id)
    standing = outcomes.standing(listed) if listed else None
    context = {
        "race_place": outcomes.place_in_race(access),
        "attempt": access.attempt(),
        "rules": game.rules,
        "is_own": access.is_own,
        "has_log": Sight.LOG in access.sight,
        "over_par": game.moves - (access.snapshot.row.par or 0),
        "result": listed,
        "standing": standing,
        "bars": standing and charts.bars(standing["distribution"], game.placed),
        "share_text": outcomes.share_text(access, standing),
        "struck": access.is_own and Result.objects.filter(attempt_id=id).exclude(strike_reason="").first(),
    }
    return render(request, "portal/result.html", context)
