"""Deals for the heats that found no spare. With default options, each has thereby ordered one."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet

from games.contests.matches import upkeep as matches
from games.contests.races import rooms
from games.contests.tournaments import rounds
from games.deals import pool
from games.deals.spare_jobs import HASTY, add_a_spare
from games.models import Match, Race, Round
from games.rules.registry import GAMES, rules_for
from games.worker.runner import job

ROOMS = Race.objects.filter(started=False, deal=None).order_by("created_at")
MATCHES = Match.objects.filter(finished_at=None, deal=None).exclude(opponent="").order_by("created_at")
ROUNDS = Round.objects.filter(is_next=True, deal=None).order_by("id")

# Turns taken in vain, which move a game back in line. So one that is hard starves no other.
misses: Counter[str] = Counter()


def _deal_to_one(waiting: QuerySet[Any], tend: Callable[[Any], object]) -> bool:
    """Each game's oldest comes first."""
    firsts = {
        game: heat
        for game in GAMES
        if (heat := waiting.filter(game=game, options=rules_for(game).options).first())
    }
    if not firsts:
        return False
    game = min(firsts, key=misses.__getitem__)
    misses[game] += 1
    if pool.spares(rules_for(game)).exists() or add_a_spare(rules_for(game), None, HASTY):
        del misses[game]
        tend(firsts[game])
    return True


@job(every=0.2, when=ROOMS)
def deal_to_waiting_rooms() -> bool:
    return _deal_to_one(ROOMS, lambda race: rooms.tend(race.id))


@job(every=0.2, when=MATCHES)
def deal_to_waiting_matches() -> bool:
    return _deal_to_one(MATCHES, matches.tend)


@job(every=0.5, when=ROUNDS)
def deal_to_waiting_rounds() -> bool:
    return _deal_to_one(ROUNDS, lambda round_: rounds.tend(round_.tournament_id))
