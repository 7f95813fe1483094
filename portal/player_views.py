"""The pages about one player: their profile, and how a game of theirs went."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.access.attempts import access_to
from games.access.visibility import Sight
from games.deals import dailies
from leaderboard.daily import outcomes
from leaderboard.models import Board
from leaderboard.views import start_of
from players.models import Player
from players.problems import not_found
from portal import charts, profiles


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
    stored = outcomes.stored(id)
    listed = stored if stored and stored.board != Board.STRUCK else None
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
        "strike_reason": access.is_own and stored and stored.strike_reason,
    }
    return render(request, "portal/result.html", context)
