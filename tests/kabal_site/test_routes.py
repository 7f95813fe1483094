"""Every route and socket, tried by four people. A new route fails here until it is listed."""

import copy
import re
from datetime import timedelta

import pytest
from django.db import transaction
from django.test import Client
from django.urls import get_resolver

from games.deals import dailies
from games.deals.kinds import Kind
from games.models import Deal
from games.rules.registry import GAMES
from kabal_site import sockets
from kabal_site.api import api
from players.models import Token
from tests.conftest import make_dailies
from tests.support.client import PASSWORD, Visitor, guest
from tests.support.contests import stock
from tests.support.games import SEED, hinted_line

# A stranger is not signed in. A rival plays the same dailies. A member is also in the owner's league,
# race, match and tournament, and has finished the daily that the owner has lost.
OPEN, PLAYERS = (200, 200, 200, 200), (401, 200, 200, 200)
MAKES, EMPTY = (401, 201, 201, 201), (401, 204, 204, 204)
OWNER_ONLY, SPOILER, NOBODY = (401, 403, 403, 200), (403, 403, 403, 200), (403, 403, 403, 403)
MEMBERS, LEADS_ON = (403, 403, 200, 200), (302, 302, 302, 302)
CONFIRMED = {"current_password": PASSWORD}  # The owner's, and the others are guests.
ROUNDS = [{"game": "yukon", "minutes": 5}]
UPLOAD = {"key": "12345678", "game": "yukon", "seed": "a", "moves": ["resign"], "times": [0]}
SEASON = {"name": "January", "first_day": "2027-01-01", "last_day": "2027-01-31"}

