"""While a seed is secret, nothing that a real site sends holds it, or a card that has not been face up."""

import html
import json
import re
from contextlib import ExitStack
from random import Random

import pytest

from games.rules.game import deal, legal_moves, steps
from games.rules.registry import GAMES, rules_for
from games.templatetags.game_tags import position
from tests.support.games import wander
from tests.support.long import long
from tests.support.site import Site

SECRET = "9c1185a5c5e9fc54612808977ee8f548"
DEALS = f"""
from games.deals import dailies
from games.rules.registry import GAMES, rules_for
day = dailies.today()
for rules in map(rules_for, GAMES):
    Deal.of(rules, {SECRET!r}, "daily", date=day, closes_at=dailies.closing_of(day)).save()
    for _ in range(2):
        Deal.of(rules, {SECRET!r}, "spare").save()
"""
CARD = re.compile(r"(?<![\w.-])(10|[2-9TJQKA])([SHDC♠♥♦♣])(?![\w-])")
DIAGRAM = re.compile(r'data-diagram="(.*?)"')
SUITS = str.maketrans("♠♥♦♣", "SHDC")


@pytest.fixture(scope="module")
def site():
    """With no worker, so that every deal is on the known seed."""
    site = Site("--no-worker", empty=True)
    site.kabal("migrate").check_returncode()
    site.python(DEALS)
    with site:
        yield site


@pytest.fixture(scope="module")
def public_diagrams(site):
    """Pictures of the games, on seeds of their own."""
    pages = "".join(site.http.get(f"/rules/{game}").text for game in GAMES)
    return {*map(html.unescape, DIAGRAM.findall(pages)), *map(position, GAMES)}


def cards_in(text):
    return {rank.replace("10", "T") + suit.translate(SUITS) for rank, suit in CARD.findall(text)}


def start(kind, game, player, rival):
    if kind == "practice":
        return player.start(game=game, winnable=True)
    if kind == "daily":
        rival.play(rival.start(daily=game), "resign")  # Which lets them see the player's cards.
        return player.start(daily=game)
    race = player.post("/races", game=game).json()["id"]
    rival.post(f"/races/{race}/join")
    rows = player.post(f"/races/{race}/start").json()["standings"]
    [mine] = [row["attempt"] for row in rows if row["player"]["id"] == player.id]
    return player.get(f"/attempts/{mine}").json()


def addresses(attempt):
    id_, player, game, day, race = (attempt[key] for key in ("id", "player", "game", "date", "race"))
    api = [f"/attempts/{id_}{end}" for end in ("", "/steps", "/record", "/review", "/analysis", "/standing")]
    api += ["/dailies", "/me/data", f"/players/{player['id']}", f"/tv?follow={player['id']}"]
    pages = [f"/games/{id_}{end}" for end in ("", "/result", "/solution")]
    pages += [
        "/",
        "/live",
        "/practice",
        "/practice/archive",
        f"/practice/deal/{id_}",
        f"/players/{player['id']}",
    ]
    if day:
        api += [f"/leaderboards/{game}/{day}"]
        pages += [f"/leaderboard/{game}/{day}"]
        pages += [f"/audit/{game}/{day}{end}" for end in ("", ".csv", ".jsonl", "/solution")]
    if race:
        api += [f"/races/{race}"]
        pages += [f"/races/{race}"]
    return [*(f"/api/v1{path}" for path in api), *pages]


def probes(game):
    """Illegal moves of each pile's top card, and of the whole of it, face-down cards included."""
    names, legal = game.rules.pile_names, legal_moves(game)
    deep = [(name, len(pile)) for name, pile in zip(names, game.position, strict=True) if pile][:14]
    tries = {
        f"{name}{lift}-{target}"
        for name, size in deep
        for lift in ("", f":{max(size, 2)}")
        for target in (names[0], names[-1])
    }
    return sorted(tries - set(legal))


@pytest.mark.parametrize(
    ("game", "kind"),
    [
        (game, kind) if kind == "daily" or game == "klondike" else long(game, kind)
        for game in GAMES
        for kind in ("daily", "race", "practice")
    ],
)
def test_nobody_is_sent_the_seed_or_an_unseen_card(site, public_diagrams, game, kind):
    rules = rules_for(game)
    log, reached = wander(deal(rules, SECRET), Random(1), 14)
    shown = (rules.as_seen(each.position) for each in steps(deal(rules, SECRET), log))
    seen = {card for piles in shown for pile in piles for card in pile} - {"??"}
    player, rival = site.guest(), site.guest()
    people = {"player": player.headers, "rival": rival.headers, "stranger": {}}
    attempt = start(kind, game, player, rival)
    sent = [("the start", json.dumps(attempt))]

    def look_everywhere():
        for who, headers in people.items():
            for path in addresses(attempt):
                reply = site.http.get(path, headers=headers)
                assert reply.status_code < 500, path
                sent.append((f"{path} to the {who}", f"{reply.headers} {reply.text}"))

    with ExitStack() as stack:
        paths = [f"/attempts/{attempt['id']}", "/lobby", *([f"/races/{attempt['race']}"] * (kind == "race"))]
        sockets = {
            (path, who): stack.enter_context(site.socket(path, **headers))
            for path in paths
            for who, headers in people.items()
        }
        for entry in log:
            attempt = player.play(attempt, entry)
            sent.append((f"the reply to {entry}", json.dumps(attempt)))
        for (path, who), socket in sockets.items():
            while True:
                frame = socket.receive()
                sent.append((f"the socket {path} to the {who}", json.dumps(frame, ensure_ascii=False)))
                if frame["type"] != "attempt" or frame["seq"] == len(log):
                    break
        for probe in probes(reached):
            reply = player.post(f"/attempts/{attempt['id']}/moves", after=len(log), moves=[probe])
            assert reply.status_code == 422, probe
            frame = sockets[paths[0], "player"].ask({"after": len(log), "moves": [probe], "id": probe})
            sent.append((f"the refusal of {probe}", json.dumps([reply.json(), frame], ensure_ascii=False)))
    look_everywhere()
    if kind != "practice":  # Its seed is public once it ends.
        player.play(attempt, "resign")
        look_everywhere()

    found = set()
    for where, text in sent:
        assert SECRET not in text, where
        cards = cards_in(
            DIAGRAM.sub(lambda each: "" if html.unescape(each[1]) in public_diagrams else each[0], text)
        )
        assert cards <= seen, where
        found |= cards
    assert found == seen  # So the search does find cards.
    assert seen < set(rules.cards) or not rules.hides_cards  # And there were some to give away.
