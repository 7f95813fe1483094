"""The one way in: check entries, commit them, then publish. HTTP, sockets and closing all come here."""

import logging
from collections.abc import Collection, Sequence
from datetime import datetime

from django.db import connection, transaction
from django.utils import timezone

from games import metrics
from games.deals.kinds import FORBIDDEN_BECAUSE
from games.live import notifications, topics
from games.live.failures import log_failure
from games.live.threads import UNAVAILABLE
from games.models import FIGURE_COLUMNS, Attempt, Entry
from games.play import clock, snapshots, verification
from games.play.snapshots import Snapshot
from games.play.submissions import NO_HINT, Failed, Hint, NotStored, NotYours, Outcome, OutOfDate, Submission
from games.rules.errors import IllegalMove, Refusal
from games.rules.game import Game, play
from games.rules.notation import HINT, TIMEOUT, stops_the_clock
from games.worker.waiting import if_possible_now

logger = logging.getLogger(__name__)

EntryRow = tuple[str, int, str, int, str, bool | None, str]


def submit(submissions: Sequence[Submission]) -> list[Outcome]:
    """Judge submissions in order, and store all that is legal in one commit.

    The attempts' rows stay locked until then, so of two racing requests, in any processes,
    the second is judged against what the first left.

    If that raises, each half is tried by itself, until the one at fault stands alone. A savepoint
    for each submission would do the same, but every move would pay for it.
    """
    ledger = None
    try:
        with metrics.COMMITS.time(), transaction.atomic():
            ledger = Ledger()
            outcomes = ledger.enter(submissions)
    except Exception as error:
        # A database that cannot begin or commit is down for everyone.
        is_outage = isinstance(error, UNAVAILABLE) and (ledger is None or ledger.is_written)
        if is_outage or not submissions:
            raise
        if half := len(submissions) // 2:
            return _submit_part(submissions[:half]) + _submit_part(submissions[half:])
        if isinstance(error, UNAVAILABLE):
            raise
        log_failure(logger, f"Attempt {submissions[0].attempt_id} could not take a submission.", error)
        return [Outcome(None, Failed())]
    metrics.ENTRIES.inc(len(ledger.entries))
    follow_up(list(ledger.changed.values()))
    return outcomes


def _submit_part(submissions: Sequence[Submission]) -> list[Outcome]:
    try:
        return submit(submissions)
    except UNAVAILABLE as error:
        logger.warning("A move could not be stored: %s", type(error).__name__)
        return [Outcome(None, NotStored()) for _ in submissions]


def follow_up(changed: list[Snapshot]) -> None:
    """After the commit: verifies the games that have ended, and tells those who listen."""
    snapshots.cache.keep(changed)
    try:
        verification.verify([snapshot.row.id for snapshot in changed if snapshot.game.is_over])
    except UNAVAILABLE as error:  # The moves are safe, and the worker finds what is left to verify.
        logger.warning("Verification has to wait: %s", error)
    except Exception as error:
        log_failure(logger, "Verification failed.", error)
    notifications.publish(changed, {topic for snapshot in changed for topic in topics.touched_by(snapshot)})


def time_out(attempt_ids: Collection[str]) -> list[Outcome]:
    """Write `timeout` in those of the attempts whose deals have closed.

    It raises if one fails, once the others are stored, so that nobody takes that one for gone or damaged.
    """
    outcomes = submit([Submission(attempt_id, None, 0, ()) for attempt_id in attempt_ids])
    for outcome in outcomes:
        if isinstance(outcome.refusal, Failed | NotStored):
            raise outcome.problem()
    return outcomes


def current_snapshot(attempt_id: str) -> Snapshot | None:
    """An attempt as it stands by the clock, whether or not the worker has got to it."""
    snapshot = snapshots.load([attempt_id]).get(attempt_id)
    if snapshot is None or not snapshot.overdue:
        return snapshot
    with if_possible_now():
        [outcome] = submit([Submission(attempt_id, None, 0, ())])
        if outcome.snapshot:
            return outcome.snapshot
    game = play(snapshot.game, TIMEOUT)  # As it will be stored.
    return Snapshot.of(snapshot.row._replace(seq=game.seq), game, sealed=False)


