"""Finds winnable deals: dailies, spares, and those that players ask for. Each step tries one seed."""

from collections import Counter, defaultdict, deque
from datetime import date, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.contests import races
from games.deals import dailies, featured, pool
from games.deals.kinds import Kind
from games.models import Deal, DealRequest, Race
from games.rules.base import Rules
from games.rules.registry import GAMES, rules_for
from games.rules.shuffle import random_seed
from games.solver.picking import QUICK, THOROUGH, pick
from games.solver.search import warm_up
from games.worker.runner import job

SPARES_A_GAME, MOST_SPARES, URGENT_BELOW = 120, 1000, 4
# Beyond these, the spares are a reserve for a burst. It is gathered slowly, as a site may never need it.
EVERYDAY_SPARES, RESERVE_PAUSE = 20, timedelta(seconds=20)
DEMAND_LASTS = timedelta(minutes=10)
HASTY = 20  # An effort that hardly shortens the line, so the deal comes sooner and its par is easier.
REQUEST_LIFE = timedelta(minutes=10)
# The seeds that a more urgent daily may try before the next in line gets its turns.
HEAD_START = 10
AWAITED, TODAY, TOMORROW = range(3)  # The dailies by urgency. `/healthz` waits for the first.

# Seeds tried in vain, which move a game back in line. So one that is hard to find starves no other.
# A daily's are counted by the day on which they were tried, so that it starts afresh when its own day comes.
daily_misses: Counter[tuple[date, date, str]] = Counter()
spare_misses: Counter[str] = Counter()
room_misses: Counter[str] = Counter()


class Demand:
    """How many of a game's spares were taken of late, as told by their number from one look to the next."""

    def __init__(self) -> None:
        self.expected = 0
        self.tried_at = timezone.now()
        self.taken: deque[datetime] = deque(maxlen=MOST_SPARES - SPARES_A_GAME)

    def given(self, count: int) -> int:
        now = timezone.now()
        self.taken.extend([now] * (self.expected - count))
        self.expected = count
        while self.taken and self.taken[0] < now - DEMAND_LASTS:
            self.taken.popleft()
        return len(self.taken)

    def calls_for_more(self, count: int) -> bool:
        beyond = count - len(self.taken)
        has_rested = self.tried_at + RESERVE_PAUSE <= timezone.now()
        return beyond < SPARES_A_GAME and (beyond < EVERYDAY_SPARES or has_rested)


demands: defaultdict[str, Demand] = defaultdict(Demand)


def try_a_seed(rules: Rules, effort: int, kind: Kind, **fields: object) -> Deal | None:
    warm_up(rules)
    found = pick(rules, [random_seed()], effort)
    if found is None:
        return None
    return Deal.of(rules, found.seed, kind, line=" ".join(found.line), par=found.par, **fields)


def missing_dailies() -> dict[tuple[date, str], int]:
    """Each with its place in line."""
    today = dailies.today()
    days = (today, today + timedelta(days=1))
    made = set(Deal.objects.filter(date__in=days).values_list("date", "game"))

    def place(day: date, game: str) -> int:
        behind = TOMORROW if day > today else AWAITED if GAMES[game].is_original else TODAY
        return behind * HEAD_START + daily_misses[dailies.today(), day, game]

    return {
        (day, game): place(day, game) for day in days for game in dailies.games() if (day, game) not in made
    }


@job(every=3)
def make_dailies() -> bool:
    featured.mark()
    missing = missing_dailies()
    if not missing:
        daily_misses.clear()
        return False
    day, game = min(missing, key=missing.__getitem__)
    # Beforehand, so that a search which raises also loses its turn.
    daily_misses[dailies.today(), day, game] += 1
    effort = QUICK if day == dailies.today() else THOROUGH  # Nobody is waiting for tomorrow's.
    if daily := try_a_seed(rules_for(game), effort, Kind.DAILY, date=day, closes_at=dailies.closing_of(day)):
        with transaction.atomic():
            Deal.objects.bulk_create([daily], ignore_conflicts=True)  # The first worker's counts.
            featured.mark()
    return True


@job(every=1, yielding=True)
def keep_spares() -> bool:
    # Today's dailies come first. Meanwhile only the games that `/healthz` vouches for get spares, and few.
    is_starting = any(place < TOMORROW * HEAD_START for place in missing_dailies().values())
    counts = {
        game: pool.spares(rules_for(game)).count()
        for game, rules in GAMES.items()
        if rules.is_original or not is_starting
    }
    taken = {game: demands[game].given(count) for game, count in counts.items()}
    short = [game for game in counts if demands[game].calls_for_more(counts[game])]
    if is_starting:
        short = [game for game in short if counts[game] < URGENT_BELOW + taken[game]]
    if not short:
        return False
    game = min(short, key=lambda game: counts[game] - taken[game] + spare_misses[game])
    spare_misses[game] += 1
    demands[game].tried_at = timezone.now()
    is_running_out = counts[game] < min(taken[game], SPARES_A_GAME // 4)
    if deal := try_a_seed(rules_for(game), HASTY if is_running_out else QUICK, Kind.SPARE):
        deal.save()
        demands[game].expected += 1
        del spare_misses[game]
    return counts[game] < URGENT_BELOW + taken[game]


WITHOUT_A_DEAL = Race.objects.filter(started=False, deal=None)


@job(every=0.2, when=WITHOUT_A_DEAL)
def deal_to_waiting_rooms() -> bool:
    """A room that found no spare has thereby ordered one. Each game's oldest comes first."""
    firsts = {
        game: race_id
        for game in GAMES
        if (
            race_id := WITHOUT_A_DEAL.filter(game=game, options=rules_for(game).options)
            .order_by("created_at")
            .values_list("id", flat=True)
            .first()
        )
    }
    if not firsts:
        return False
    game = min(firsts, key=room_misses.__getitem__)
    room_misses[game] += 1
    if not pool.spares(rules_for(game)).exists():
        if (deal := try_a_seed(rules_for(game), HASTY, Kind.SPARE)) is None:
            return True
        deal.save()
    del room_misses[game]
    races.tend(firsts[game])
    return True


@job(every=0.2, yielding=True, when=DealRequest.objects.all())
def answer_deal_requests() -> bool:
    """In turns, so that hard options hold up nobody else."""
    request = DealRequest.objects.order_by("tried_at").first()
    if request is None:
        return False
    same = DealRequest.objects.filter(pk=request.pk, made_at=request.made_at)
    same.update(tried_at=timezone.now())
    if deal := try_a_seed(rules_for(request.game, request.options), QUICK, Kind.SPARE):
        deal.save()
    if deal or request.made_at < timezone.now() - REQUEST_LIFE:
        same.delete()
    return True
