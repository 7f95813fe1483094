from datetime import date, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games import dailies, lists
from games.looking import look_at
from games.models import Attempt
from games.rules.registry import GAMES
from games.visibility import Sight
from leaderboard import charts, outcomes, profiles
from leaderboard.api import daily_table, next_address, season
from leaderboard.models import League, Result
from leaderboard.points import KINDS
from leaderboard.standings import PAGE_SIZE, Table
from players.identity import signed_in
from players.models import Player
from players.problems import not_found

DAY = timedelta(days=1)


def is_on(request: HttpRequest, name: str) -> bool:
    return request.GET.get(name, "").lower() in ("true", "1", "on", "yes")


def start_of(request: HttpRequest) -> int:
    typed = request.GET.get("start", "")
    return int(typed) if typed.isascii() and typed.isdigit() and len(typed) < 9 else 0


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
        "cards": cards,
        "waiting": len(cards) < len(GAMES),
        "left_open": [attempt for attempt in attempts.values() if not attempt.ended and attempt.deal.sealed],
        "playing": lists.one_for_each_player(lists.in_play()[:48])[:4],
        "streak": profiles.streak(list(profiles.days_played(player))).current if player else 0,
    }
    return render(request, "leaderboard/home.html", context)


@require_safe
def live(request: HttpRequest) -> HttpResponse:
    followed = get_object_or_404(Player, id=request.GET["follow"]) if "follow" in request.GET else None
    return render(request, "leaderboard/live.html", {"followed": followed})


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
    kept = {name: request.GET[name] for name in ("period", "league", "clean", "bots") if name in request.GET}
    return redirect(reverse("leaderboard", args=[game, day], query=kept))


@require_safe
def leaderboard(request: HttpRequest, game: str, day: date) -> HttpResponse:
    player, today = signed_in(request), dailies.today()
    league, clean = request.GET.get("league", ""), is_on(request, "clean")
    context: dict[str, object]
    if kind := next((kind for kind in KINDS if kind == request.GET.get("period")), None):
        found, start = season(game, kind, day, player, league=league, clean=clean), start_of(request)
        places, first, last = found.places(player, start), found.period.first, found.period.last
        following = next_address(request, "start", places.has_more and start + PAGE_SIZE)
        context = {"period": found.period, "places": places, "next": following}
    else:
        table = daily_table(game, day, player, league=league, clean=clean, bots=is_on(request, "bots"))
        page, mine, first, last = table.page(request.GET.get("after")), table.standing_of(player), day, day
        context = {
            "table": table,
            "standings": page.standings,
            "mine": mine,
            "mine_is_elsewhere": mine and mine not in page.standings,
            "next": next_address(request, "after", page.next_cursor),
        }
    context |= {
        "game": game,
        "games": GAMES,
        "day": day,
        "today": today,
        "clean": clean,
        "leagues": League.objects.filter(memberships__player=player).order_by("name") if player else (),
        "day_before": first - DAY if first > date.min else None,
        "day_after": last + DAY if last < today else None,
    }
    return render(request, "leaderboard/leaderboard.html", context)


@require_safe
def profile(request: HttpRequest, id: str) -> HttpResponse:
    shown = profiles.profile(get_object_or_404(Player, id=id, is_active=True), start_of(request))
    context = {
        "profile": shown,
        "calendar": charts.calendar(shown["days"], dailies.today()),
        "records": [(record, charts.line(record["ratings"])) for record in shown["records"]],
    }
    return render(request, "leaderboard/profile.html", context)


@require_safe
def result(request: HttpRequest, id: str) -> HttpResponse:
    """The part of a game's page that tells how it went. The table fetches it when the game ends."""
    look = look_at(request, id)
    game = look.snapshot.game
    if not game.is_over:
        raise not_found()
    listed = outcomes.listed(id)
    standing = outcomes.standing(listed) if listed else None
    context = {
        "race_place": outcomes.place_in_race(look),
        "attempt": look.attempt(),
        "rules": game.rules,
        "is_own": look.is_own,
        "has_log": Sight.LOG in look.sight,
        "over_par": game.moves - (look.snapshot.row.par or 0),
        "result": listed,
        "standing": standing,
        "bars": standing and charts.bars(standing["distribution"], game.placed),
        "share_text": outcomes.share_text(look, standing),
        "struck": look.is_own and Result.objects.filter(attempt_id=id).exclude(strike_reason="").first(),
    }
    return render(request, "leaderboard/result.html", context)
