"""What the scenarios share: the site's people, their games, and the bystander whose moves are timed."""

import asyncio
import contextlib
import itertools
import json
import math
import random
import statistics
import time
from collections import Counter, defaultdict
from types import SimpleNamespace

from benchmarks.crowd import CYCLE
from benchmarks.visits.browser import Browser
from benchmarks.visits.playing import Session
from benchmarks.visits.servers import bring_up_to_date
from tests.support.games import SEED

MOVES_A_SECOND = 10


def percentile(values, share):
    return sorted(values)[math.ceil(share * len(values)) - 1] if values else math.nan


def milliseconds(seconds):
    return f"{1000 * seconds:,.{seconds < 0.1:d}f} ms"


def listed(counts):
    return ", ".join(f"{count} × {what}" for what, count in counts.most_common()) or "none"


async def in_batches(jobs, size=8):
    """For what sets a scenario up, and must not overload the site."""
    slots = asyncio.Semaphore(size)

    async def run(job):
        async with slots:
            return await job

    return await asyncio.gather(*map(run, jobs))


class Stage:
    def __init__(self, server, scale):
        self.server, self.scale = server, scale
        self.cast = json.loads((server.settings["KABAL_DATA_DIR"] / "cast.json").read_text())
        self.games = self.cast["games"]
        members = range(self.cast["unplayed"], self.cast["big"]["size"])
        self.unplayed = {game: iter(members) for game in self.games}
        self.browsers, self.tasks, self.errors = [], [], Counter()
        self.tables = defaultdict(list)
        self.at_rest = None  # The bystander's median with nobody else there.

    def scaled(self, count, least=2):
        return max(least, round(count * self.scale))

    def row(self, cells):
        """Rows with the same headings make a table."""
        self.tables[tuple(cells)].append([*map(str, cells.values())])

    def browser(self, player=None, session=None):
        """Of the site's player with that number, or else of a stranger."""
        session = session if player is None else self.cast["sessions"][player]
        self.browsers.append(Browser(self.server.port, session, self.errors))
        return self.browsers[-1]

    def meanwhile(self, job):
        """Runs it until the scenario ends."""
        self.tasks.append(asyncio.create_task(job))
        return self.tasks[-1]

    async def clear(self):
        tasks, self.tasks = self.tasks, []
        for task in tasks:
            task.cancel()
        outcomes = await asyncio.gather(*tasks, return_exceptions=True)
        while self.browsers:
            self.browsers.pop().close()
        self.errors.clear()
        for outcome in outcomes:
            if isinstance(outcome, Exception):  # Its load was missing, so the figures are too good.
                raise outcome

    async def restock(self):
        """Races take spare deals, and no later scenario should pay for new ones."""
        await asyncio.to_thread(bring_up_to_date, self.server.settings["KABAL_DATA_DIR"], self.scale)

    async def practice(self, browser):
        return await browser.call("POST", "/attempts", {"game": "yukon", "seed": SEED})

    async def result(self, game):
        """A short game at a daily, by a member of the big league."""
        browser = self.browser(next(self.unplayed[game]))
        attempt = await browser.call("POST", "/attempts", {"daily": game})
        moves = [*self.cast["lines"][game][: random.randint(1, 40)], "resign"]
        await browser.call("POST", f"/attempts/{attempt['id']}/moves", {"after": 0, "moves": moves})
        browser.close()

    @contextlib.asynccontextmanager
    async def measuring(self):
        """Another player moves throughout. What it yields has its figures once the block has ended."""

        async def keep_moving():
            for entry in itertools.islice(itertools.cycle(CYCLE), 1, None):
                await session.play(entry)
                await asyncio.sleep(1 / MOVES_A_SECOND)

        browser, found = self.browser(), SimpleNamespace()
        async with Session(browser, await self.practice(browser)) as session:
            await session.play(CYCLE[0])
            await session.confirmed()
            session.delays.clear()
            mover = self.meanwhile(keep_moving())
            before, began = (*self.server.cpu(), time.process_time()), time.monotonic()
            yield found
            after, seconds = (*self.server.cpu(), time.process_time()), time.monotonic() - began
            mover.cancel()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(session.confirmed(), 10)
            delays = session.delays + [time.monotonic() - played for _, played in session.waiting]
            await session.play("resign")
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(session.confirmed(), 2)
        found.web, found.worker, found.generator = (
            (b - a) / seconds for a, b in zip(before, after, strict=True)
        )
        found.seconds = seconds
        found.median, found.p99 = statistics.median(delays), percentile(delays, 0.99)

    def bystander(self, found):
        return {
            "a move, p99": milliseconds(found.p99),
            "to its median at rest": f"{found.p99 / self.at_rest:.1f}×",
        }