API = [
    ("POST /players", {}, (201, 201, 201, 201)),
    ("GET /players/{owner}", None, OPEN),
    ("GET /me", None, PLAYERS),
    ("PATCH /me", {"watchable": False}, PLAYERS),
    ("GET /me/data", None, PLAYERS),
    ("GET /me/tokens", None, PLAYERS),
    ("POST /me/tokens", {"name": "x"}, MAKES),
    ("DELETE /me/tokens/{token}", None, (401, 404, 404, 204)),
    ("POST /me/account", {"password": PASSWORD}, (401, 201, 201, 409)),
    ("POST /me/password", CONFIRMED | {"password": PASSWORD}, (401, 403, 403, 204)),
    ("POST /me/email", CONFIRMED, (401, 403, 403, 204)),
    ("POST /me/recovery-code", CONFIRMED, OWNER_ONLY),
    ("POST /me/deletion", {}, (401, 204, 204, 403)),
    ("POST /session", {"name": "Owner", "password": "a guess"}, NOBODY),
    ("DELETE /session", None, EMPTY),
    ("POST /recovery", {"name": "Member", "code": "", "password": PASSWORD}, NOBODY),
    ("POST /recovery/email", {"email": "a@example.org"}, (409, 409, 409, 409)),
    ("GET /dailies", None, OPEN),
    ("GET /deals", None, OPEN),
    ("POST /attempts/offline", UPLOAD, MAKES),
    ("GET /tv", None, OPEN),
    ("POST /attempts", {"game": "yukon"}, MAKES),
    ("POST /attempts", {"again": "{lost}"}, (401, 403, 201, 201)),
    ("POST /attempts", {"again": "{lost}", "entries": 1}, (401, 403, 403, 201)),
    ("GET /attempts/{open}", None, OPEN),
    ("POST /attempts/{open}/moves", {"after": 0, "moves": ["resign"]}, OWNER_ONLY),
    ("POST /attempts/{open}/pause", {"paused": True}, (401, 403, 403, 409)),
    ("GET /attempts/{open}/outlook", None, NOBODY),
    ("GET /attempts/{lost}/steps", None, SPOILER),
    ("GET /attempts/{lost}/record", None, NOBODY),
    ("GET /attempts/{lost}/review", None, (403, 403, 403, 202)),
    ("GET /attempts/{lost}/analysis", None, (403, 403, 403, 202)),
    ("GET /attempts/{lost}/standing", None, OPEN),
    ("POST /records/check", {"game": "yukon", "seed": "a"}, OPEN),
    ("POST /records/check-lines", {"game": "yukon", "seed": "a"}, OPEN),
    ("GET /leaderboards/{game}/{today}", None, OPEN),
    ("GET /leaderboards/{game}/{today}?league={league}", None, MEMBERS),
    ("GET /leaderboards/{game}/{today}/{week}", None, OPEN),
    ("GET /leaderboards/{game}/{today}/{week}?league={league}", None, MEMBERS),
    ("POST /leagues", {"name": "x"}, MAKES),
    ("GET /leagues", None, PLAYERS),
    ("POST /leagues/join", {"invite": "{invite}"}, PLAYERS),
    ("GET /leagues/{league}", None, MEMBERS),
    ("PATCH /leagues/{league}", {"owner": "{member}"}, OWNER_ONLY),
    ("POST /leagues/{league}/invite", None, OWNER_ONLY),
    ("PATCH /leagues/{league}", {"replays": True}, OWNER_ONLY),
    ("POST /leagues/{league}/seasons", SEASON, (401, 403, 403, 201)),
    ("GET /leagues/{league}/seasons/{season}", None, MEMBERS),
    ("DELETE /leagues/{league}/seasons/{season}", None, (401, 403, 403, 204)),
    ("DELETE /leagues/{league}/members/{member}", None, (401, 403, 204, 204)),
    ("DELETE /leagues/{league}/members/{owner}", None, (401, 403, 403, 204)),
    ("POST /races", {"game": "yukon"}, MAKES),
    ("GET /races/{race}", None, OPEN),
    ("POST /races/{race}/join", None, PLAYERS),
    ("POST /races/{race}/leave", None, PLAYERS),
    ("POST /races/{race}/start", None, OWNER_ONLY),
    ("POST /races/{running}/rematch", None, (401, 403, 200, 200)),
    ("POST /matches", {"game": "yukon"}, MAKES),
    ("POST /matches", {"against": "{lost}"}, (401, 403, 403, 403)),
    ("GET /matches/{match}", None, OPEN),
    ("DELETE /matches/{seek}", None, OWNER_ONLY),
    ("DELETE /matches/{match}", None, (401, 403, 409, 409)),
    ("POST /matches/{match}/rematch", None, (401, 403, 409, 409)),
    ("POST /tournaments", {"name": "x", "rounds": ROUNDS}, MAKES),
    ("GET /tournaments/{evening}", None, OPEN),
    ("GET /tournaments/{evening}/results.csv", None, OPEN),
    ("PATCH /tournaments/{evening}", {"joining": False}, OWNER_ONLY),
    ("POST /tournaments/{evening}/join", None, PLAYERS),
    ("POST /tournaments/{evening}/leave", None, PLAYERS),
    ("POST /tournaments/{evening}/rounds/{first}/start", None, (401, 403, 403, 409)),
    ("POST /tournaments/{evening}/rounds/{first}/close", None, OWNER_ONLY),
    ("POST /tournaments/{evening}/end", None, OWNER_ONLY),
    ("DELETE /tournaments/{evening}/players/{member}", None, OWNER_ONLY),
]
PAGES = {
    **dict.fromkeys(["/", "/live", "/friends", "/practice", "/practice/archive", "/records", "/api"], OPEN),
    **dict.fromkeys(
        ["/settings", "/sign-in", "/sign-up", "/recover", "/healthz", "/manifest.webmanifest"], OPEN
    ),
    **dict.fromkeys(["/games/{open}", "/games/{lost}/result", "/practice/deal/{open}"], OPEN),
    **{f"/rules/{game}": OPEN for game in GAMES},
    **{f"/learn/{game}": OPEN for game in GAMES},
    "/offline": OPEN,
    **{f"/offline/{game}": OPEN for game in GAMES},
    **{f"/leaderboard/{game}/{{today}}": OPEN for game in GAMES},
    **{f"/audit/{game}/{{closed}}": OPEN for game in GAMES},
    **dict.fromkeys(["/players/{owner}", "/races/{race}"], OPEN),
    **dict.fromkeys(["/translations/any/nb.js", "/confirm-email/wrong", "/recover/1-wrong"], OPEN),
    **dict.fromkeys(["/rules", "/leaderboard", "/recovered", "/admin/", "/language"], LEADS_ON),
    **{f"/audit/yukon/{{today}}{end}": NOBODY for end in ("", ".csv", ".jsonl", "/solution")},
    "/audit/yukon/{today}/robots/master": NOBODY,
    "/continue": OPEN,
    "/service-worker.nb.js": OPEN,
    "/kept/former/nb.json": (404, 404, 404, 404),
    "/devices": (302, 200, 200, 200),
    "/admin/login/": (302, 302, 302, 403),
    "/api/page/wrong": OPEN,
    **{
        f"/tournaments/{end}": OPEN
        for end in ("new", "{evening}", "{evening}/projector", "{evening}/rounds/1")
    },
    **{f"/api/tournaments/{{evening}}/{end}": OPEN for end in ("seat", "rounds/1")},
    "/tournaments/{evening}/rounds/1/table": LEADS_ON,
    **dict.fromkeys(["/t/wrong", "/t/wrong/tv"], (404, 404, 404, 404)),
    "/live/replay": OPEN,
    "/live/rounds/1": OPEN,
    "/api/calls": OPEN,
    "/ws/v1/lobby": (426, 426, 426, 426),
    "/metrics": (404, 404, 404, 404),
    "/games/{lost}/solution": NOBODY,
    "/games/{lost}/beside/{lost}": SPOILER,
    "/matches/{match}": OPEN,
    "/matches/{seek}": OPEN,
    "/matches/{match}/beside": NOBODY,
    "/leaderboard/players": OPEN,
    "/leaderboard/yukon/{today}?league={league}&period=rating": MEMBERS,
    "/leaderboard/yukon/{today}?league={league}": MEMBERS,
    "/leaderboard/yukon/{today}?league={league}&period=all": MEMBERS,
    "/leagues/{league}": MEMBERS,
    "/leagues/{league}/seasons/{season}": MEMBERS,
    "/leagues/{league}/seasons/{season}/calendar.ics": MEMBERS,
    "/invite/{invite}": (200, 200, 302, 302),
    "/admin/players/player/": LEADS_ON,
}
# What each is sent on connecting: whether it holds cards.
SOCKETS = {
    "/attempts/{lost}": (False, False, True, True),
    "/races/{race}": (False, False, False, False),
    "/matches/{match}": (False, False, False, False),
    "/tournaments/{evening}": (False, False, False, False),
    "/attempts/{in_match}": (False, False, False, True),
    "/attempts/{in_round}": (False, False, False, True),
    "/lobby": (False, False, False, False),
}


