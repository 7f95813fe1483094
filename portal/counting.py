"""Which of a player's games count, and for what. Nothing is stored: ended games are kept for ever.

A game counts as played, and perhaps as won, if a card was moved in it and its result stands. It can set a
record only if the cards were new to its player, and were played from the deal. A device that plays
offline holds every card and its own clock, so its deals count as chosen, and set no record of any kind.
"""

from collections.abc import Iterator
from datetime import datetime
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import BooleanField, Case, Exists, F, OuterRef, Q, QuerySet, When

from games.deals.kinds import Kind
from games.models import Attempt, Entry
from games.rules.base import Rules
from games.rules.notation import ASIDES
from games.rules.registry import rules_for
from leaderboard.models import Board
from players.prepared import prepared


class Counted(NamedTuple):
    id: str
    rules: Rules  # Without what only picks the deal.
    ended_at: datetime
    is_practice: bool
    is_won: bool
    placed: int
    moves: int
    milliseconds: int
    sets_records: bool


def has_a_move() -> Q:
    """For attempts. The log need be read only where hints may be all."""
    in_log = Exists(Entry.objects.filter(attempt=OuterRef("id")).exclude(text__in=ASIDES))
    return Q(moves__gt=F("head_start")) & (Q(is_clean=True) | Q(in_log))


def is_not_struck() -> Q:
    return Q(result__board=None) | Q(result__board__in=[Board.PEOPLE, Board.BOTS])


def is_a_game() -> Q:
    return Q(verified=True) & is_not_struck() & has_a_move()


def is_from_an_unknown_deal() -> Q:
    return Q(head_start=0, deal__seed_chosen=False)


def _whether(condition: Q) -> Case:
    return Case(When(condition, then=True), default=False, output_field=BooleanField())


def _attempts(player_id: str) -> QuerySet[Attempt, Any]:
    """Also those that do not count, since they show which cards the player has met."""
    own = Attempt.objects.filter(player_id=player_id).order_by("started_at", "-ranked", "id")
    judged = own.annotate(counts=_whether(is_a_game()), is_unknown=_whether(is_from_an_unknown_deal()))
    return judged.values_list(
        *("id", "deal_id", "deal__game", "deal__options", "ranked", "changed_at", "ended", "status"),
        *("placed", "moves", "milliseconds", "counts", "is_unknown"),
        *("deal__kind", "deal__commitment"),
        named=True,
    )


_in_any_game = prepared(_attempts)
_in_one_game = prepared(lambda player_id, game: _attempts(player_id).filter(deal__game=game))


def _cards_of(rows: list[Any]) -> dict[str, object]:
    """What tells each attempt's cards from others: its deal, but a recording is raced on a copy of one."""
    seeds = {row.id: (row.deal__game, row.deal__commitment) for row in rows}
    copied = {seeds[row.id] for row in rows if row.deal__kind == Kind.MATCH and not row.is_unknown}
    return {row.id: seeds[row.id] if seeds[row.id] in copied else row.deal_id for row in rows}


def games_of(player_id: str, game: str | None = None) -> Iterator[Counted]:
    """In the order in which they ended. The cards are new in a game that both began and ended first."""
    rows = _in_one_game(player_id, game) if game else _in_any_game(player_id)
    cards = _cards_of(rows)
    began_first = {cards[row.id]: row.id for row in reversed(rows)}
    ended_first: dict[object, str] = {}
    variants: dict[tuple[object, ...], Rules] = {}
    for row in sorted((row for row in rows if row.ended), key=attrgetter("changed_at")):
        is_new = ended_first.setdefault(cards[row.id], row.id) == row.id == began_first[cards[row.id]]
        if not row.counts:
            continue
        if (key := (row.deal__game, *row.deal__options.items())) not in variants:
            variants[key] = variant_of(rules_for(row.deal__game, row.deal__options))
        yield Counted(
            id=row.id,
            rules=variants[key],
            ended_at=row.changed_at,
            is_practice=not row.ranked,
            is_won=row.status == "won",
            placed=row.placed,
            moves=row.moves,
            milliseconds=row.milliseconds,
            sets_records=is_new and row.is_unknown,
        )


def variant_of(rules: Rules) -> Rules:
    """The rules that games are compared under: the same, but without a deal's number."""
    numbered = {option.name for option in rules.offered if option.numbers}
    return rules_for(
        rules.name, {name: value for name, value in rules.options.items() if name not in numbered}
    )
