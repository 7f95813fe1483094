"""Heats for the tests that use Django's test client."""

from games.deals.kinds import Kind
from games.models import Deal
from games.rules.registry import rules_for
from tests.support.games import SEED, hinted_line


def stock(count, game="yukon", seed=SEED):
    Deal.objects.bulk_create(Deal.of(rules_for(game), seed, Kind.SPARE) for _ in range(count))


def game_of(player, attempt_id):
    return player.get(f"/attempts/{attempt_id}").json()


def play_part(player, attempt_id, moves, *, resign=True):
    """So many moves of the test seed's winning line, or with None the whole win."""
    attempt = game_of(player, attempt_id)
    ending = ["resign"] if resign and moves is not None else []
    return player.play(attempt, *hinted_line(attempt["game"])[attempt["seq"] : moves], *ending)
