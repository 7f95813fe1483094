"""What players wait for, in five queries however many they are."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from games.models import Attempt, Entrant, Round, Seat, Side
from players.prepared import prepared


class Wait(NamedTuple):
    """A place in a contest, until its game is over. `kind` names the route of the contest's page."""

    kind: str
    id: str
    starts_at: datetime | None = None  # Set during the countdown.
    attempt_id: str | None = None  # Set while the game is open.

    @property
    def key(self) -> str:
        """What a page knows its own contest by. A seek may change its id, and nobody is in two matches."""
        return self.kind if self.kind == "match" else self.id


def waits_of(player_ids: Collection[str]) -> defaultdict[str, list[Wait]]:
    found = defaultdict[str, list[Wait]](list)
    # In this order, a heat that starts meanwhile is found twice rather than never.
    for player_id, wait in (*_before_the_start([*player_ids]), *_at_the_table([*player_ids])):
        found[player_id].append(wait)
    return found


@prepared
def _seats(player_ids: list[str]) -> QuerySet[Seat, tuple[str, str, datetime | None]]:
    seats = Seat.objects.filter(player__in=player_ids, race__started=False)
    return seats.values_list("player", "race", "race__starts_at")


@prepared
def _sides(player_ids: list[str]) -> QuerySet[Side, tuple[str, str, datetime | None]]:
    sides = Side.objects.filter(player__in=player_ids, match__started=False, match__finished_at=None)
    return sides.values_list("player", "match", "match__starts_at")


@prepared
def _places(player_ids: list[str]) -> QuerySet[Entrant, tuple[str, str]]:
    entrants = Entrant.objects.filter(player__in=player_ids, state=Entrant.State.IN)
    return entrants.filter(tournament__finished_at=None).values_list("player", "tournament")


@prepared
def _open_games(player_ids: list[str], now: datetime) -> QuerySet[Attempt, tuple[Any, ...]]:
    games = Attempt.objects.filter(
        player__in=player_ids, ranked=True, ended=False, verified=None, deal__closes_at__gt=now
    )
    return games.values_list("player", "id", "deal__race", "deal__match", "deal__round__tournament")


def _before_the_start(player_ids: list[str]) -> Iterator[tuple[str, Wait]]:
    for kind, rows in (("race", _seats), ("match", _sides)):
        for player_id, contest_id, starts_at in rows(player_ids):
            yield player_id, Wait(kind, contest_id, starts_at)
    if places := _places(player_ids):
        coming = Round.objects.filter(is_next=True, tournament__in={each for _, each in places})
        countdowns = dict(coming.values_list("tournament", "starts_at"))
        for player_id, tournament_id in places:
            yield player_id, Wait("tournament", tournament_id, countdowns.get(tournament_id))


def _at_the_table(player_ids: list[str]) -> Iterator[tuple[str, Wait]]:
    for player_id, attempt_id, *contests in _open_games(player_ids, timezone.now()):
        for kind, contest_id in zip(("race", "match", "tournament"), contests, strict=True):
            if contest_id:
                yield player_id, Wait(kind, contest_id, attempt_id=attempt_id)


def frame(waits: Collection[Wait]) -> dict[str, object]:
    """`calls` are the games that are open, and then the countdowns."""
    calls = [
        {
            "kind": wait.kind,
            "key": wait.key,
            "started": bool(wait.attempt_id),
            "url": reverse("game", args=[wait.attempt_id])
            if wait.attempt_id
            else reverse(wait.kind, args=[wait.id]),
        }
        for wait in sorted(waits, key=lambda wait: not wait.attempt_id)
        if wait.attempt_id or wait.starts_at
    ]
    return {"type": "calls", "waits": sorted({wait.key for wait in waits}), "calls": calls}
