from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.deals import dailies
from games.models import Race
from games.rules.registry import GAMES
from leaderboard.daily.standings import Table
from leaderboard.leagues import membership, news
from leaderboard.models import League
from leaderboard.seasons.points import Period
from leaderboard.seasons.tables import Season
from players.identity import signed_in

ROWS = 10


@require_safe
def friends(request: HttpRequest) -> HttpResponse:
    player_id = request.user.pk or ""
    context = {
        "games": {name: bool(rules.offered) for name, rules in GAMES.items()},
        "leagues": League.objects.filter(memberships__player_id=player_id).order_by("name"),
        "races": Race.objects.filter(seats__player_id=player_id).order_by("-created_at")[:6],
    }
    return render(request, "leaderboard/friends.html", context)


@require_safe
def league(request: HttpRequest, id: str) -> HttpResponse:
    player, today = signed_in(request), dailies.today()
    found = membership.for_member(id, player)
    tables = [
        {
            "daily": daily,
            "today": Table(daily, league=found).page(size=ROWS).standings,
            "week": Season(daily.game, Period.around("week", today), league=found).places(player, size=ROWS),
        }
        for daily in dailies.of_today()
        if daily.game in found.games
    ]
    context = {
        "league": found,
        "tables": tables,
        "members": news.members(found),
        "playing": news.playing(found),
        "winners": news.past_winners(found),
        "is_owner": found.owner == player,
        "invite_path": reverse("invite", args=[found.invite]),
    }
    return render(request, "leaderboard/league.html", context)


@require_safe
def invitation(request: HttpRequest, invite: str) -> HttpResponse:
    found = membership.invited_to(invite)
    if found.memberships.filter(player_id=request.user.pk or "").exists():
        return redirect(found)
    return render(request, "leaderboard/invitation.html", {"league": found})
