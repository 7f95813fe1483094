"""A bot that knows the site only through its public API, and sees only what a player sees."""

import json
import random
import time
from collections.abc import Callable, Iterator, Sequence
from http.client import HTTPException
from itertools import cycle
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from games.rules.cards import Position
from games.rules.hints import suggest
from games.rules.memory import Knowledge
from games.rules.notation import RESIGN
from games.rules.registry import GAMES, rules_for

Reply = dict[str, Any]
TRIES = 6
NO_DAILY = ("no_daily", "deal_not_ready")


class BotError(Exception):
    pass


class Bot:
    def __init__(self, url: str, pace: float, token: str = "") -> None:
        self.url = url.rstrip("/")
        self.pace = pace
        self.token = token

    def sign_up(self, name: str | None) -> str:
        player = self.post("/players", {"name": name, "bot": True})
        self.token = player["token"]
        return str(player["name"])

    def games(
        self, order: Sequence[str] = (), started: Callable[[Reply], object] = lambda attempt: None
    ) -> Iterator[Reply]:
        """Plays without end: each daily that is there, once, and practice, which anyone may watch."""
        for game in cycle(order or GAMES):
            for start in ({"game": game}, {"daily": game}):
                attempt = self.post("/attempts", start)
                if attempt.get("status") in ("playing", "stuck"):
                    started(attempt)
                    yield self.finish(attempt)

    def finish(self, attempt: Reply) -> Reply:
        rules = rules_for(attempt["game"], attempt["options"])

        def shown() -> Position:
            return tuple(tuple(attempt["piles"][name]) for name in rules.pile_names)

        known, met = Knowledge.from_sight(rules, shown(), attempt["redeals"]), set()
        while attempt["status"] in ("playing", "stuck"):
            time.sleep(self.pace * random.uniform(0.5, 1.5))
            # Hints that lead back to where they were would go round for ever.
            move = (known.position not in met and suggest(known)) or RESIGN
            met.add(known.position)
            seq = attempt["seq"]
            attempt = self.post(f"/attempts/{attempt['id']}/moves", {"after": seq, "moves": [move]})
            if attempt["seq"] == seq + 1 and attempt["status"] == "playing":
                known = known.after(move, shown())
            else:
                known = Knowledge.from_sight(rules, shown(), attempt["redeals"])
        return attempt

    def post(self, path: str, body: Reply) -> Reply:
        """Moves are safe to send twice, so whatever may pass is tried again."""
        headers = {"Content-Type": "application/json"}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        request = Request(f"{self.url}/api/v1{path}", json.dumps(body).encode(), headers)
        for tries_left in reversed(range(TRIES if self.token else 1)):
            try:
                status, reply = _send(request)
            except (OSError, HTTPException) as error:
                status, reply = 503, {"detail": f"cannot reach {self.url}: {getattr(error, 'reason', error)}"}
            if status < 300 or reply.get("code") in NO_DAILY:
                return reply
            if reply.get("code") == "out_of_date":
                return dict(reply["attempt"])
            if not tries_left or (status < 500 and status != 429):
                break
            time.sleep(2 ** (TRIES - 1 - tries_left))
        raise BotError(reply.get("detail", f"{self.url} answered {status}"))


def _send(request: Request) -> tuple[int, Reply]:
    try:
        response = urlopen(request, timeout=30)
    except HTTPError as refusal:
        response = refusal
    with response:
        try:
            return response.status, json.load(response)
        except ValueError:
            return max(response.status, 400), {"detail": f"{request.full_url} does not answer as Kabal does"}
