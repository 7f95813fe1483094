from datetime import date, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games import dailies, lists
from games.looking import look_at
from games.models import Attempt
from games.rules.registry import GAMES
from games.visibility import Sight
from leaderboard.api import daily_table, next_address
from leaderboard.models import Result
from leaderboard.standings import Table
from players.identity import signed_in
from players.problems import not_found

DAY = timedelta(days=1)


def is_on(request: HttpRequest, name: str) -> bool:
    return request.GET.get(name, "").lower() in ("true", "1", "on", "yes")


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player, today = signed_in(request), dailies.today()
    mine = Attempt.objects.filter(player=player, ranked=True, deal__date__gte=today - DAY).select_related(
        "deal"
    )
    attempts = {attempt.deal_id: attempt for attempt in mine} if player else {}
    cards = []
    for daily in dailies.on(today):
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
        "ends_at": dailies.end_of(today),
        "cards": cards,
        "waiting": len(cards) < len(GAMES),
        "left_open": [attempt for attempt in attempts.values() if not attempt.ended and attempt.deal.sealed],
        "playing": lists.in_play()[:4],
    }
    return render(request, "leaderboard/home.html", context)


@require_safe
def live(request: HttpRequest) -> HttpResponse:
    playing = sorted(lists.in_play()[:48], key=lambda attempt: attempt.started_at)
    return render(request, "leaderboard/live.html", {"playing": playing})


@require_safe
def pick_leaderboard(request: HttpRequest) -> HttpResponse:
    """Where the menu and the date picker lead."""
    game = request.GET.get("game") or next(iter(GAMES))
    try:
        day = date.fromisoformat(request.GET.get("date") or str(dailies.today()))
    except ValueError:
        raise not_found() from None
    if game not in GAMES:
        raise not_found()
    return redirect("leaderboard", game, day)


@require_safe
def leaderboard(request: HttpRequest, game: str, day: date) -> HttpResponse:
    table = daily_table(game, day, clean=is_on(request, "clean"), bots=is_on(request, "bots"))
    page, mine = table.page(request.GET.get("after")), table.standing_of(signed_in(request))
    context = {
        "game": game,
        "games": GAMES,
        "day": day,
        "today": dailies.today(),
        "day_before": day - DAY if day > date.min else None,
        "day_after": day + DAY if day < dailies.today() else None,
        "table": table,
        "standings": page.standings,
        "mine": mine,
        "mine_is_elsewhere": mine and mine not in page.standings,
        "next": next_address(request, page.next_cursor),
    }
    return render(request, "leaderboard/leaderboard.html", context)


@require_safe
def result(request: HttpRequest, id: str) -> HttpResponse:
    """The part of a game's page that tells how it went. The table fetches it when the game ends."""
    look = look_at(request, id)
    if not look.snapshot.game.is_over:
        raise not_found()
    context = {"attempt": look.attempt(), "rules": look.snapshot.game.rules, "is_own": look.is_own}
    context["over_par"] = look.snapshot.game.moves - (look.snapshot.row.par or 0)
    context["has_log"] = Sight.LOG in look.sight
    if listed := Result.objects.filter(attempt_id=id).select_related("deal").first():
        table = Table(listed.deal, listed.board)
        context |= {"result": listed, "rank": table.rank(listed), "count": table.count()}
    return render(request, "leaderboard/result.html", context)
