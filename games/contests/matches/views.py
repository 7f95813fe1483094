"""A match's page, and its two games side by side."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.access.attempts import access_to
from games.contests.matches import playback, showing, telling, upkeep
from games.models import Match
from games.rules.game import steps
from games.rules.view import view
from games.web import beside
from players import rates
from players.problems import not_found


@require_safe
@never_cache  # The back button must not bring back a search that is over.
def match_page(request: HttpRequest, id: str) -> HttpResponse:
    match = upkeep.load(id)
    story = telling.story(match, request.user.pk)
    context = {
        "story": story,
        "rules": match.rules,
        "start": {"match": story["shown"], "me": request.user.pk, "now": timezone.now()},
    }
    if story["own"] and match.rematch_of:
        context["asked"] = telling.story(match.rematch_of, request.user.pk)["shown"]["opponent"]
    if story["stage"] == "ended":
        undecided = Match.objects.filter(sides__player=request.user.pk or "", finished_at=None)
        context["elsewhere"] = undecided.exclude(opponent="").order_by("-created_at").first()
    return render(request, "games/match/page.html", context)


@require_safe
def side_by_side(request: HttpRequest, id: str) -> HttpResponse:
    """A robot's log is as secret as a player's, so nothing is shown while the deal is sealed."""
    rates.REPLAYS.spend(rates.address_of(request), 2)
    match = upkeep.load(id)
    if not (match.started and match.deal):
        raise not_found()
    if match.deal.sealed:
        return render(request, "games/beside_sealed.html", {"closes_at": match.deal.closes_at}, status=403)
    shown = showing.shown(match)
    own = showing.side_of(shown, request.user.pk)
    sides = sorted((side for side in shown["sides"] if side["progress"]), key=lambda side: side is not own)
    if len(sides) < 2:
        raise not_found()
    return beside.render_sides(request, match.rules, *(_filmed(request, match, side) for side in sides))


def _filmed(request: HttpRequest, match: Match, side: dict[str, Any]) -> beside.Side:
    if side["attempt"]:
        filmed = beside.Side.of(access_to(request, side["attempt"]))
        return filmed._replace(mark=_("recording")) if side["kind"] == Match.Opponent.RECORDING else filmed
    game = playback.of(match)
    if not (game and match.deal):
        raise not_found()
    views = [view(step) for step in steps(match.deal.dealt(), game.log)]
    film: dict[str, object] = {"moves": game.log, "times": game.times[1:], "steps": views, "next": None}
    return beside.Side(side["name"], _("robot"), match.get_absolute_url(), film)