def shape(path):
    return re.sub(r"{\w+}", "{}", path.partition("?")[0])


def contests(member, owner):
    """A rated match and a round, both running, and the owner's games in them."""
    member.post("/matches", game="yukon")
    match = owner.post("/matches", game="yukon").json()
    evening = owner.post("/tournaments", name="Lunch", rounds=ROUNDS).json()["id"]
    for player in (member, owner):
        player.post(f"/tournaments/{evening}/join")
    [first] = owner.post(f"/tournaments/{evening}/rounds/1/start").json()["rounds"]
    return {
        "match": match["id"],
        "in_match": match["attempt"],
        "evening": evening,
        "in_round": first["attempt"],
    }


@pytest.fixture
def world(daily):
    people = _, rival, member, owner = Visitor(), guest("Rival"), guest("Member"), guest("Owner")
    owner.post("/me/account", password=PASSWORD)
    league = owner.post("/leagues", name="Hytta").json()
    member.post("/leagues/join", invite=league["invite"])
    races = []
    for _ in range(2):
        Deal.of(daily.rules, SEED, Kind.SPARE).save()
        races.append(owner.post("/races", game="yukon").json()["id"])
        member.post(f"/races/{races[-1]}/join")
    owner.post(f"/races/{races[0]}/start")
    stock(2)
    started = contests(member, owner) | {"seek": owner.post("/matches", game="spider").json()["id"]}
    rival.start(daily="yukon")
    member.finish_daily("resign")
    names = {
        "owner": owner.id,
        "member": member.id,
        "token": Token.objects.get(player_id=owner.id).id,
        "open": owner.start(daily="orkenvandring")["id"],
        "lost": owner.finish_daily(hinted_line()[0], "resign")["id"],
        "league": league["id"],
        "invite": league["invite"],
        "season": owner.post(f"/leagues/{league['id']}/seasons", **SEASON).json()["id"],
        "running": races[0],
        "race": races[1],
        "today": daily.date,
        "closed": make_dailies(dailies.today() - timedelta(days=2))[0].date,
    }
    return people, names | started | {"game": "yukon", "week": "week", "first": 1}


