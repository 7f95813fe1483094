"""Players and watchers who keep at it whatever happens to the site, and remember what they were told."""

import json
import random
import threading
import time
from contextlib import AbstractContextManager, contextmanager, suppress

import httpx
from websockets.exceptions import WebSocketException

from games.rules.registry import GAMES
from tests.support.services import until

TROUBLE = (OSError, WebSocketException, httpx.HTTPError)


class Bot:
    """Plays a daily, and then practice at any game, by socket. A second socket watches the current game."""

    def __init__(self, site):
        self.site, self.guest = site, site.guest()
        self.acknowledged, self.watched, self.refusals, self.went_back = {}, {}, set(), False
        self.attempt, self.pending = None, None
        self.paused = self.stopped = False
        self.threads = [
            threading.Thread(target=self.keep_on, args=[work]) for work in (self.play, self.watch)
        ]

    def keep_on(self, work):
        while not self.stopped:
            with suppress(*TROUBLE):
                work()
            time.sleep(0.1)

    def play(self):
        if self.attempt is None or self.attempt["status"] in ("won", "lost"):
            self.attempt = self.guest.start(
                **{"game": random.choice(list(GAMES))} if self.attempt else {"daily": "yukon"}
            )
        log = self.acknowledged.setdefault(self.attempt["id"], [])
        with self.guest.socket(self.attempt) as socket:
            while not self.stopped and self.attempt["status"] not in ("won", "lost"):
                time.sleep(0.03)
                if self.paused and not self.pending:
                    continue
                self.pending = self.pending or random.choice(
                    (len(log) < 40 and self.attempt["legal"]) or ["resign"]
                )
                reply = socket.ask({"after": len(log), "moves": [self.pending]})
                if reply["type"] == "error":
                    self.refusals.add(reply["code"])
                else:
                    log.append(self.pending)
                    self.attempt, self.pending = reply, None

    def watch(self):
        if attempt := self.attempt:
            with self.site.socket(f"/attempts/{attempt['id']}") as socket:
                while not self.stopped and self.attempt["id"] == attempt["id"]:
                    with suppress(TimeoutError):
                        seq = json.loads(socket.connection.recv(0.2))["seq"]
                        self.went_back |= seq < self.watched.get(attempt["id"], 0)
                        self.watched[attempt["id"]] = seq

    def entries(self):
        return sum(map(len, list(self.acknowledged.values())))

    def is_watched_to_the_end(self):
        return not self.pending and self.watched.get(self.attempt["id"]) == self.attempt["seq"]


class Bots(AbstractContextManager):
    def __init__(self, site, count=6):
        self.all = [Bot(site) for _ in range(count)]
        for bot in self.all:
            for thread in bot.threads:
                thread.start()

    def __exit__(self, *_):
        for bot in self.all:
            bot.stopped = True
        for bot in self.all:
            for thread in bot.threads:
                thread.join()

    def entries(self):
        return sum(bot.entries() for bot in self.all)

    @contextmanager
    def held_up(self):
        """Each bot has at most one more move acknowledged, which was stored just before. It may come seconds
        late: the reply to a game's last move waits until its verification has given up on the database."""
        before = {bot: bot.entries() for bot in self.all}
        yield
        time.sleep(1)
        assert max(bot.entries() - entries for bot, entries in before.items()) <= 1

    def play_on(self, entries=10):
        """Returns once every bot has had so many more acknowledged."""
        targets = {bot: bot.entries() + entries for bot in self.all}
        until(
            lambda: all(bot.entries() >= target for bot, target in targets.items()), 90, "the bots to play on"
        )

    def pause_until_watchers_have_caught_up(self):
        for bot in self.all:
            bot.paused = True
        time.sleep(0.2)
        until(lambda: all(bot.is_watched_to_the_end() for bot in self.all), 60, "the watchers")
        assert not any(bot.went_back for bot in self.all)

    def resume(self):
        for bot in self.all:
            bot.paused = False

    def logs(self):
        return {id_: log for bot in self.all for id_, log in bot.acknowledged.items() if log}

    def forget_refusals(self):
        assert self.refusals() <= {"try_again"}
        for bot in self.all:
            bot.refusals.clear()

    def refusals(self):
        return {code for bot in self.all for code in bot.refusals.copy()}
