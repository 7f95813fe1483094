"""`/ws/v1/attempts/{id}`, for the player and the watchers alike."""

import asyncio
import logging
import time

import pydantic
from channels.exceptions import DenyConnection
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from games.access import visibility
from games.access.visibility import Viewer
from games.coaching import hints
from games.live.commit_queue import commit_queue
from games.live.consumer import PAUSE_AFTER_NOISE, Consumer, Message, encode
from games.live.failures import log_failure
from games.live.guard import guard
from games.live.hub import hub
from games.live.threads import UNAVAILABLE, hint_waiters, readers, slow_writers
from games.play import slices
from games.play.snapshots import Snapshot
from games.play.submissions import Failed, Moves, NotYours, Outcome, Submission
from games.play.submit import current_snapshot
from games.rules.documents import TOO_LARGE, decode, read_object
from games.rules.errors import Refusal, TooLarge, Unreadable, gettext_noop
from games.rules.notation import read_log
from games.web.errors import as_problem
from players import identity, problems, rates
from players.middleware import language_of
from players.problems import Problem

logger = logging.getLogger(__name__)

ALLOWANCE = 20


def frame(viewer: Viewer, snapshot: Snapshot) -> str:
    """Each kind of view is encoded once, however many get it."""
    seen = visibility.sight(viewer, snapshot)
    text = snapshot.frames.get(seen)
    if text is None:
        text = snapshot.frames[seen] = encode({"type": "attempt"} | visibility.shown(snapshot, seen))
    return text


class AttemptConsumer(Consumer):
    attempt_id = ""
    viewer: Viewer
    language: str
    is_thumbnail = False
    last_frame = ""
    last_seq = 0
    allowance = 0
    # Until the handshake is done, and while a reply is due: the reply carries the news.
    quiet = True

    async def connect(self) -> None:
        request = self.handshake()
        self.attempt_id, self.language = self.url_argument("id"), language_of(request)
        self.is_thumbnail = "thumbnail" in request.GET

        def find() -> Snapshot:
            player, snapshot = self.identify(request), current_snapshot(self.attempt_id)
            if snapshot is None:
                raise DenyConnection
            self.viewer = visibility.viewer_of(player, snapshot)
            return snapshot

        hub.join(self, await readers.run(find))
        await self.accept()
        await self.catch_up()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self.quiet, reply_to = True, None
        try:
            document = read_object(text_data or decode(bytes_data or b""))
            reply_to = read_id(document.get("id"))
            outcome = await self.submit(Moves.model_validate(document))
        except Exception as error:
            await self.refuse(error, reply_to)
        else:
            await self.send(self.reply_frame(outcome, reply_to))
            await self.catch_up()

    async def websocket_too_large(self, message: Message) -> None:
        self.quiet = True
        await self.refuse(TooLarge(TOO_LARGE), None)

    async def disconnect(self, code: int) -> None:
        hub.leave(self)

    async def refuse(self, error: Exception, reply_to: object) -> None:
        with translation.override(self.language):
            reply = self.error_frame(problem_for(error), reply_to)
        await asyncio.sleep(PAUSE_AFTER_NOISE)
        await self.send(reply)
        await self.catch_up()

    async def catch_up(self) -> None:
        self.quiet = False
        await self.show(hub.newest[self.attempt_id])

    async def show(self, snapshot: Snapshot) -> None:
        if self.quiet or snapshot.row.seq < self.last_seq:
            return
        text = frame(self.viewer, snapshot)
        if text == self.last_frame:
            return
        if self.is_behind:
            hub.come_back_to(self)
        else:
            self.last_frame, self.last_seq = text, snapshot.row.seq
            await self.send(text)

    async def submit(self, moves: Moves) -> Outcome:
        if self in guard.doubted:
            await guard.check([self])
        # A page sends moves only for its own player, so one that is nobody's has outlived its session.
        if self.is_signed_out or (not self.credential and identity.is_own_origin(self.handshake())):
            with translation.override(self.language):
                raise Problem(403, "forbidden", _("You have been signed out. Sign in again to play on."))
        if self.viewer.player_id != hub.newest[self.attempt_id].row.player_id:
            raise NotYours
        await self.spend(moves.cost())
        submission = Submission(self.attempt_id, self.viewer.player_id, moves.after, read_log(moves.moves))
        if hints.asks_for_hint(submission):
            submission = await hint_waiters.run(self.with_prepared_hint, submission, time.monotonic())
        if slices.is_slow(submission):
            return await slow_writers.run(slices.submit_in_slices, submission)
        return await commit_queue.submit(submission)

    def with_prepared_hint(self, submission: Submission, arrived: float) -> Submission:
        with translation.override(self.language):
            return hints.with_prepared_hint(submission, arrived)

    async def spend(self, cost: int) -> None:
        """Takes its share of the player's rate ahead, so that Redis is not asked at each move."""
        if self.allowance < cost and settings.RATE_LIMITS:
            if seconds := await readers.run(rates.MOVES.wait, self.viewer.player_id or "", cost + ALLOWANCE):
                with translation.override(self.language):
                    raise rates.too_often(seconds)
            self.allowance += cost + ALLOWANCE
        self.allowance -= cost

    def hint_in(self, outcome: Outcome) -> dict[str, object]:
        if outcome.hint is None:  # A plain move is spared the change of language.
            return {}
        with translation.override(self.language):
            return outcome.hint_fields()

    def reply_frame(self, outcome: Outcome, reply_to: object) -> str:
        snapshot = outcome.snapshot
        if snapshot and not isinstance(outcome.refusal, NotYours):
            self.last_frame, self.last_seq = frame(self.viewer, snapshot), snapshot.row.seq
            if outcome.refusal is None:
                return f"{self.last_frame[:-1]},{encode(self.hint_in(outcome) | {'reply_to': reply_to})[1:]}"
        with translation.override(self.language):
            return self.error_frame(outcome.problem(), reply_to)

    def error_frame(self, problem: Problem, reply_to: object) -> str:
        snapshot = hub.newest[self.attempt_id]
        attempt = visibility.shown(snapshot, visibility.sight(self.viewer, snapshot))
        error = {
            "type": "error",
            "code": problem.code,
            "detail": problem.detail,
            "index": None,
            "attempt": attempt,
        }
        return encode(error | problem.extra | {"reply_to": reply_to})


def read_id(typed: object) -> object:
    if typed is None or isinstance(typed, str | int) or (isinstance(typed, float) and abs(typed) < 1e300):
        return typed
    raise Unreadable(gettext_noop('"id" is text or a number.'))


def problem_for(error: Exception) -> Problem:
    if isinstance(error, Problem):
        return error
    if isinstance(error, Refusal):
        return as_problem(error)
    if isinstance(error, pydantic.ValidationError):
        first = error.errors()[0]
        return problems.invalid(first["loc"], first["msg"])
    if isinstance(error, UNAVAILABLE):
        logger.warning("A move could not be stored: %s", error)
        return problems.try_again()
    log_failure(logger, "A move failed.", error)
    return as_problem(Failed(), 500)
