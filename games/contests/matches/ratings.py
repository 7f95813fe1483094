"""Match ratings: one for each game, apart from the dailies'."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import groupby

from django.db import transaction
from django.db.models import QuerySet

from games.contests.strength import PROVISIONAL_ABOVE, Strength, after_deal
from games.models import Match, MatchRating, Side
from players.prepared import prepared

BATCH = 500


@prepared
def _stored(player_ids: list[str]) -> QuerySet[MatchRating]:
    return MatchRating.objects.filter(player__in=player_ids)


def strengths(wanted: Iterable[tuple[str, str]]) -> defaultdict[tuple[str, str], Strength]:
    """By player and game. Someone who is not rated has a newcomer's."""
    stored = _stored([player_id for player_id, _ in wanted])
    return defaultdict(Strength, {(each.player_id, each.game): each.strength for each in stored})


def rate_match(match: Match, sides: Sequence[Side]) -> None:
    """Stores the new ratings, and notes the change on the sides, which the caller stores."""
    rows = [
        MatchRating.objects.select_for_update().get_or_create(
            player_id=side.player_id, game=match.game, defaults=_fresh(match)
        )[0]
        for side in sides
    ]
    _move(match, sides, rows)
    MatchRating.objects.bulk_update(rows, ["rating", "deviation", "rated_at"])


@transaction.atomic
def recount() -> None:
    """From the stored results. A match whose other player has been deleted no longer counts."""
    MatchRating.objects.all().delete()
    rows: dict[tuple[str, str], MatchRating] = {}
    rated = Side.objects.filter(match__rated=True).exclude(result="").select_related("match")
    every = list(rated.order_by("match__finished_at", "match", "player"))
    for match, group in groupby(every, lambda side: side.match):
        if len(sides := list(group)) == 2:
            fresh = (
                MatchRating(player_id=side.player_id, game=match.game, **_fresh(match)) for side in sides
            )
            _move(match, sides, [rows.setdefault((row.player_id, row.game), row) for row in fresh])
    MatchRating.objects.bulk_create(rows.values(), BATCH)
    Side.objects.bulk_update(every, ["rating_before", "rating_after"], BATCH)


def _fresh(match: Match) -> dict[str, object]:
    return {**Strength()._asdict(), "rated_at": _time_of(match)}


def _time_of(match: Match) -> datetime:
    return match.finished_at or match.created_at


def _move(match: Match, sides: Sequence[Side], rows: Sequence[MatchRating]) -> None:
    now = _time_of(match)
    before = [row.strength.after_days(max(0, (now - row.rated_at).days)) for row in rows]
    ranks = [2 if side.result == Side.Result.LOST else 1 for side in sides]
    after = after_deal(list(zip(before, ranks, strict=True)))
    for side, row, old, new, rival in zip(sides, rows, before, after, before[::-1], strict=True):
        # Otherwise a settled player could live off new guests.
        is_free = side.result == Side.Result.WON and old.deviation <= PROVISIONAL_ABOVE < rival.deviation
        if not is_free:
            row.rating, row.deviation, row.rated_at = new.rating, new.deviation, now
        side.rating_before, side.rating_after = old.rating, row.rating
