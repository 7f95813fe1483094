"""Who has won each league's week. A week is crowned once, and after that only a judgement changes it."""

from collections.abc import Collection
from datetime import date, timedelta

from django.db.models import Max, Q

from games.deals import dailies, featured
from games.models import Deal
from leaderboard.models import CrownedWeek, League
from leaderboard.periods.points import Period, Tally, daily_points
from players.models import Player
from players.slices import one_slice

WEEK = timedelta(weeks=1)


def crown_next_week() -> bool:
    """The earliest that is over, once all its dailies are rated and so have their verdicts."""
    latest = CrownedWeek.objects.aggregate(week=Max("week"))["week"]
    later = Deal.objects.filter(date__gte=latest + WEEK if latest else date.min)
    day = later.order_by("date").values_list("date", flat=True).first()
    if day is None or (week := Period.around("week", day)).last >= dailies.today():
        return False
    of_week = later.filter(date__lte=week.last)
    if of_week.filter(rated=None).exists():
        return False
    games = {name for daily in of_week.only("game", "featured") for name in featured.names_of(daily)}
    for league in list(League.objects.only("games")):
        for game in games.intersection(league.games):
            _crown(league, game, week)
    CrownedWeek.objects.create(week=week.first)
    return True


def review(game: str, week: Period, judged: Collection[str]) -> None:
    """After these players' results were struck or let stand, in the leagues where they had a part."""
    if CrownedWeek.objects.filter(week__gte=week.first).exists():
        were_in = League.objects.filter(memberships__player__in=judged, memberships__joined_on__lte=week.last)
        had_won = League.objects.filter(wins__player__in=judged, wins__game=game, wins__week=week.first)
        for league in {*were_in, *had_won}:
            if game in league.games or league.wins.filter(game=game, week=week.first).exists():
                _crown(league, game, week)


def _crown(league: League, game: str, week: Period) -> None:
    """Among those who had joined by the week's end. A winner who has left since keeps their claim."""
    wins = league.wins.filter(game=game, week=week.first)
    members = league.memberships.filter(joined_on__lte=week.last)
    among = Player.objects.filter(Q(id__in=members.values("player")) | Q(id__in=wins.values("player")))
    sums = Tally("week").plus(daily_points(game, week.first, week.last, among=among.values("id"))).sums()
    most = max((each.points for each in sums.values()), default=0)
    winners = {(player_id, most) for player_id, each in sums.items() if each.points == most}
    if winners != set(wins.values_list("player", "points")):
        with one_slice():
            wins.delete()
            for player_id, points in winners:
                league.wins.create(game=game, week=week.first, player_id=player_id, points=points)
