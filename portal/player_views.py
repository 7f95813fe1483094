"""The pages about one player: their profile, and how a game of theirs went."""

from collections.abc import Hashable
from datetime import date
from functools import lru_cache

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from games.access.attempts import access_to
from games.access.visibility import Sight
from games.deals import dailies
from leaderboard.daily import against_robots, outcomes
from leaderboard.models import Board
from leaderboard.views import start_of
from players.models import Player
from players.prepared import prepared
from players.problems import not_found
from portal import charts, fingerprints, former, profiles


@prepared
def _active(player_id: str) -> QuerySet[Player]:
    return Player.objects.filter(id=player_id, is_active=True)


@lru_cache(maxsize=256)
def _history(player: Player, start: int, today: date, *also_kept_by: Hashable) -> str:
    """The part of a profile that is the same for all who look, and holds no name."""
    shown = profiles.profile(player, start)
    context = {
        "profile": shown,
        "calendar": charts.calendar(shown["days"], today),
        "records": [
            (record, charts.line(record["ratings"]))
            for record in shown["records"]
            if record["played"] or record["ratings"]
        ],
    }
    return render_to_string("portal/history.html", context)


@require_safe
def profile(request: HttpRequest, id: str) -> HttpResponse:
    if not (found := _active(id)):
        if heir := former.active_player(id):
            return redirect(heir)
        raise not_found()
    kept_by = fingerprints.of_history(id), get_language()
    history = _history(found[0], start_of(request), dailies.today(), *kept_by)
    return render(request, "portal/profile.html", {"profile": found[0].public(), "history": history})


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
        "is_struck": stored and not listed,
        "has_profile": access.snapshot.row.is_active,
        "has_log": Sight.LOG in access.sight,
        "over_par": game.moves - (access.snapshot.row.par or 0),
        "result": listed,
        "standing": standing,
        "robots": listed and against_robots.compare(listed, access),
        "bars": standing and charts.bars(standing["distribution"], game.placed),
        "share_text": outcomes.share_text(access, standing),
        "strike_reason": access.is_own and stored and stored.strike_reason,
    }
    return render(request, "portal/result.html", context)
