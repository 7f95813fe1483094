"""The pages that stay fresh. What they show is in `portal.pages`."""

from datetime import date

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from games.deals import dailies, featured
from games.deals.featured import FEATURED
from games.live.consumer import encode
from games.rules.registry import GAMES
from leaderboard.api import league_asked_for
from leaderboard.leagues import membership
from leaderboard.models import League
from leaderboard.periods.points import KINDS
from leaderboard.views import DAY, is_on, start_of
from players.identity import signed_in
from players.prepared import prepared
from players.problems import not_found
from portal import former, tv
from portal.fresh.page import Look, respond
from portal.pages.changes import DAILIES
from portal.pages.common import dailies_on
from portal.pages.front import Front
from portal.pages.leaderboards import DayBoard, PeriodBoard
from portal.pages.league import LeaguePage
from portal.pages.live import Live, LiveRound
from portal.pages.ratings import RATING, RatingBoard

LONGEST_CURSOR = 100

leagues_of = prepared(lambda player_id: League.objects.filter(memberships__player=player_id).order_by("name"))


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return respond(request, Look(Front()), "portal/home.html", {})


@require_safe
def live(request: HttpRequest) -> HttpResponse:
    followed = None
    if "follow" in request.GET and not (followed := former.active_player(request.GET["follow"])):
        raise not_found()
    address = Live(followed.id if followed else "").socket_address()
    return render(request, "portal/live.html", {"followed": followed, "socket_address": address})


@require_safe
def live_round(request: HttpRequest, id: str) -> HttpResponse:
    return respond(request, Look(LiveRound(int(id))), "portal/live_round.html", {})


@require_safe
def replay(request: HttpRequest) -> HttpResponse:
    """What Live shows when there is nothing else. The games are of closed dailies, which anyone may see."""
    look = Look(Live(""))
    chosen = tv.next_in_turn(look.keep("replays", tv.worth_replaying), request.GET.get("after", ""))
    text = look.keep(("replay", chosen), lambda: encode(tv.with_steps(tv.replay_of(request, chosen))))
    return HttpResponse(text, content_type="application/json")


@require_safe
def league(request: HttpRequest, id: str) -> HttpResponse:
    found = membership.for_member(id, signed_in(request))
    page = LeaguePage(found.id, f"{request.scheme}://{request.get_host()}")
    return respond(request, Look(page), "leaderboard/league.html", {"league": found})


@require_safe
def leaderboard(request: HttpRequest, game: str, day: date) -> HttpResponse:
    player = signed_in(request)
    among = league_asked_for(game, day, request.GET.get("league", ""), player)
    table = game, day.isoformat(), among.id if among else "", is_on(request, "clean")
    page: DayBoard | PeriodBoard | RatingBoard
    if (kind := request.GET.get("period", "")) in KINDS:
        page = PeriodBoard(*table, kind, start_of(request))
    elif kind == RATING and game != FEATURED:
        page = RatingBoard(*table, start_of(request))
    else:
        after, fastest = request.GET.get("after", "")[:LONGEST_CURSOR], request.GET.get("order") == "fastest"
        page = DayBoard(*table, is_on(request, "bots"), after, fastest)
    look = Look(page)
    daily, of_the_day = page.daily(look), featured.named(FEATURED, dailies_on(look, day))
    names = featured.names_of(daily) if daily else {game}
    mine = leagues_of(player.id) if player else ()
    leagues = tuple((each.id, each.name, name) for each in mine for name in names.intersection(each.games))
    # The game whose table for everyone this one is a part of.
    played = daily.game if daily else dailies.games()[0] if game == FEATURED else game

    def choices() -> dict[str, object]:
        period = page.period_table.period if isinstance(page, PeriodBoard) else None
        first, last = (period.first, period.last) if period else (day, day)
        query = QueryDict(mutable=True)
        query.update({name: value for name, value in page.filters.items() if value})
        return {
            "game": game,
            "games": among.games if among else [name for name in GAMES if name in (*dailies.games(), game)],
            "featured": of_the_day.game if of_the_day and isinstance(page, DayBoard) else "",
            "played": played,
            "day": day,
            "today": look.today,
            "period": period,
            "query": query,
            "leagues": leagues,
            "day_before": first - DAY if first > date.min else None,
            "day_after": last + DAY if last < look.today else None,
        }

    variant = leagues, among and tuple(among.games)
    _name, menus = look.part("choices", "leaderboard/board/choices.html", choices, DAILIES, variant=variant)
    context = {
        "game": game,
        "played": played,
        "day": day,
        "filters": page.filters,
        "choices": SafeString(menus.html),
    }
    return respond(request, look, "leaderboard/leaderboard.html", context)
