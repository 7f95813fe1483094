from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.looking import look_at
from games.visibility import Sight


@require_safe
def game(request: HttpRequest, id: str) -> HttpResponse:
    """One page plays, watches or replays an attempt, by who looks."""
    look = look_at(request, id)
    snapshot, attempt = look.snapshot, look.attempt()
    mode = "play" if look.is_own and not snapshot.game.is_over else "watch"
    context = {
        "row": snapshot.row,
        "rules": snapshot.game.rules,
        "mode": mode,
        "sealed": snapshot.sealed,
        "attempt": attempt,
        "is_own": look.is_own,
        "has_cards": Sight.CARDS in look.sight,
        "start": {"attempt": attempt, "mode": mode, "now": timezone.now()},
    }
    return render(request, "games/game.html", context)
