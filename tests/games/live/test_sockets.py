import json
import time

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from games.live.feed import SWEEP_SECONDS
from games.rules.registry import GAMES
from tests.support.games import SEED, hinted_line
from tests.support.services import until
from tests.support.site import Site


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


@pytest.fixture
def line(game):
    return hinted_line(game)


@pytest.fixture
def player(site):
    return site.guest()


@pytest.fixture
def attempt(player, game):
    return player.start(game=game, seed=SEED)


@pytest.fixture
def daily_game(site, game):
    """A site is ready before the dailies of its newer games are."""
    until(lambda: game in [each["game"] for each in site.http.get("/api/v1/dailies").json()["dailies"]], 120)
    return game


def test_a_watcher_gets_each_move_and_the_player_one_reply_to_each(site, player, attempt, line):
    with player.socket(attempt) as own, site.socket(f"/attempts/{attempt['id']}") as watcher:
        assert own.receive() == watcher.receive() == {"type": "attempt"} | attempt
        for seq, move in enumerate(line[:12]):
            own.connection.send(json.dumps({"after": seq, "moves": [move], "id": seq}))
            assert own.receive() == watcher.receive() | {"reply_to": seq}
        player.play({**attempt, "seq": 12}, line[12])
        assert own.receive()["seq"] == watcher.receive()["seq"] == 13


def test_a_move_whose_reply_was_lost_is_logged_once(site, player, attempt, line):
    attempt = player.play(attempt, *line[:11])
    message = {"after": 11, "moves": [line[11]], "id": "twelve"}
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
        ({"after": 0, "moves": ["undo"]}, "illegal_move"),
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
def test_a_refusal_carries_the_attempt_and_leaves_the_socket_open(player, attempt, message, code, line):
    with player.socket(attempt) as socket:
        reply = socket.ask(message)
        assert reply["type"] == "error"
        assert reply["code"] == code
        assert reply["attempt"] == attempt
        assert socket.ask({"after": 0, "moves": [line[0]]})["seq"] == 1


def test_a_watcher_sees_the_cards_from_the_moment_their_own_game_is_over(site, player, daily_game):
    rival = site.guest()
    attempt, own = player.start(daily=daily_game), rival.start(daily=daily_game)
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
            {"Cookie": f"kabal_session={browser.cookies['kabal_session']}"},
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


@pytest.mark.parametrize("path", ["/attempts/nothing", "/attempts/a%00", "/races/nothing", "/nothing"])
def test_an_unknown_address_is_refused_at_the_handshake(site, path):
    with pytest.raises(InvalidStatus, match="403"), site.socket(path):
        pass


def test_the_lobby_tells_of_games_and_results_and_spoils_nothing(site, player, daily_game):
    with site.socket("/lobby") as lobby:
        attempt = player.start(daily=daily_game)
        games = lobby.until(lambda frame: attempt["id"] in str(frame))
        player.play(attempt, "resign")
        result = lobby.until(lambda frame: frame["type"] == "result" and frame["attempt"] == attempt["id"])
    assert result["game"] == daily_game
    assert result["player"]["id"] == player.id
    assert result["status"] == "lost"
    assert "piles" not in str(games)


def test_the_lobby_is_told_of_a_new_game_its_moves_and_its_watchers(site, player):
    def listed(**fields):
        """Each wait is shorter than the lobby's sweep."""
        wanted = {"id": attempt["id"], **fields}.items()
        while not any(wanted <= each.items() for each in lobby.receive(SWEEP_SECONDS / 2).get("games", ())):
            pass

    with site.socket("/lobby") as lobby:
        time.sleep(1)
        attempt = player.start(game="yukon")
        listed(seq=0)
        player.play(attempt, "hint")
        listed(seq=1)
        with site.socket(f"/attempts/{attempt['id']}"):
            listed(watchers=1)
        fan, path = site.guest(), f"/attempts/{attempt['id']}"
        with site.socket(f"{path}?thumbnail"), fan.socket(attempt), fan.socket(attempt), site.socket(path):
            listed(watchers=2)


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
        attempt, line = player.start(game="yukon", seed=SEED), hinted_line("yukon")
        with player.socket(attempt) as own, second.socket(f"/attempts/{attempt['id']}") as watcher:
            watcher.receive()
            for seq, move in enumerate(line[:15]):
                reply = own.ask({"after": seq, "moves": [move]})
                # Sooner than the hub's own sweep, so it came by way of Redis.
                assert watcher.receive(seconds=1.5) | {"reply_to": None} == reply
        assert player.at(second).play(reply, *line[15:])["status"] == "won"
