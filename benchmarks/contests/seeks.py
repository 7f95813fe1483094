"""A crowd that presses "Play someone now" at the same moment."""

import asyncio
import json
import re
import time
from collections import Counter

from benchmarks.contests.people import everyone, frame_with, phones, refusals, spread, write

EMBEDDED = re.compile(r'<script id="start"[^>]*>(.*?)</script>')
DROP_RESERVE = "DELETE FROM games_deal WHERE kind = 'spare' AND grade IS NULL AND game = ?"


async def seek(phone, game, began, *, pages):
    """Returns the match, and the seconds until the phone knew its opponent and until it had its cards."""
    match = await phone.call("POST", "/matches", {"game": game, "countdown": True})
    told = time.monotonic() if match["opponent"] else None
    if pages:
        html = await phone.page(f"/matches/{match['id']}")
        if not told and (shown := json.loads(EMBEDDED.search(html)[1])["match"])["opponent"]:
            match, told = shown, time.monotonic()
    socket = await phone.socket(f"/ws/v1/matches/{match['id']}")
    if not told:
        match = await frame_with(socket, lambda frame: frame["opponent"])
        told = time.monotonic()
    if not match["attempt"]:
        match = await frame_with(socket, lambda frame: frame["attempt"])
    socket.transport.abort()
    await (
        phone.page(f"/games/{match['attempt']}")
        if pages
        else phone.call("GET", f"/attempts/{match['attempt']}")
    )
    return match, told - began, time.monotonic() - began


async def at_once(server, players, game, _seconds, *, pages=True):
    crowd = phones(server, players)
    began = time.monotonic()
    matches, told, dealt = zip(
        *await everyone(seek(phone, game, began, pages=pages) for phone in crowd), strict=True
    )
    people = [match for match in matches if match["opponent"]["kind"] == "person"]
    met = Counter(match["opponent"]["player"]["id"] for match in people)
    # Latest first, so a match keeps the time at which the first of its players knew of it.
    made = {
        match["id"]: at for at, match in sorted(zip(told, matches, strict=True), key=lambda pair: -pair[0])
    }
    print(
        f"{len(people)} of {players} seekers met a person, in {len(made)} matches,",
        f"and {sum(count > 1 for count in met.values())} were met twice. Paired: {spread(made.values())}.",
        f"Told: {spread(told)}.",
        f"Cards, with the countdown: {spread(dealt)}. {refusals(crowd[0])}",
    )


async def without_reserve(server, players, game, seconds):
    """The site has only its everyday spares."""
    await asyncio.to_thread(write, server, DROP_RESERVE, [(game,)])
    await at_once(server, players, game, seconds)
