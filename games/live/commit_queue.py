"""Commits the moves that wait on this process's sockets together, so that they share one disk sync."""

import asyncio

from games.live.threads import writer
from games.play.submissions import Outcome, Submission
from games.play.submit import submit

MOST_AT_ONCE = 200


class CommitQueue:
    def __init__(self) -> None:
        self.waiting: list[tuple[Submission, asyncio.Future[Outcome]]] = []
        self.task: asyncio.Task[None] | None = None

    def submit(self, submission: Submission) -> asyncio.Future[Outcome]:
        """Resolves after the commit. A lone move waits for nothing."""
        outcome = asyncio.get_running_loop().create_future()
        self.waiting.append((submission, outcome))
        if self.task is None or self.task.done():
            self.task = asyncio.create_task(self._write())
        return outcome

    async def _write(self) -> None:
        while self.waiting:
            batch, self.waiting = self.waiting[:MOST_AT_ONCE], self.waiting[MOST_AT_ONCE:]
            try:
                outcomes = await writer.run(submit, [submission for submission, _ in batch])
            except Exception as error:
                for _, future in batch:
                    if not future.done():
                        future.set_exception(error)
            else:
                for (_, future), outcome in zip(batch, outcomes, strict=True):
                    if not future.done():
                        future.set_result(outcome)


commit_queue = CommitQueue()
