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
    paired = time.monotonic() if match["opponent"] else None
    if pages:
        html = await phone.page(f"/matches/{match['id']}")
        if not paired and (shown := json.loads(EMBEDDED.search(html)[1])["match"])["opponent"]:
            match, paired = shown, time.monotonic()
    socket = await phone.socket(f"/ws/v1/matches/{match['id']}")
    if not paired:
        match = await frame_with(socket, lambda frame: frame["opponent"])
        paired = time.monotonic()
    if not match["attempt"]:
        match = await frame_with(socket, lambda frame: frame["attempt"])
    socket.transport.abort()
    await (
        phone.page(f"/games/{match['attempt']}")
        if pages
        else phone.call("GET", f"/attempts/{match['attempt']}")
    )
    return match, paired - began, time.monotonic() - began


async def at_once(server, players, game, _seconds, *, pages=True):
    crowd = phones(server, players)
    began = time.monotonic()
    matches, paired, dealt = zip(
        *await everyone(seek(phone, game, began, pages=pages) for phone in crowd), strict=True
    )
    people = [match for match in matches if match["opponent"]["kind"] == "person"]
    met = Counter(match["opponent"]["player"]["id"] for match in people)
    matches = {match["id"] for match in people}
    print(
        f"{len(people)} of {players} seekers met a person, in {len(matches)} matches,",
        f"and {sum(count > 1 for count in met.values())} were met twice. Paired: {spread(paired)}.",
        f"Cards, with the countdown: {spread(dealt)}. {refusals(crowd[0])}",
    )


async def without_reserve(server, players, game, seconds):
    """The site has only its everyday spares."""
    await asyncio.to_thread(write, server, DROP_RESERVE, [(game,)])
    await at_once(server, players, game, seconds)
