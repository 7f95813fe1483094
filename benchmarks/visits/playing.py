"""Sockets as `site/connection.js` keeps them, and a player's side of one as in `play/session.js`."""

import asyncio
import json
import random
import time

from websockets.exceptions import WebSocketException

RESEND_AFTER = 1.5


async def stay_connected(browser, path, on_message, on_open=None):
    """Until it is cancelled. `path` may be a function, for an address that changes."""
    failures = 0
    while True:
        socket = None
        try:
            socket = await browser.socket(path() if callable(path) else path)
            if on_open:
                await on_open(socket)
            async for text in socket:
                failures = 0
                browser.frames += 1
                on_message(text)
        except (OSError, WebSocketException):
            pass
        finally:
            if socket:
                socket.transport.abort()
        browser.errors["socket lost"] += 1
        await asyncio.sleep(min(8, 0.4 * 2**failures) * random.uniform(0.25, 1))
        failures += 1


class Session:
    """Every message repeats all that waits. `delays` has each entry's seconds from played to confirmed."""

    def __init__(self, browser, attempt):
        self.browser, self.id, self.seq = browser, attempt["id"], attempt["seq"]
        self.waiting, self.delays, self.socket, self.heard = [], [], None, asyncio.Event()

    async def __aenter__(self):
        path = f"/ws/v1/attempts/{self.id}"
        self.task = asyncio.create_task(stay_connected(self.browser, path, self.receive, self.opened))
        return self

    async def __aexit__(self, *_):
        self.task.cancel()

    async def opened(self, socket):
        self.socket = socket
        await self.send()

    async def send(self):
        if self.waiting and self.socket and not self.socket.transport.is_closing():
            moves = [entry for entry, _ in self.waiting]
            await self.socket.send(
                json.dumps({"after": self.seq, "moves": moves, "id": self.seq + len(moves)})
            )

    def receive(self, text):
        frame = json.loads(text)
        if frame["type"] == "error":
            self.browser.errors[frame["code"]] += 1
        elif frame["seq"] > self.seq:
            count, self.seq = frame["seq"] - self.seq, frame["seq"]
            self.delays += [time.monotonic() - played for _, played in self.waiting[:count]]
            del self.waiting[:count]
            self.heard.set()

    async def play(self, entry):
        self.waiting.append((entry, time.monotonic()))
        await self.send()

    async def confirmed(self):
        while self.waiting:
            self.heard.clear()
            try:
                await asyncio.wait_for(self.heard.wait(), RESEND_AFTER)
            except TimeoutError:
                await self.send()
