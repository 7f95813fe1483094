"""What Live tells of races, matches and tournaments, and what it keeps to itself."""

import json
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.contests.tournaments import rounds
from games.models import Round, Tournament
from portal import live_heats
from portal.fresh.shelf import shelf
from portal.lobby import Lobby
from portal.pages.live import Live
from tests.support.client import Visitor, guest
from tests.support.contests import match, play_part, race, round_, stock

pytestmark = pytest.mark.usefixtures("db", "clock")


def live(viewer, follow=""):
    """Every part of the page, as a tab gets them."""
    shelf.items.clear()
    parts = viewer.page(Live(follow).socket_address().replace("/ws/", "/api/")).json()["parts"]
    return {name: content for name, (_, content) in parts.items()}


def everywhere(viewer, follow=""):
    return (
        json.dumps([live(viewer, follow), viewer.get("/tv", follow=follow).json()["live"]])
        + Lobby().read(()).frame
    )


@pytest.mark.parametrize("heat", [race, match, round_])
def test_a_heat_is_listed_with_its_bars_while_it_runs(heat, clock):
    players = guest("=Åse"), guest("<b>Per")
    _, games = heat(*players)
    play_part(players[1], games[1], 40, resign=False)
    shown = live(Visitor())["heats"]
    assert (shown.count("<progress"), "=Åse" in shown, "&lt;b&gt;Per" in shown) == (2, True, True)
    assert max(bar.placed for bar in live_heats.listed()[0].bars) > 0
    clock.shift(timedelta(hours=1))
    assert live(Visitor())["heats"] == ""


def test_a_decided_match_is_listed_until_its_loser_has_finished():
    players = guest(), guest()
    _, games = match(*players)
    listed = []
    for player, game in zip(players, games, strict=True):
        play_part(player, game, None)
        listed.append(len(live_heats.listed()))
    assert listed == [1, 0]


@pytest.mark.parametrize("heat", [match, round_])
def test_no_card_of_a_rated_match_or_a_round_reaches_live(heat):
    player, rival = guest(), guest()
    _, (game, rivals) = heat(player, rival)
    play_part(player, game, 2, resign=False)
    play_part(rival, rivals, 1)
    for viewer in (Visitor(), guest(), rival):
        assert "piles" not in everywhere(viewer) + everywhere(viewer, player.id)


@pytest.mark.parametrize(("heat", "bars"), [(race, 1), (match, 0), (round_, 1)])
def test_one_who_has_turned_watching_off_is_left_out(heat, bars):
    shy = guest("Sjenert")
    heat(guest(), shy)
    shy.patch("/me", watchable=False)
    assert "Sjenert" not in everywhere(Visitor())
    assert live(Visitor())["heats"].count("<progress") == bars


def test_a_room_is_not_listed_and_nor_is_the_race_of_a_host_who_has_turned_watching_off():
    host = guest()
    path, _ = race(host, guest())
    stock(1)
    host.post("/races", game="yukon")
    assert [each.url for each in live_heats.listed()] == [f"{path}?watch=1"]
    host.patch("/me", watchable=False)
    assert live_heats.listed() == []


def test_a_passer_by_gets_no_tournaments_id_until_joining_is_closed():
    player, rival, stranger = guest("Åse"), guest(), guest()
    path, (game, rivals) = round_(player, rival)
    play_part(rival, rivals, 1)
    [listed], secret = live_heats.listed(), path.split("/")[-1]
    assert "Åse" in stranger.page(listed.url).text
    pages = [stranger.page(each).text for each in (listed.url, f"/games/{game}", f"/games/{rivals}/result")]
    assert secret not in "".join([*pages, everywhere(stranger, player.id)])
    assert secret in rival.page(f"/games/{game}").text
    Tournament.objects.update(joining=False)
    assert [each.url for each in live_heats.listed()] == [path]
    assert secret in stranger.page(f"/games/{game}").text


def test_a_tournament_stays_listed_through_a_break_and_its_page_goes_on_to_the_next_round(clock):
    stock(2)
    host = guest()
    made = host.post("/tournaments", name="Lunch", rounds=[{"game": "yukon", "minutes": 5}] * 2).json()
    path = f"/tournaments/{made['id']}"
    for player in (host, guest()):
        player.post(f"{path}/join")
    host.post(f"{path}/rounds/1/start")
    clock.shift(timedelta(minutes=6))
    rounds.tend(made["id"])
    assert "next round soon" in live(Visitor())["heats"]
    [first] = live_heats.listed()
    host.post(f"{path}/rounds/2/start")
    assert [each.round.number for each in live_heats.listed()] == [2]
    assert "Round 2" in Visitor().page(first.url).text


def test_a_large_round_is_one_entry_that_takes_no_more_queries_and_crowds_nobody_out(clock):
    alone = guest().start(game="yukon")
    round_(*(guest() for _ in range(live_heats.LEADERS + 3)))
    with CaptureQueriesContext(connection) as queries:
        [listed] = live_heats.listed()
    assert (len(listed.bars), listed.more, len(queries)) == (live_heats.LEADERS, 3, 5)
    assert [game["id"] for game in live(Visitor())["games"]] == [alone["id"]]
    assert [game["id"] for game in json.loads(Lobby().read(()).frame)["games"]] == [alone["id"]]
    assert Visitor().page(f"/live/rounds/{Round.objects.get().id}").text.count("<progress") == 8
