"""A tournament's pages. Those that a crowd loads are shells, which a socket fills."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.contests.schemas import stamp
from games.contests.tournaments import addresses, entrants, hosting, rounds, showing
from games.contests.tournaments.presets import presets
from games.contests.tournaments.table_feeds import DealingFeed, SeatFeed
from games.contests.whereabouts import Contest
from games.deals.kinds import Kind, terms_of
from games.live.feed import Feed
from games.models import Attempt, Round, Tournament
from games.rules.registry import GAMES
from players import rates
from players.prepared import prepared


@require_safe
def new(request: HttpRequest) -> HttpResponse:
    context = {
        "presets": presets(),
        "games": GAMES,
        "most_rounds": hosting.MOST_ROUNDS,
        "most_minutes": hosting.MOST_MINUTES,
    }
    return render(request, "games/tournament/new.html", context)


@require_safe
def by_code(request: HttpRequest, code: str, to: str) -> HttpResponse:
    return redirect(to, addresses.find(code, rates.address_of(request)).id)


@require_safe
@never_cache
def page(request: HttpRequest, id: str, template: str) -> HttpResponse:
    """The players' page, or the projector's."""
    tournament = get_object_or_404(Tournament, id=id)
    every = list(tournament.rounds.all())
    start = {"id": id, "me": request.user.pk, "now": timezone.now(), "most": entrants.MOST}
    context = {
        "tournament": tournament,
        "rounds": every,
        "is_host": request.user.is_authenticated and tournament.host_id == request.user.pk,
        "short_path": addresses.short_path(tournament),
        "start": start | {"goals": [round_.rules.goal for round_ in every]},
    }
    return render(request, f"games/tournament/{template}.html", context)


@prepared
def _rounds(tournament_id: str, number: int) -> QuerySet[Round]:
    return Round.objects.select_related("deal", "tournament").filter(tournament=tournament_id, number=number)


def _round(tournament_id: str, number: int) -> Round | None:
    return next(iter(_rounds(tournament_id, number)), None)


@require_safe
def round_results(request: HttpRequest, id: str, number: int) -> HttpResponse:
    """Every game of a round."""
    round_ = _round(id, number)
    if not (round_ and round_.started):
        return redirect(get_object_or_404(Tournament, id=id))
    field = showing.field_of(round_, dict(round_.tournament.entrants.values_list("player", "state")))
    return render(request, "games/tournament/round.html", {"round": round_, "rows": field.values()})


@require_safe
@never_cache
def empty_table(request: HttpRequest, id: str, number: int) -> HttpResponse:
    """The game's page without its cards, loaded during the countdown. `DealingFeed` brings them."""
    if not request.user.is_authenticated:
        return redirect(get_object_or_404(Tournament, id=id))
    round_ = _round(id, number)
    if not (round_ and round_.deal and round_.starts_at) or round_.started:
        games = Attempt.objects.filter(deal__round__tournament=id, deal__round__number=number, ranked=True)
        own = games.filter(player=request.user.pk).values_list("id", flat=True).first()
        return redirect("game", own) if own else redirect(get_object_or_404(Tournament, id=id))
    contest, deal = Contest("tournament", id), round_.deal
    terms = terms_of(Kind.ROUND, **rounds.terms_in(round_.tournament))
    row = {
        "game": round_.game,
        "options": round_.options,
        "kind": deal.kind,
        "ranked": True,
        "clean": True,
        "moves": 0,
        "player": request.user.public(),
        "grade": deal.grade,
        "par": deal.par,
        "forbidden": terms.forbidden,
        "watchable": request.user.watchable,
    }
    start = {
        "attempt": row,
        "mode": "play",
        "now": timezone.now(),
        "sealed": True,
        "contest": contest._asdict(),
        "dealing": {"number": number, "starts_at": stamp(round_.starts_at)},
    }
    context = {"row": row | {"terms": terms}, "attempt": row, "rules": round_.rules, "mode": "play"}
    context |= {"contest": contest, "sealed": True, "is_own": True, "has_cards": True, "start": start}
    return render(request, "games/tournament/empty_table.html", context)


def _polled(request: HttpRequest, feed: Feed) -> HttpResponse:
    """A socket's first frame, for a page that cannot open one."""
    player_id = request.user.pk or ""
    reading = feed.read([player_id])
    return HttpResponse(
        reading.personal(player_id) if reading.personal else reading.frame, "application/json"
    )


@require_safe
def dealing(request: HttpRequest, id: str, number: int) -> HttpResponse:
    return _polled(request, DealingFeed(id, number))


@require_safe
def seat(request: HttpRequest, id: str) -> HttpResponse:
    return _polled(request, SeatFeed(id))
