"""A season's final table is stored once. No later result, strike, member or recount changes it."""

from collections.abc import Iterator
from itertools import pairwise

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.models import Attempt
from games.worker.runner import for_each
from games.worker.waiting import if_possible_now
from leaderboard.models import League, Season, SeasonPlace
from leaderboard.seasons import counting
from leaderboard.seasons.counting import Line
from players.models import Departure, Player


def crown_due() -> bool:
    """True if any was crowned. One that has to wait holds up no other."""
    due = Season.objects.filter(players=None, closes_at__lte=timezone.now()).select_related("league")
    return for_each(due.order_by("closes_at"), _crown)


def crown_if_due(season: Season) -> None:
    """For a reader who comes before the worker."""
    if season.players is None and season.closes_at <= timezone.now():
        with if_possible_now():
            _crown(season)
        season.refresh_from_db(fields=["players"])


def _crown(season: Season) -> bool:
    dailies, among = counting.dailies_of(season), season.contenders()
    games = Attempt.objects.filter(deal__in=list(dailies), player__in=among, ranked=True)
    is_merging = Departure.objects.filter(Q(player__in=among) | Q(heir__in=among)).exists()
    if is_merging or games.filter(Q(ended=False) | Q(verified=None)).exists():
        return False
    lines = counting.order(counting.days_of(dailies, among), season.best_days)
    season.players, season.digest = len(lines), counting.digest_of(dailies, among)
    with transaction.atomic():
        # The count held no lock, so it stands only if no member or result has changed since it began.
        unchanged = League.objects.filter(id=season.league_id, revision=season.league.revision)
        if not unchanged.select_for_update().first():
            return False
        if not Season.objects.filter(id=season.id, players=None).exists():
            return False
        SeasonPlace.objects.bulk_create(SeasonPlace(season=season, **line._asdict()) for line in lines)
        season.save(update_fields=["players", "digest"])
    return True


def merge(guest: Player, account: Player, **_signal: object) -> None:
    """Where both have a place, the better one is kept."""
    for place in guest.season_places.all():
        account.season_places.filter(season=place.season_id, rank__gt=place.rank).delete()
    guest.season_places.exclude(season__places__player=account).update(player=account)


def faults() -> Iterator[tuple[str, str]]:
    for season in list(Season.objects.exclude(players=None)):
        if fault := _fault_in(season):
            yield f"season {season.id}", fault


def _fault_in(season: Season) -> str | None:
    """After a strike, a merge or a deletion it cannot be counted again, and only its order is checked."""
    stored = [Line(*row) for row in season.places.order_by("rank").values_list(*Line._fields)]
    for ahead, behind in pairwise(stored):
        one, other = (ahead.points, ahead.firsts), (behind.points, behind.firsts)
        if one < other or (one == other) != (ahead.rank == behind.rank):
            return "its ranks do not follow from its points"
    dailies, among = counting.dailies_of(season), season.places.values("player")
    is_whole = len(stored) == season.players and counting.digest_of(dailies, among) == season.digest
    if is_whole and set(counting.order(counting.days_of(dailies, among), season.best_days)) != set(stored):
        return "its table is not what its games give"
    return None
