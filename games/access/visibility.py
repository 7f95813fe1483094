"""Who may see what. Every page, reply and frame about an attempt is built here."""

from collections.abc import Collection
from enum import Flag, auto
from typing import NamedTuple

from django.db.models import QuerySet
from django.dispatch import Signal

from games.deals.kinds import Boards, Kind
from games.models import Attempt
from games.play.snapshots import Snapshot
from games.rules.notation import UNDO
from games.rules.view import table
from players.models import Player
from players.prepared import prepared

# With `viewer_id`, `player_id` and `day`. A receiver returns True if the two share their games of that day.
asking_if_mates = Signal()


class Sight(Flag):
    PROGRESS = 0
    CARDS = auto()
    LOG = auto()
    SEED = auto()


class Viewer(NamedTuple):
    """Someone who looks at an attempt. `past_spoilers`: their own is over, or outsiders may look.

    `is_mate`: they and its player were in a league that shares replays when the daily's day began.
    """

    player_id: str | None = None
    past_spoilers: bool = False
    is_mate: bool = False


CARDS_AND_LOG = Sight.CARDS | Sight.LOG
EVERYTHING = CARDS_AND_LOG | Sight.SEED


def sight(viewer: Viewer, snapshot: Snapshot) -> Sight:
    row, over = snapshot.row, snapshot.game.is_over
    if viewer.player_id != row.player_id:
        if not row.watchable and not over:
            return Sight.PROGRESS
        if snapshot.sealed:  # A whole log is too easy to copy, even for those who may watch.
            if viewer.is_mate and viewer.past_spoilers and _is_for_mates(snapshot):
                return CARDS_AND_LOG
            boards = row.terms.boards
            may_watch = boards == Boards.ALL or (viewer.past_spoilers and boards != Boards.NOBODY)
            return Sight.CARDS if may_watch else Sight.PROGRESS
    if not snapshot.sealed and (over or row.seed_chosen or row.terms.sealed):
        return EVERYTHING
    return CARDS_AND_LOG


def _is_for_mates(snapshot: Snapshot) -> bool:
    row = snapshot.row
    return row.kind == Kind.DAILY and row.ranked and row.watchable and snapshot.game.is_over


def who_has_finished(deal_ids: Collection[int], player_ids: Collection[str]) -> set[tuple[int, str]]:
    attempts = Attempt.objects.filter(deal_id__in=deal_ids, player_id__in=player_ids, ranked=True, ended=True)
    return set(attempts.values_list("deal_id", "player_id"))


@prepared
def _ranked_attempts(player_id: str, deal_ids: list[int]) -> QuerySet[Attempt, tuple[int, bool]]:
    own = Attempt.objects.filter(deal_id__in=deal_ids, player_id=player_id, ranked=True)
    return own.values_list("deal_id", "ended")


def viewers_of(player: Player | None, snapshots: Collection[Snapshot]) -> list[Viewer]:
    player_id = player.id if player else None
    deal_ids = {each.row.deal_id for each in snapshots if each.sealed and each.row.player_id != player_id}
    ended = dict(_ranked_attempts(player_id, list(deal_ids))) if player and deal_ids else {}
    return [
        Viewer(player_id, ended.get(each.row.deal_id, each.row.terms.open_to_outsiders)) for each in snapshots
    ]


def viewer_of(player: Player | None, snapshot: Snapshot) -> Viewer:
    """Lists show no logs, so it is only here that mates are looked for."""
    viewer, row = viewers_of(player, [snapshot])[0], snapshot.row
    if not (viewer.past_spoilers and snapshot.sealed and _is_for_mates(snapshot)):
        return viewer
    answers = asking_if_mates.send(Attempt, viewer_id=viewer.player_id, player_id=row.player_id, day=row.date)
    return viewer._replace(is_mate=any(answer for _, answer in answers))


def shown(snapshot: Snapshot, seen: Sight) -> dict[str, object]:
    """The attempt, as the API defines it."""
    row = snapshot.row
    attempt: dict[str, object] = {
        "id": row.id,
        "game": row.game,
        "options": row.options,
        "kind": row.kind,
        "ranked": row.ranked,
        "head_start": row.head_start,
        "offline": row.offline,
        "date": row.date and row.date.isoformat(),
        "par": row.par,
        "grade": row.grade,
        "race": row.race_id,
        "forbidden": row.forbidden,
        "closes_at": row.closes_at.isoformat(timespec="milliseconds")
        if row.closes_at and row.ranked
        else None,
        "player": {"id": row.player_id, "name": row.name, "bot": row.is_bot},
        "started_at": row.started_at.isoformat(timespec="milliseconds"),
        "milliseconds": row.milliseconds,
        "paused_at": row.paused_at and row.paused_at.isoformat(timespec="milliseconds"),
        "paused_milliseconds": row.paused_milliseconds,
        **snapshot.figures._asdict(),
    }
    if Sight.CARDS in seen:
        attempt |= table(snapshot.game, snapshot.legal)
        if UNDO in row.forbidden:
            attempt["can_undo"] = False
    if Sight.SEED in seen:
        attempt["seed"] = snapshot.game.seed
    return attempt


def shown_to_player(snapshot: Snapshot) -> dict[str, object]:
    return shown(snapshot, sight(Viewer(snapshot.row.player_id), snapshot))


def progress(attempt: Attempt) -> dict[str, object]:
    """A line in a list of games: what anyone may see of any of them."""
    return {
        "id": attempt.id,
        "game": attempt.deal.game,
        "options": attempt.deal.options,
        "kind": attempt.deal.kind,
        "ranked": attempt.ranked,
        "head_start": attempt.head_start,
        "offline": attempt.offline,
        "date": attempt.deal.date and attempt.deal.date.isoformat(),
        "player": attempt.player.public(),
        "started_at": attempt.started_at.isoformat(timespec="milliseconds"),
        "milliseconds": attempt.milliseconds,
        **attempt.figures._asdict(),
    }
