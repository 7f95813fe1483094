from calendar import Calendar
from datetime import date, timedelta

from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.access.attempts import access_to
from games.access.visibility import Sight
from games.coaching import analyses, hints
from games.contests.matches import history, telling
from games.contests.whereabouts import contest_of
from games.deals import dailies
from games.models import Analysis, Attempt, Deal, Review
from games.play import carrying_on
from games.robots.levels import Grade
from games.rules.memory import memory_of
from games.rules.notation import HINT
from games.rules.registry import GAMES
from games.web.beside import beside_own
from players.problems import not_found


@require_safe
@never_cache
def game(request: HttpRequest, id: str) -> HttpResponse:
    """One page plays, watches or replays an attempt, by who looks."""
    access = access_to(request, id)
    snapshot, attempt = access.snapshot, access.attempt()
    if snapshot.game.is_over:
        mode = "replay" if Sight.LOG in access.sight else "watch"
    else:
        mode = "play" if access.is_own else "watch"
    start = {"attempt": attempt, "mode": mode, "now": timezone.now(), "sealed": snapshot.sealed}
    if mode == "play":
        log = [text for text, _time in access.log()]
        start["memory"] = memory_of(snapshot.game, log)
        if "seed" in attempt:  # With both, the device can turn the cards while the line is down.
            start["log"] = log
        if log[-1:] == [HINT]:  # It has been paid for.
            attempt |= hints.latest(snapshot)
    if mode == "play" and not snapshot.row.ranked:
        start["nextDeal"] = carrying_on.deal_after(snapshot)
    if contest := contest_of(snapshot.row, access.viewer.player_id):
        start["contest"] = contest._asdict()
    if mode == "replay":
        start["beside"] = beside_own(access)
    context = {
        "row": snapshot.row,
        "rules": snapshot.game.rules,
        "mode": mode,
        "contest": contest,
        "sealed": snapshot.sealed,
        "attempt": attempt,
        "replay_opens_at": snapshot.row.closes_at if mode == "watch" and snapshot.sealed else None,
        "has_seed": Sight.SEED in access.sight,
        "is_own": access.is_own,
        "has_cards": Sight.CARDS in access.sight,
        "start": start,
    }
    return render(request, "games/game.html", context)


@require_safe
def solution(request: HttpRequest, id: str) -> HttpResponse:
    """The solver's win: shorter than this game's, or from where it was lost, or else the deal's own."""
    access_to(request, id).require(Sight.SEED)
    deal = Deal.objects.get(attempts=id)
    found = (
        rows.filter(attempt_id=id).values_list("line", flat=True).first()
        for rows in (Review.objects.all(), Analysis.objects.filter(seq=None))
    )
    line = next(filter(None, found), deal.line)
    return render(request, "games/record.html", {"record": analyses.winning_record(deal, line)})


@require_safe
def practice(request: HttpRequest) -> HttpResponse:
    player_id = request.user.pk or ""
    ended = Attempt.objects.filter(player_id=player_id, ranked=True, ended=True, deal__date=dailies.today())
    finished_today, last = dict(ended.values_list("deal__game", "id")), carrying_on.last_deals(player_id)
    context = {
        "games": [(game, last.get(game), finished_today.get(game)) for game in GAMES],
        "grades": tuple(Grade),
        "unfinished": carrying_on.unfinished([player_id]).select_related("deal")[:60],
    }
    return render(request, "games/practice.html", context)


@require_safe
def shared_deal(request: HttpRequest, id: str) -> HttpResponse:
    """Where a link to someone's deal leads. While the deal is sealed, the ranked attempt comes first.

    A finished game on an open deal is a challenge.
    """
    attempt = get_object_or_404(Attempt.objects.select_related("deal__race", "player"), id=id)
    deal = attempt.deal
    own = deal.attempts.filter(player_id=request.user.pk or "", ranked=True).first() if deal.sealed else None
    context = {
        "attempt": attempt,
        "deal": deal,
        "rules": deal.rules,
        "own": own,
        "can_practise": not deal.sealed or (own and own.ended),
        "can_start": deal.date == dailies.today() and deal.game in dailies.games(),
    }
    if attempt.ended and attempt.moves and attempt.player.is_active and not (deal.sealed or attempt.offline):
        context |= {"to_beat": telling.to_beat(attempt), "challengers": history.challengers_of(id)}
        return render(request, "games/match/challenge.html", context)
    return render(request, "games/shared_deal.html", context)


@require_safe
def archive(request: HttpRequest) -> HttpResponse:
    """A month of one game's closed dailies."""
    closed = dailies.closed()
    this_month = dailies.today().replace(day=1)
    first_month = (closed.aggregate(first=Min("date"))["first"] or this_month).replace(day=1)
    try:
        month = date.fromisoformat(f"{request.GET['month']}-01") if "month" in request.GET else this_month
    except ValueError:
        raise not_found() from None
    month = max(first_month, min(month, this_month))
    of_month = list(closed.filter(date__year=month.year, date__month=month.month).only("game", "date"))
    games = [game for game in GAMES if game in {*dailies.games(), *(daily.game for daily in of_month)}]
    if (game := request.GET.get("game", games[0])) not in GAMES:
        raise not_found()
    by_day = {daily.date: daily for daily in of_month if daily.game == game}
    wins = Attempt.objects.filter(player_id=request.user.pk or "", status="won", deal__in=by_day.values())
    context = {
        "game": game,
        "games": games,
        "month": month,
        "weeks": [
            [(day, by_day.get(day)) for day in week]
            for week in Calendar().monthdatescalendar(month.year, month.month)
        ],
        "won": set(wins.values_list("deal_id", flat=True)),
        "is_empty": not by_day,
        "earlier": month - timedelta(days=1) if month > first_month else None,
        "later": month + timedelta(days=31) if month < this_month else None,
    }
    return render(request, "games/archive.html", context)


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise not_found()
    return render(request, "games/rules.html", {"game": game, "games": GAMES})
