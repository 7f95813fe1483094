"""Closes a socket when the session or the token that opened it ends.

A change to a player has their sockets checked at once, in every process. A sweep checks all, in a few
queries, for the announcement that was lost and the session that ran out. A move asks nothing.
"""

import asyncio
from collections.abc import Callable, Collection
from functools import partial
from typing import Protocol

from games.live import topics
from games.live.batching import BatchTask
from games.live.threads import readers
from games.live.topics import subscriptions
from players.credentials import Credential, still_valid

SWEEP_SECONDS = 5
CHECKED_AT_ONCE = 500


class Guarded(Protocol):
    async def sign_out(self) -> None: ...


class Guard:
    def __init__(self) -> None:
        self.sockets: dict[Guarded, tuple[Credential, Callable[[], None]]] = {}
        # Those whose player has changed since they were checked, each with a mark of the latest change.
        self.doubted: dict[Guarded, object] = {}
        self.tasks: list[asyncio.Task[None]] = []

    def admit(self, socket: Guarded, credential: Credential) -> None:
        if not self.tasks or self.tasks[0].done():
            self.checking, self.sweeping = BatchTask(self._check_doubted), BatchTask(self._sweep)
            self.tasks = [asyncio.create_task(each.run()) for each in (self.checking, self.sweeping)]
            self.sweeping.wanted.set()
        doubt = partial(self.doubt, socket)
        self.sockets[socket] = credential, doubt
        subscriptions.follow(doubt, [topics.player(credential.player_id)])

    def forget(self, socket: Guarded) -> None:
        if known := self.sockets.pop(socket, None):
            subscriptions.follow(known[1], ())
            self.doubted.pop(socket, None)

    def doubt(self, socket: Guarded) -> None:
        self.doubted[socket] = object()
        self.checking.wanted.set()

    async def check(self, sockets: Collection[Guarded]) -> None:
        held = {socket: self.sockets[socket][0] for socket in sockets if socket in self.sockets}
        marks = {socket: self.doubted[socket] for socket in held if socket in self.doubted}
        valid = await readers.run(still_valid, set(held.values()))
        for socket, credential in held.items():
            if credential not in valid and socket in self.sockets:
                self.forget(socket)
                await socket.sign_out()
            elif self.doubted.get(socket) is marks.get(socket):
                self.doubted.pop(socket, None)

    async def _check_all(self, sockets: list[Guarded]) -> None:
        for start in range(0, len(sockets), CHECKED_AT_ONCE):
            await self.check(sockets[start : start + CHECKED_AT_ONCE])

    async def _check_doubted(self) -> None:
        await self._check_all(list(self.doubted))

    async def _sweep(self) -> None:
        self.sweeping.wanted.set()
        await asyncio.sleep(SWEEP_SECONDS)
        await self._check_all(list(self.sockets))


guard = Guard()
