"""Fair deals whose seeds anyone may have, so that a device can deal them with no network.

Each was a spare, and is a practice deal with a known seed from then on.
"""

from django.db import transaction
from django.db.models import QuerySet

from games.deals import dailies, pool
from games.deals.kinds import Kind
from games.models import Deal, in_game_order
from games.robots.levels import Grade
from games.rules.base import Rules
from games.rules.shuffle import commitment
from players.prepared import prepared

ON_OFFER = 3  # Of each game and grade.


def on_offer() -> QuerySet[Deal]:
    """Within a game, the newest first."""
    return Deal.objects.filter(is_on_offer=True).order_by(in_game_order(), "-published_on", "-id")


_offered = prepared(lambda: on_offer().values_list("game", "grade", "seed"))


def offered() -> list[dict[str, str | None]]:
    """Every new phone in a crowd asks for these."""
    return [{"game": game, "grade": grade, "seed": seed} for game, grade, seed in _offered()]


def find(rules: Rules, seed: str) -> Deal | None:
    """Only among the published, or the answer would confirm a guess at a secret seed."""
    published = Deal.objects.filter(published_on__isnull=False, commitment=commitment(seed))
    return published.filter(game=rules.name, options=rules.options, rules_version=rules.version).first()


@transaction.atomic
def publish(rules: Rules, grade: Grade) -> None:
    """A spare, in place of the oldest on offer."""
    if deal := pool.take(rules, Kind.PRACTICE, grade):
        Deal.objects.filter(id=deal.id).update(
            seed_chosen=True, published_on=dailies.today(), is_on_offer=True
        )
        alike = on_offer().filter(game=rules.name, grade=grade).values_list("id", flat=True)
        Deal.objects.filter(id__in=list(alike[ON_OFFER:])).update(is_on_offer=False)
