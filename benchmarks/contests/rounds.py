"""A tournament's round, as phones play it and as plain programs do."""

import asyncio
import random
import statistics
import time
from datetime import UTC, datetime

from benchmarks.contests.people import everyone, frame_with, phones, refusals, spread, write
from benchmarks.visits.browser import Refused

LOADING, RUSH_A_PLAYER = 3.5, 0.016  # As in tournament/seating.js.
OPENING = 5  # The seconds after the start whose moves are also counted apart.
SECONDS_TO_LOAD = 0.05  # A page's socket comes after its scripts have run.


def since(stamp):
    return time.time() - datetime.fromisoformat(stamp).timestamp()


def status_is(status):
    return lambda frame: frame["rounds"][0]["status"] == status


class Evening:
    """A tournament whose players have joined. Its host has the projector."""

    def __init__(self, server, players, game):
        self.server, self.game = server, game
        self.host, *self.players = phones(server, players + 1)

    async def gather(self):
        """Returns each player's socket on the tournament's page."""
        body = {"name": "Evening", "rounds": [{"game": self.game, "minutes": 5}] * 2}
        self.id = (await self.host.call("POST", "/tournaments", body))["id"]
        self.path = f"/tournaments/{self.id}"
        insert = "INSERT INTO games_entrant (tournament_id, player_id, state) VALUES (?, ?, 'in')"
        write(self.server, insert, [(self.id, phone.id) for phone in self.players])
        self.projector = await self.host.socket(f"/ws/v1{self.path}?top=500")
        return await everyone(phone.socket(f"/ws/v1{self.path}?top=10") for phone in self.players)

    async def start(self, *, countdown):
        started = await self.host.call("POST", f"{self.path}/rounds/1/start?top=0", {"countdown": countdown})
        return started["rounds"][0]["starts_at"]

    async def practise(self, seconds):
        attempts, body = [], {"game": self.game, "seed": "practice"}
        for phone in self.players:
            attempts.append((await phone.call("POST", "/attempts", body))["id"])
        began = time.monotonic()
        pairs = zip(self.players, attempts, strict=True)
        delays = await everyone(phone.play(attempt_id, began, seconds) for phone, attempt_id in pairs)
        for phone in self.players:
            phone.close()
        return [delay for own in delays for delay in own]

    async def take_part(self, phone, lobby, seconds):
        """Returns the wait for the cards since the countdown's end, the moves' delays, and the seat."""
        frame = await frame_with(lobby, lambda frame: frame["rounds"][0]["starts_at"])
        starts_at = frame["rounds"][0]["starts_at"]
        await asyncio.sleep((-since(starts_at) - LOADING) * random.random())
        await phone.page(f"{self.path}/rounds/1/table")
        lobby.transport.abort()
        await asyncio.sleep(SECONDS_TO_LOAD)
        dealing = await phone.socket(f"/ws{self.path}/rounds/1")
        cards = await frame_with(dealing, lambda frame: "dealt" in frame)
        attempt = cards["dealt"]["attempt"]
        waited = since(starts_at)
        assert attempt["piles"]
        dealing.transport.abort()

        async def sit():
            await asyncio.sleep(cards["crowd"] * RUSH_A_PLAYER * random.random())
            return await phone.socket(f"/ws{self.path}/seat")

        return waited, *await asyncio.gather(
            phone.play(attempt["id"], time.monotonic() - waited, seconds), sit()
        )

    def limit(self, seconds):
        """A round lasts at least a minute, so its limit is brought forward."""
        at = datetime.fromtimestamp(time.time() + seconds, UTC).replace(tzinfo=None).isoformat(" ")
        deal = "SELECT deal_id FROM games_round WHERE tournament_id = ? AND number = 1"
        write(self.server, f"UPDATE games_deal SET closes_at = ? WHERE id = ({deal})", [(at, self.id)])


def compare(title, practice, in_round, wanted):
    def figures(delays):
        picked = [1000 * delay for due, delay in delays if wanted(due)]
        return statistics.median(picked), statistics.quantiles(picked, n=100)[-1]

    cells = [
        f"{usual:.1f} ms | {ours:.1f} ms | {ours / usual:.2f}×"
        for usual, ours in zip(figures(practice), figures(in_round), strict=True)
    ]
    print("|", " | ".join([title, *cells]), "|")


async def on_phones(server, players, game, seconds):
    evening = Evening(server, players, game)
    practice = await evening.practise(seconds)
    pairs = zip(evening.players, await evening.gather(), strict=True)
    playing = asyncio.create_task(everyone(evening.take_part(*pair, seconds) for pair in pairs))
    await evening.start(countdown=True)
    running = await frame_with(evening.projector, status_is("running"))
    await asyncio.to_thread(evening.limit, seconds + 0.5 - since(running["rounds"][0]["starts_at"]))
    waits, delays, seats = zip(*await playing, strict=True)
    print(f"Cards on {players} phones, after the countdown's end: {spread(waits)}.\n")
    print("| moves | median in practice | in the round | ratio | p99 in practice | in the round | ratio |")
    print("|---" * 7 + "|")
    in_round = [delay for own in delays for delay in own]
    compare("all", practice, in_round, lambda _due: True)
    compare(f"in the first {OPENING} s", practice, in_round, lambda due: due < OPENING)
    compare("later", practice, in_round, lambda due: due >= OPENING)
    scored = (await frame_with(evening.projector, status_is("finished")))["rounds"][0]
    assert sum(row["points"] > 0 for row in scored["standings"]) == players
    print(f"\nScored on the projector {since(scored['closes_at']):.2f} s after the limit,", end=" ")
    await everyone(frame_with(seat, lambda frame: frame["round"]["status"] == "finished") for seat in seats)
    print(f"and on every phone after {since(scored['closes_at']):.2f} s.", refusals(evening.host))


async def by_programs(server, players, game, _seconds):
    async def fetch_cards(program, socket):
        round_ = (await frame_with(socket, status_is("running")))["rounds"][0]
        assert (await program.call("GET", f"/attempts/{round_['attempt']}"))["piles"]
        return time.monotonic() - began

    async def ask(program, query):
        try:
            await program.call("GET", evening.path + query)
        except Refused:
            return None
        return time.monotonic() - began

    evening = Evening(server, players, game)
    sockets = await evening.gather()
    fetching = asyncio.create_task(everyone(map(fetch_cards, evening.players, sockets)))
    began = time.monotonic()
    await evening.start(countdown=False)
    print(f"Cards for {players} programs, after the host's request: {spread(await fetching)}.", end=" ")
    print(refusals(evening.host))
    for query in ("?top=10", ""):
        began = time.monotonic()
        waits = list(filter(None, await everyone(ask(program, query) for program in evening.players)))
        print(
            f"GET /tournaments/{{id}}{query}: {len(waits)} answered, {spread(waits)}.", refusals(evening.host)
        )
