"""A game that a device has dealt and played by itself joins its player's history.

It is judged whole before anything is locked, and then written in one commit, already ended. So it holds up
no move while it is replayed, and nobody ever sees a part of it.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.deals import public
from games.deals.kinds import FORBIDDEN_BECAUSE, Kind
from games.models import FIGURE_COLUMNS, Attempt, Deal
from games.play import snapshots
from games.play.clock import LONGEST_THOUGHT, MILLISECOND
from games.play.snapshots import Snapshot
from games.play.submissions import NO_HINT
from games.play.submit import follow_up, insert_entries
from games.rules.base import Rules
from games.rules.errors import IllegalMove
from games.rules.game import Game, deal, replay
from games.rules.notation import TIMEOUT, stops_the_clock
from games.rules.view import figures
from players.problems import Problem, not_found

# A start before that is a clock that has been reset.
LONGEST_ABSENCE = timedelta(days=365)


class Upload(NamedTuple):
    key: str
    rules: Rules
    seed: str
    log: tuple[str, ...]
    times: Sequence[float]
    started_at: datetime | None

    @property
    def digest(self) -> str:
        """Not of the player, who may have signed in between two tries."""
        return sha256(f"{self.key}:{self.rules.name}:{self.seed}".encode()).hexdigest()


def store(player_id: str, upload: Upload) -> tuple[Snapshot, bool]:
    """The game, and whether it is new."""
    same = Attempt.objects.filter(offline_key=upload.digest).values_list("id", flat=True)
    is_new = not same.exists()
    if is_new:
        try:
            _write(player_id, upload, _judged(upload))
        except IntegrityError:  # Another tab was first.
            is_new = False
    loaded = list(snapshots.load(list(same), keep=False).values())
    if not loaded:
        raise not_found()
    follow_up(loaded)
    return loaded[0], is_new


def _judged(upload: Upload) -> Game:
    if TIMEOUT in upload.log:
        refusal = IllegalMove(FORBIDDEN_BECAUSE[TIMEOUT])
        refusal.index = upload.log.index(TIMEOUT)
        raise refusal
    game = replay(deal(upload.rules, upload.seed), upload.log)
    if not game.is_over:
        raise Problem(422, "not_finished", _("Only a game that was won or given up can be sent."))
    return game


def _write(player_id: str, upload: Upload, game: Game) -> None:
    times = steady(upload.times)
    log, length = list(zip(upload.log, times, strict=True)), times[-1] * MILLISECOND
    started_at = credible(upload.started_at, timezone.now() - length)
    attempt = Attempt(
        player_id=player_id,
        ranked=False,
        ended=True,
        offline_key=upload.digest,
        started_at=started_at,
        changed_at=started_at + length,
        milliseconds=max((time for text, time in log if stops_the_clock(text)), default=0),
        **dict(zip(FIGURE_COLUMNS, figures(game), strict=True)),
    )
    entries = [(attempt.id, index, text, time, *NO_HINT) for index, (text, time) in enumerate(log)]
    # Its device knew every card, so its seed counts as chosen, wherever it came from.
    attempt.deal = public.find(upload.rules, upload.seed) or Deal.of(
        upload.rules, upload.seed, Kind.PRACTICE, seed_chosen=True
    )
    with transaction.atomic():
        if not attempt.deal.pk:
            attempt.deal.save()
        attempt.save(force_insert=True)
        insert_entries(entries)


def steady(times: Sequence[float]) -> list[int]:
    """A device's clock may jump. No entry takes less than no time, or longer than it could on the server."""
    result, total, before = [], 0.0, 0.0
    for time in times:
        total += min(max(time - before, 0), LONGEST_THOUGHT / MILLISECOND)
        before = time
        result.append(round(total))
    return result


def credible(started_at: datetime | None, latest: datetime) -> datetime:
    """A game whose start cannot be true is taken to have just ended."""
    if started_at and timezone.is_naive(started_at):
        started_at = started_at.replace(tzinfo=UTC)
    return started_at if started_at and latest - LONGEST_ABSENCE <= started_at <= latest else latest