class Ledger:
    """The entries of one transaction, gathered to be written together."""

    def __init__(self) -> None:
        self.is_written = False
        self.changed: dict[str, Snapshot] = {}
        self.entries: list[EntryRow] = []

    def enter(self, submissions: Sequence[Submission]) -> list[Outcome]:
        self.attempts = snapshots.load({each.attempt_id for each in submissions}, lock=True)
        self.now = timezone.now()
        outcomes = [self.judge(submission) for submission in submissions]
        self.write()
        self.is_written = True
        return outcomes

    def judge(self, submission: Submission) -> Outcome:
        snapshot = self.attempts.get(submission.attempt_id)
        if snapshot is None:
            return Outcome(None)
        if snapshot.overdue and snapshot.row.closes_at:
            ending = [(TIMEOUT, NO_HINT)]
            snapshot = self.append(snapshot, play(snapshot.game, TIMEOUT), ending, snapshot.row.closes_at)
        if submission.player_id != snapshot.row.player_id or not snapshot.row.is_active:
            return Outcome(snapshot, NotYours())

        log = self.repeated_by(submission, snapshot.game.seq)
        repeated = len(log)
        if (
            submission.after > snapshot.game.seq
            or tuple(text for text, _ in log) != submission.entries[:repeated]
        ):
            return Outcome(snapshot, OutOfDate())

        game, refusal = snapshot.game, None
        for entry in submission.entries[repeated:]:
            try:
                game, hint = play_for_player(game, entry, submission, snapshot.row.forbidden)
            except Refusal as illegal:
                refusal, illegal.index = illegal, len(log)
                break
            except Exception as error:
                # The entries before it are kept, or a player could try them out for free.
                log_failure(logger, f"Attempt {snapshot.row.id} failed at entry {game.seq}.", error)
                refusal = Failed()
                refusal.index = len(log)
                break
            log.append((entry, hint))
        if len(log) > repeated:
            snapshot = self.append(snapshot, game, log[repeated:], self.now)
        return Outcome(snapshot, refusal, log[-1][1] if log and log[-1][0] == HINT else None)

    def repeated_by(self, submission: Submission, seq: int) -> list[tuple[str, Hint]]:
        """The entries and hints that the log already holds where the submission would go."""
        span = range(submission.after, min(seq, submission.after + len(submission.entries)))
        if not span:
            return []
        stored = Entry.objects.filter(attempt_id=submission.attempt_id, index__range=(span[0], span[-1]))
        rows = stored.order_by("index").values_list("text", "hint", "winnable", "reason")
        return [
            *((text, Hint._make(hint)) for text, *hint in rows),
            *(
                (text, Hint._make(hint))
                for attempt_id, index, text, _, *hint in self.entries
                if attempt_id == submission.attempt_id and index in span
            ),
        ]

    def append(self, before: Snapshot, game: Game, log: list[tuple[str, Hint]], at: datetime) -> Snapshot:
        elapsed, row = clock.elapsed(before.row, at), clock.running(before.row, self.now)
        self.entries += [
            (row.id, index, text, elapsed, *hint) for index, (text, hint) in enumerate(log, row.seq)
        ]
        milliseconds = elapsed if any(stops_the_clock(text) for text, _ in log) else row.milliseconds
        after = Snapshot.of(row._replace(seq=game.seq, milliseconds=milliseconds), game, before.sealed)
        self.attempts[row.id] = self.changed[row.id] = after
        return after

    def write(self) -> None:
        """In plain SQL, as the ORM's bulk calls cost several times what the rules do for a move."""
        if not self.entries:
            return
        now = connection.ops.adapt_datetimefield_value(self.now)
        updates = [
            (*each.figures, each.row.milliseconds, each.row.paused_milliseconds, each.game.is_over, now, id_)
            for id_, each in self.changed.items()
        ]
        insert_entries(self.entries)
        with connection.cursor() as cursor:
            cursor.executemany(UPDATE_ATTEMPT, updates)


def insert_entries(entries: list[EntryRow]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(INSERT_ENTRY, entries)


INSERT_ENTRY = (
    f'INSERT INTO {Entry._meta.db_table} (attempt_id, "index", text, milliseconds, hint, winnable, reason) '
    "VALUES (%s, %s, %s, %s, %s, %s, %s)"
)
UPDATE_ATTEMPT = "UPDATE {} SET {}, paused_at = NULL WHERE id = %s".format(
    Attempt._meta.db_table,
    ", ".join(
        f"{column} = %s"
        for column in (*FIGURE_COLUMNS, "milliseconds", "paused_milliseconds", "ended", "changed_at")
    ),
)


def play_for_player(
    game: Game, entry: str, submission: Submission, forbidden: Collection[str]
) -> tuple[Game, Hint]:
    """The next game, and what to store with the entry if it asks for a hint."""
    if entry == TIMEOUT or entry in forbidden:
        raise IllegalMove(FORBIDDEN_BECAUSE[entry])
    after = play(game, entry)
    if entry != HINT:
        return after, NO_HINT
    if submission.prepared and submission.prepared.seq == game.seq:
        return after, submission.prepared.hint
    # Nobody waits for a hint in the middle of a batch, and rows are locked, so it looks one move ahead.
    return after, Hint.simple(game, positions=0)
