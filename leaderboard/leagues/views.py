from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.models import Entrant, Race, Tournament
from games.rules.registry import GAMES
from leaderboard.leagues import membership
from leaderboard.models import League

RECENT = 3


@require_safe
def friends(request: HttpRequest) -> HttpResponse:
    player_id = request.user.pk or ""
    entered = Entrant.objects.filter(player_id=player_id).exclude(state=Entrant.State.REMOVED)
    tournaments = Tournament.objects.filter(Q(host_id=player_id) | Q(id__in=entered.values("tournament")))
    context = {
        "games": {name: bool(rules.offered) for name, rules in GAMES.items()},
        "league_games": membership.games_on_offer(),
        "leagues": League.objects.filter(memberships__player_id=player_id).order_by("name"),
        "races": Race.objects.filter(seats__player_id=player_id).order_by("-created_at")[:RECENT],
        "tournaments": tournaments.order_by(F("finished_at").desc(nulls_first=True), "-created_at")[
            : 2 * RECENT
        ],
    }
    return render(request, "leaderboard/friends.html", context)


@require_safe
def invitation(request: HttpRequest, invite: str) -> HttpResponse:
    found = membership.invited_to(invite)
    if found.memberships.filter(player_id=request.user.pk or "").exists():
        return redirect(found)
    return render(request, "leaderboard/invitation.html", {"league": found})
