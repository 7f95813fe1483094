"""Keeps the pool of spares, and finds the deals that players ask for. Each step is one turn of a search."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.utils import timezone

from games.deals import daily_jobs, finding, pool
from games.deals.kinds import Kind
from games.models import DealRequest
from games.robots.levels import Grade
from games.rules.base import Rules
from games.rules.registry import GAMES, rules_for
from games.solver.picking import QUICK
from games.worker.runner import job

SPARES_A_GAME, MOST_SPARES, URGENT_BELOW = 120, 1000, 4
FAIR_SPARES = {Grade.EASY: 8, Grade.MEDIUM: 8, Grade.HARD: 4}
# Beyond these, the spares are a reserve for a burst. As a site may never need it, it is gathered slowly,
# and no robot spends time on it.
EVERYDAY_SPARES, RESERVE_PAUSE = sum(FAIR_SPARES.values()), timedelta(seconds=20)
# A grade that has been missed so many turns in a row is sought no faster than the reserve.
RARE_AFTER = 20
DEMAND_LASTS = timedelta(minutes=10)
HASTY = 20  # An effort that hardly shortens the line, so the deal comes sooner and its par is easier.
REQUEST_LIFE = timedelta(minutes=10)

# Turns taken in vain, which move a search back in line. So one that is hard starves no other.
spare_misses: Counter[tuple[str, Grade | None]] = Counter()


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

    def has_rested(self) -> bool:
        return self.tried_at + RESERVE_PAUSE <= timezone.now()

    def calls_for_more(self, count: int) -> bool:
        beyond = count - len(self.taken)
        return beyond < SPARES_A_GAME and (beyond < EVERYDAY_SPARES or self.has_rested())


demands: defaultdict[str, Demand] = defaultdict(Demand)


def add_a_spare(rules: Rules, grade: Grade | None, effort: int) -> bool:
    if found := finding.search(rules, grade, effort):
        finding.store(rules, found, Kind.SPARE)
    return found is not None


def shortages(game: str, stock: Counter[str | None], left: int) -> Iterator[tuple[Grade | None, int]]:
    """The grades that a game needs more of, each with how many it has, and last None for any winnable deal.

    `left` is its spares less those taken of late. So on a busy site, the deals that are cheapest come first.
    """
    demand = demands[game]
    for grade, wanted in FAIR_SPARES.items():
        if stock[grade] < wanted and (spare_misses[game, grade] < RARE_AFTER or demand.has_rested()):
            yield grade, stock[grade]
    if demand.calls_for_more(stock.total()):
        yield None, left


@job(every=1, yielding=True)
def keep_spares() -> bool:
    # Today's dailies come first. Meanwhile only the games that `/healthz` vouches for get spares, and few.
    is_starting = daily_jobs.is_starting()
    games = [game for game, rules in GAMES.items() if rules.is_original or not is_starting]
    stocks = {game: pool.counts_by_grade(rules_for(game)) for game in games}
    taken = {game: demands[game].given(stocks[game].total()) for game in games}
    left = {game: stocks[game].total() - taken[game] for game in games}
    line = {
        (game, grade): count + spare_misses[game, grade]
        for game in games
        for grade, count in shortages(game, stocks[game], left[game])
        if not is_starting or (left[game] < URGENT_BELOW and grade != Grade.HARD)
    }
    if not line:
        return False
    game, grade = min(line, key=lambda wanted: (line[wanted], left[wanted[0]]))
    spare_misses[game, grade] += 1
    demands[game].tried_at = timezone.now()
    is_running_out = stocks[game].total() < min(taken[game], SPARES_A_GAME // 4)
    if add_a_spare(rules_for(game), grade, HASTY if is_running_out else QUICK):
        demands[game].expected += 1
        del spare_misses[game, grade]
    return line[game, grade] < URGENT_BELOW


@job(every=0.2, yielding=True, when=DealRequest.objects.all())
def answer_deal_requests() -> bool:
    """In turns, so that hard options hold up nobody else."""
    request = DealRequest.objects.order_by("tried_at").first()
    if request is None:
        return False
    same = DealRequest.objects.filter(pk=request.pk, made_at=request.made_at)
    same.update(tried_at=timezone.now())
    grade = Grade(request.grade) if request.grade else None
    is_found = add_a_spare(rules_for(request.game, request.options), grade, QUICK)
    if is_found or request.made_at < timezone.now() - REQUEST_LIFE:
        same.delete()
    return True
