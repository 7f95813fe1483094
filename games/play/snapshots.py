"""Attempts as they stand, at a cost that does not grow with the log."""

import logging
import operator
import threading
from collections import OrderedDict, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import reduce
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.deals.kinds import Terms, terms_of
from games.models import Attempt, Entry, opening
from games.rules.base import Options
from games.rules.errors import Refusal
from games.rules.game import Game, deal, legal_moves, replay
from games.rules.registry import rules_for
from games.rules.view import Figures, figures
from players.prepared import prepared

logger = logging.getLogger(__name__)

CACHED_GAMES = 5000


class Row(NamedTuple):
    """What the live path needs of an attempt, its deal and its player."""

    id: str
    seq: int
    milliseconds: int
    ranked: bool
    started_at: datetime
    changed_at: datetime
    paused_at: datetime | None
    paused_milliseconds: int
    head_start: int
    offline_key: str | None
    deal_id: int
    kind: str
    game: str
    options: Options
    seed_chosen: bool
    date: date | None
    closes_at: datetime | None
    par: int | None
    grade: str | None
    forbids: str
    boards: str
    race_id: str | None
    player_id: str
    name: str
    is_bot: bool
    is_active: bool
    watchable: bool

    @property
    def offline(self) -> bool:
        return self.offline_key is not None

    @property
    def terms(self) -> Terms:
        return terms_of(self.kind, self.forbids, self.boards)

    @property
    def forbidden(self) -> tuple[str, ...]:
        """Practice on the same deal afterwards has every aid."""
        return self.terms.forbidden if self.ranked else ()


COLUMNS = (
    *("id", "seq", "milliseconds", "ranked", "started_at"),
    *("changed_at", "paused_at", "paused_milliseconds", "head_start", "offline_key"),
    *(
        "deal_id",
        "deal__kind",
        "deal__game",
        "deal__options",
        "deal__seed_chosen",
        "deal__date",
        "deal__closes_at",
        "deal__par",
        "deal__grade",
        "deal__forbids",
        "deal__boards",
        "deal__race",
    ),
    *("player_id", "player__name", "player__is_bot", "player__is_active", "player__watchable"),
)


@dataclass(slots=True)
class Snapshot:
    row: Row
    game: Game
    sealed: bool
    legal: list[str] = field(repr=False)
    figures: Figures
    frames: dict[object, str] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, row: Row, game: Game, sealed: bool, known: "Snapshot | None" = None) -> "Snapshot":
        """`known` spares finding the legal moves again, if it has the same game."""
        if known and known.game is game:
            return cls(row, game, sealed, known.legal, known.figures)
        legal = legal_moves(game)
        return cls(row, game, sealed, legal, figures(game, legal))

    @property
    def overdue(self) -> bool:
        """Its deal has closed, and it still lacks its `timeout`."""
        return self.row.ranked and not self.sealed and not self.game.is_over


class GameCache:
    """The latest committed game of recent attempts. Logs only grow, so it is old at worst, never wrong."""

    def __init__(self) -> None:
        self.games: OrderedDict[str, Snapshot] = OrderedDict()
        self.lock = threading.Lock()

    def get(self, attempt_id: str) -> Snapshot | None:
        return self.games.get(attempt_id)

    def keep(self, snapshots: Iterable[Snapshot]) -> None:
        with self.lock:
            for snapshot in snapshots:
                self.games[snapshot.row.id] = snapshot
                self.games.move_to_end(snapshot.row.id)
            while len(self.games) > CACHED_GAMES:
                self.games.popitem(last=False)


cache = GameCache()


def _with_seeds(ids: list[str]) -> QuerySet[Attempt, Any]:
    return Attempt.objects.filter(id__in=ids).values_list(*COLUMNS, "deal__seed")


_rows = prepared(_with_seeds)
_locked_rows = prepared(lambda ids: _with_seeds(ids).select_for_update(of=["self"]).order_by("id"))


def load(ids: Collection[str], *, lock: bool = False, keep: bool = True) -> dict[str, Snapshot]:
    """The attempts that exist and whose logs replay. `lock` holds their rows until the commit.

    Whoever reads through old games says not to `keep` them, or they would push out those in play.
    """
    cached = {attempt_id: cache.get(attempt_id) for attempt_id in ids}  # First, so none is ahead of its row.
    rows, games = [], {}
    # A round's hundreds of games begin alike, so the deal is made, and its moves are found, once.
    dealt: dict[int, Game] = {}
    previous = None
    for *columns, seed in (_locked_rows if lock else _rows)(list(ids)):
        row = Row(*columns)
        known = cached[row.id]
        game = known and known.game
        rows.append(row)
        if not game or game.seq > row.seq:
            if row.deal_id not in dealt:
                dealt[row.deal_id] = deal(rules_for(row.game, row.options), seed)
            game = opening(dealt[row.deal_id], row.head_start)
        games[row.id] = game
    spans = {row.id: range(games[row.id].seq, row.seq) for row in rows}
    missing = _entries_between({id_: span for id_, span in spans.items() if span})
    now, snapshots = timezone.now(), {}
    for row in rows:
        try:
            game = replay(games[row.id], missing[row.id]) if row.id in missing else games[row.id]
        except Refusal:
            game = None
        if game is None or game.seq != row.seq:
            logger.error("The stored log of attempt %s does not replay.", row.id)
        else:
            sealed = row.terms.is_sealed(row.closes_at, now)
            snapshots[row.id] = previous = Snapshot.of(row, game, sealed, cached[row.id] or previous)
    if keep:
        cache.keep(snapshots.values())
    return snapshots


def _entries_between(spans: dict[str, range]) -> dict[str, list[str]]:
    """Whole logs come in one plain query, and the ends of cached ones by a condition for each."""
    conditions = [Q(attempt_id=id_, index__gte=span.start) for id_, span in spans.items() if span.start]
    if whole := [id_ for id_, span in spans.items() if not span.start]:
        conditions.append(Q(attempt_id__in=whole))
    logs = defaultdict(list)
    for start in range(0, len(conditions), 100):  # SQLite limits how deep a condition may nest.
        entries = Entry.objects.filter(reduce(operator.or_, conditions[start : start + 100]))
        for attempt_id, index, text in entries.order_by("attempt_id", "index").values_list(
            "attempt_id", "index", "text"
        ):
            if index in spans[attempt_id]:
                logs[attempt_id].append(text)
    return logs