def statuses(people, method, path, body):
    found = []
    for person in people:
        client = Client()
        client.cookies = copy.deepcopy(person.client.cookies)
        with transaction.atomic():
            arguments = () if body is None else (body,)
            response = getattr(client, method.lower())(path, *arguments, content_type="application/json")
            transaction.set_rollback(True)
        found.append(response.status_code)
        if method == "GET" and person in people[:2]:  # Every game here is on a sealed deal, or in the race.
            is_a_demonstration = path.endswith(("/tv", "/live/replay")) or path.startswith("/learn/")
            assert '"legal"' not in response.text or is_a_demonstration, path
    return tuple(found)


def test_each_route_answers_each_person_as_listed(world):
    people, names = world
    rows = [(*call.replace(" ", " /api/v1").split(), body, wanted) for call, body, wanted in API]
    wrong = {}
    for method, path, body, wanted in rows + [("GET", path, None, wanted) for path, wanted in PAGES.items()]:
        filled = body and {
            key: value.format(**names) if isinstance(value, str) else value for key, value in body.items()
        }
        if (found := statuses(people, method, path.format(**names), filled)) != wanted:
            wrong[method, path] = found
    assert wrong == {}


def test_each_socket_shows_each_person_what_is_listed(site):
    rival, member, owner = (site.guest() for _ in range(3))
    rival.start(daily="yukon")
    member.play(member.start(daily="yukon"), "resign")
    names = {
        "lost": owner.play(owner.start(daily="yukon"), "resign")["id"],
        "race": owner.post("/races", game="yukon").json()["id"],
        **contests(member, owner),
    }
    for path, wanted in SOCKETS.items():
        for headers, has_cards in zip(
            ({}, rival.headers, member.headers, owner.headers), wanted, strict=True
        ):
            with site.socket(path.format(**names), **headers) as socket:
                assert ("piles" in str(socket.receive())) == has_cards
                if "attempts" in path:
                    assert (socket.ask({"after": 0, "moves": []}).get("code") == "forbidden") == (
                        headers != owner.headers
                    )


def test_every_route_and_socket_is_listed():
    offered = {
        f"{method.upper()} {shape(path)}"
        for path, calls in api.get_openapi_schema()["paths"].items()
        for method in calls
    }
    assert offered == {shape(call).replace(" ", " /api/v1") for call, _, _ in API}

    def leaves(patterns):
        for pattern in patterns:
            if not hasattr(pattern, "url_patterns"):
                yield pattern
            elif not pattern.namespace:  # The API is above, and the admin site guards its own pages.
                yield from leaves(pattern.url_patterns)

    examples = [
        re.sub(r"{(today|closed)}", "2027-01-01", path).replace("{", "").replace("}", "")[1:]
        for path in PAGES
    ]
    assert [
        str(each.pattern)
        for each in leaves(get_resolver().url_patterns)
        if not any(map(each.resolve, examples))
    ] == []
    addresses = [f"ws/v1{path}".replace("{", "").replace("}", "") for path in SOCKETS]
    addresses.append("ws/page/token")  # It sends a page's parts, and is tried with those pages.
    addresses.append("ws/calls")  # It says what /api/calls does, and is tried with the races.
    addresses += ["ws/tournaments/id/seat", "ws/tournaments/id/rounds/1"]  # As their twins under /api.
    assert all(any(map(route.pattern.match, addresses)) for route in sockets.routes)
