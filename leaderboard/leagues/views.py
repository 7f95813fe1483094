from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.models import Race
from games.rules.registry import GAMES
from leaderboard.leagues import membership
from leaderboard.models import League


@require_safe
def friends(request: HttpRequest) -> HttpResponse:
    player_id = request.user.pk or ""
    context = {
        "games": {name: bool(rules.offered) for name, rules in GAMES.items()},
        "league_games": membership.games_on_offer(),
        "leagues": League.objects.filter(memberships__player_id=player_id).order_by("name"),
        "races": Race.objects.filter(seats__player_id=player_id).order_by("-created_at")[:6],
    }
    return render(request, "leaderboard/friends.html", context)


@require_safe
def invitation(request: HttpRequest, invite: str) -> HttpResponse:
    found = membership.invited_to(invite)
    if found.memberships.filter(player_id=request.user.pk or "").exists():
        return redirect(found)
    return render(request, "leaderboard/invitation.html", {"league": found})
