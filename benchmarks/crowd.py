"""Players and watchers on real sockets. Each scenario gets games of its own."""

import asyncio
import json
import statistics
import time

import psutil
from websockets.asyncio.client import connect

from tests.support.games import SEED, hinted_line

# Eighty moves and back again, for as long as need be.
CYCLE = [*hinted_line()[:80], *["undo"] * 80]


class Game:
    def __init__(self, site, seq=0):
        self.player = site.guest()
        attempt = self.player.start(game="yukon", seed=SEED)
        if seq:
            self.player.play(attempt, *(CYCLE[index % len(CYCLE)] for index in range(seq)))
        self.id, self.seq = attempt["id"], seq

    async def send_move(self, socket):
        self.seq += 1
        await socket.send(json.dumps({"after": self.seq - 1, "moves": [CYCLE[(self.seq - 1) % len(CYCLE)]]}))

    async def move(self, socket):
        await self.send_move(socket)
        assert '"error"' not in (reply := await socket.recv()), reply


class Crowd:
    """`site` makes the games, and `server` is what is measured."""

    def __init__(self, site, server, seconds):
        self.site, self.server, self.seconds, self.sockets = site, server, seconds, []
        self.process = psutil.Process(server.process.pid)

    def cpu(self):
        """With its children, so that Kabal pays for its worker."""
        return sum(sum(each.cpu_times()[:2]) for each in [self.process, *self.process.children()])

    async def open(self, game, playing=False, server=None):
        address = f"ws://127.0.0.1:{(server or self.server).port}/ws/v1/attempts/{game.id}"
        headers = game.player.headers if playing else {}
        socket = await connect(
            address,
            additional_headers=headers,
            compression=None,
            ping_interval=None,
            proxy=None,
            max_queue=None,
        )
        await socket.recv()
        self.sockets.append(socket)
        return socket

    async def watchers(self, game, count):
        found = []
        for _ in range(count // 20):
            found += await asyncio.gather(*(self.open(game) for _ in range(20)))
        return found

    def leave(self):
        while self.sockets:
            self.sockets.pop().transport.abort()

    async def per_cpu_second(self, steps):
        """Runs each step over and over, side by side."""

        async def repeat(step):
            count = 0
            while time.monotonic() < deadline:
                await step()
                count += 1
            return count

        before, deadline = self.cpu(), time.monotonic() + self.seconds
        return sum(await asyncio.gather(*map(repeat, steps))) / (self.cpu() - before)

    async def moves(self, players=100):
        games = [Game(self.site) for _ in range(players)]
        sockets = [await self.open(game, playing=True) for game in games]
        return await self.per_cpu_second(
            [
                lambda game=game, socket=socket: game.move(socket)
                for game, socket in zip(games, sockets, strict=True)
            ]
        )

    async def frames(self, count=1000):
        game = Game(self.site)
        watchers, player = await self.watchers(game, count), await self.open(game, playing=True)

        async def step():
            await game.move(player)
            for watcher in watchers:
                await watcher.recv()

        return count * await self.per_cpu_second([step])

    async def latency(self, rate=100, games=50, watched_on=None):
        """From when a move is due, so a server that falls behind is charged for the wait."""

        async def pair(number, game, player, watcher):
            for turn in range(int(2 * self.seconds * rate / games)):
                due = start + (turn * games + number) / rate
                await asyncio.sleep(due - time.monotonic())
                await game.send_move(player)
                await watcher.recv()
                delays.append(1000 * (time.monotonic() - due))
                await player.recv()

        made = [Game(self.site) for _ in range(games)]
        pairs = [
            (game, await self.open(game, playing=True), await self.open(game, server=watched_on))
            for game in made
        ]
        start, delays = time.monotonic() + 0.5, []
        await asyncio.gather(*(pair(number, *each) for number, each in enumerate(pairs)))
        return statistics.median(delays), statistics.quantiles(delays, n=100)[-1]

    async def memory(self, count=5000):
        """KiB for each idle watcher, over 50 games. It must be the server's first scenario."""
        games = [Game(self.site) for _ in range(50)]
        await self.watchers(games[0], 40)
        before = self.process.memory_info().rss
        for game in games:
            await self.watchers(game, count // len(games))
        await asyncio.sleep(3)
        return (self.process.memory_info().rss - before) / count / 1024

    async def late_move(self):
        """The time of a move near entry 5,000 over that of one near entry 50."""
        games = [Game(self.site, seq) for seq in (10, 10 + 31 * len(CYCLE))]
        sockets, times = [await self.open(game, playing=True) for game in games], ([], [])
        for _ in range(80):
            for game, socket, taken in zip(games, sockets, times, strict=True):
                began = time.perf_counter()
                await game.move(socket)
                taken.append(time.perf_counter() - began)
        return statistics.median(times[1]) / statistics.median(times[0])
