import json

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from tests.support.games import SEED, hinted_line
from tests.support.site import Site

LINE = hinted_line()


@pytest.fixture
def player(site):
    return site.guest()


@pytest.fixture
def attempt(player):
    return player.start(game="yukon", seed=SEED)


def test_a_watcher_gets_each_move_and_the_player_one_reply_to_each(site, player, attempt):
    with player.socket(attempt) as own, site.socket(f"/attempts/{attempt['id']}") as watcher:
        assert own.receive() == watcher.receive() == {"type": "attempt"} | attempt
        for seq, move in enumerate(LINE[:12]):
            own.connection.send(json.dumps({"after": seq, "moves": [move], "id": seq}))
            assert own.receive() == watcher.receive() | {"reply_to": seq}
        player.play({**attempt, "seq": 12}, LINE[12])
        assert own.receive()["seq"] == watcher.receive()["seq"] == 13


def test_a_move_whose_reply_was_lost_is_logged_once(site, player, attempt):
    attempt = player.play(attempt, *LINE[:11])
    message = {"after": 11, "moves": [LINE[11]], "id": "twelve"}
    with site.socket(f"/attempts/{attempt['id']}") as watcher:
        with player.socket(attempt) as dropped:
            dropped.connection.send(json.dumps(message))
            seen = watcher.until(lambda frame: frame["seq"] == 12)
        with player.socket(attempt) as again:
            assert again.ask(message) == seen | {"reply_to": "twelve"}


def test_a_hint_reaches_its_player_alone(site, player, attempt):
    with player.socket(attempt) as own, site.socket(f"/attempts/{attempt['id']}") as watcher:
        assert own.ask({"after": 0, "moves": ["hint"]})["hint"] in attempt["legal"]
        assert "hint" not in watcher.until(lambda frame: frame["seq"] == 1)


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ({"after": 0, "moves": ["t7:20-t1"]}, "illegal_move"),
        ({"after": 5, "moves": []}, "out_of_date"),
        ({"after": 0, "moves": ["jump"]}, "unreadable"),
        ({"after": "0", "moves": []}, "invalid_request"),
        ({"after": 0, "moves": [], "id": [[]]}, "unreadable"),
        ("", "unreadable"),
        (b"\xff\x00", "unreadable"),
        ("[" * 100_000, "unreadable"),
        (" " * 300_000, "too_large"),
    ],
    ids=range(9),
)
def test_a_refusal_carries_the_attempt_and_leaves_the_socket_open(player, attempt, message, code):
    with player.socket(attempt) as socket:
        reply = socket.ask(message)
        assert (reply["type"], reply["code"], reply["attempt"]) == ("error", code, attempt)
        assert socket.ask({"after": 0, "moves": [LINE[0]]})["seq"] == 1


def test_a_watcher_sees_the_cards_from_the_moment_their_own_game_is_over(site, player):
    rival = site.guest()
    attempt, own = player.start(daily="yukon"), rival.start(daily="yukon")
    with rival.socket(attempt) as watcher, site.socket(f"/attempts/{attempt['id']}") as stranger:
        assert not {"piles", "legal"} & watcher.receive().keys()
        refused = watcher.ask({"after": 0, "moves": ["resign"]})
        assert refused["code"] == "forbidden"
        assert "piles" not in refused["attempt"]
        rival.play(own, "resign")
        assert watcher.receive()["piles"] == attempt["piles"]
        player.play(attempt, attempt["legal"][0])
        assert "piles" in watcher.receive()
        assert "piles" not in stranger.until(lambda frame: frame["seq"] == 1)


def test_a_cookie_counts_only_from_the_sites_own_origin(site):
    with httpx.Client(base_url=site.url, headers={"Origin": site.url}, trust_env=False) as browser:
        token = browser.post("/api/v1/players").json()["token"]
        bearer, cookie = (
            {"Authorization": f"Bearer {token}"},
            {"Cookie": f"sessionid={browser.cookies['sessionid']}"},
        )
        attempt = browser.post("/api/v1/attempts", json={"daily": "yukon"}, headers=bearer).json()
    elsewhere = {"Origin": "http://elsewhere.example"}
    for headers, is_player in [
        (cookie | {"Origin": site.url}, True),
        (cookie | elsewhere, False),
        (cookie, False),
        (bearer | elsewhere, True),
    ]:
        with site.socket(f"/attempts/{attempt['id']}", **headers) as socket:
            assert ("piles" in socket.receive()) == is_player


@pytest.mark.parametrize("path", ["/attempts/nothing", "/attempts/a%00", "/nothing"])
def test_an_unknown_address_is_refused_at_the_handshake(site, path):
    with pytest.raises(InvalidStatus, match="403"), site.socket(path):
        pass


def test_the_lobby_tells_of_games_and_results_and_spoils_nothing(site, player):
    with site.socket("/lobby") as lobby:
        attempt = player.start(daily="orkenvandring")
        games = lobby.until(lambda frame: attempt["id"] in str(frame))
        player.play(attempt, "resign")
        result = lobby.until(lambda frame: frame["type"] == "result" and frame["attempt"] == attempt["id"])
    assert (result["game"], result["player"]["id"], result["status"]) == ("orkenvandring", player.id, "lost")
    assert "piles" not in str(games)


def test_the_lobby_tells_of_every_result_in_a_burst(site):
    games = [(player, player.start(daily="yukon")) for player in (site.guest() for _ in range(60))]
    with site.socket("/lobby") as lobby:
        untold = {player.play(attempt, "resign")["id"] for player, attempt in games}
        while untold:
            untold.discard(lobby.receive().get("attempt"))


def test_closing_reaches_a_watcher_without_redis():
    with Site() as site:
        attempt = site.guest().start(daily="yukon")
        with site.socket(f"/attempts/{attempt['id']}") as watcher:
            site.python("from django.utils.timezone import now; Deal.objects.update(closes_at=now())")
            assert "piles" in watcher.until(lambda frame: frame["status"] == "lost")


def test_a_move_through_one_process_reaches_a_watcher_on_another(postgres, redis_server):
    shared = {
        "DATABASE_URL": postgres.new_database(),
        "REDIS_URL": redis_server.url,
        "KABAL_SECRET_KEY": "k" * 50,
    }
    with Site(**shared) as first, Site(**shared) as second:
        assert first.http.get("/api/v1/dailies").json() == second.http.get("/api/v1/dailies").json()
        player = first.guest()
        attempt = player.start(game="yukon", seed=SEED)
        with player.socket(attempt) as own, second.socket(f"/attempts/{attempt['id']}") as watcher:
            watcher.receive()
            for seq, move in enumerate(LINE[:15]):
                reply = own.ask({"after": seq, "moves": [move]})
                # Sooner than the hub's own sweep, so it came by way of Redis.
                assert watcher.receive(seconds=1.5) | {"reply_to": None} == reply
        assert player.at(second).play(reply, *LINE[15:])["status"] == "won"
