from datetime import timedelta

import pytest

from games.contests import jobs
from games.contests.tournaments import addresses, hosting
from games.contests.tournaments.presets import presets
from players import rates
from tests.support.client import Visitor, guest
from tests.support.contests import game_of
from tests.support.evening import Evening

pytestmark = pytest.mark.usefixtures("db", "clock")


def polled(player, evening, what):
    return player.client.get(f"/api{evening.path}/{what}").json()


def test_cards_come_at_the_start_and_only_to_their_player(clock):
    player = guest()
    evening = Evening(1, player)
    evening.host.post(f"{evening.path}/rounds/1/start", countdown=True)
    table = player.client.get(f"{evening.path}/rounds/1/table")
    assert table.status_code == 200
    assert '"piles"' not in table.text
    assert polled(player, evening, "rounds/1").keys() == {"starts_at"}
    clock.shift(timedelta(seconds=5))
    attempt = polled(player, evening, "rounds/1")["dealt"]["attempt"]
    assert attempt == game_of(player, attempt["id"])
    for other in (evening.host, Visitor()):
        assert polled(other, evening, "rounds/1") == {"starts_at": None}
    assert player.client.get(f"{evening.path}/rounds/1/table").url == f"/games/{attempt['id']}"


def test_a_table_whose_round_is_called_off_leads_back():
    player = guest()
    evening = Evening(1, player)
    evening.host.post(f"{evening.path}/rounds/1/start", countdown=True)
    evening.host.post(f"{evening.path}/end")
    assert polled(player, evening, "rounds/1") == {"starts_at": None}
    assert player.client.get(f"{evening.path}/rounds/1/table", follow=True).redirect_chain == [
        (evening.path, 302)
    ]


def test_a_seat_is_told_of_the_leader_its_own_place_and_a_removal():
    a, b, c = guest("A"), guest("B"), guest("C")
    evening = Evening(2, a, b, c)
    evening.start()
    evening.play(a, 1)
    evening.play(b, None)
    evening.host.delete(f"{evening.path}/players/{c.id}")
    seat = polled(a, evening, "seat")
    assert [racer["player"]["name"] for racer in seat["leaders"]] == ["B", "A"]
    assert (seat["own"]["rank"], seat["players"], seat["host"]) == (2, 2, evening.host.id)
    assert polled(c, evening, "seat")["you"] == "removed"
    assert "own" not in polled(Visitor(), evening, "seat")


@pytest.mark.parametrize("open_boards", [False, True])
def test_a_table_says_that_others_can_watch_only_if_they_can(open_boards):
    player = guest()
    evening = Evening(1, player)
    evening.host.patch(evening.path, open_boards=open_boards)
    evening.host.post(f"{evening.path}/rounds/1/start", countdown=True)
    assert ("Others can watch" in player.client.get(f"{evening.path}/rounds/1/table").text) == open_boards


def test_one_who_has_finished_is_not_promised_the_cards_of_the_others():
    a, b = guest(), guest()
    evening = Evening(1, a, b)
    evening.start()
    evening.play(a, 1)
    page = a.client.get(f"/games/{polled(b, evening, 'seat')['own']['attempt']}").text
    assert "stay hidden until everyone has finished" in page
    assert "as soon as you have finished" not in page


def test_the_back_button_finds_no_old_copy_of_a_page_that_sets_a_clock():
    player = guest()
    evening = Evening(1, player)
    evening.start()
    race = player.post("/races", game="yukon").json()["id"]
    game = polled(player, evening, "seat")["own"]["attempt"]
    for path in (evening.path, f"{evening.path}/projector", f"/games/{game}", f"/races/{race}"):
        assert "no-store" in player.client.get(path)["Cache-Control"]


def test_only_the_hosts_projector_can_start_a_round():
    evening = Evening(1)
    pages = (viewer.client.get(f"{evening.path}/projector").text for viewer in (evening.host, Visitor()))
    assert ['id="begin"' in page for page in pages] == [True, False]


def test_the_short_address_is_read_in_any_case():
    evening = Evening(1)
    code = evening.path.split("/")[-1][:6]
    assert Visitor().client.get(f"/t/{code.upper()}").url == evening.path
    assert Visitor().client.get(f"/t/{code}/tv").url == f"{evening.path}/projector"
    assert Visitor().client.get(f"/t/{code[:5]}").status_code == 404


def test_a_short_address_cannot_be_searched_for_and_stops_working_after_the_end(clock, monkeypatch):
    monkeypatch.setattr(rates, "WRONG_ADDRESSES", rates.WRONG_ADDRESSES._replace(most=2))
    evening, browser = Evening(1), Visitor().client
    right = f"/t/{evening.path.split('/')[-1][:6]}"
    for _ in range(rates.WRONG_ADDRESSES.most):
        assert [browser.head(path).status_code for path in (right, "/t/0")] == [302, 404]
    assert [browser.get(path).status_code for path in ("/t/0", right)] == [429, 429]
    evening.host.post(f"{evening.path}/end")
    clock.shift(addresses.LASTS_AFTER_THE_END)
    assert browser.get(right).status_code == 404


def test_every_preset_makes_a_tournament():
    for preset in presets():
        rounds = [{"game": game, "minutes": minutes} for game, minutes in preset.rounds]
        assert guest().post("/tournaments", name="Lunch", rounds=rounds).status_code == 201


def test_the_table_names_the_figure_that_decided_a_tie(clock):
    a, b, c = guest("A"), guest("B"), guest("C")
    evening = Evening(2, a, b, c)
    for winner, loser, seconds in ((a, b, 20), (b, a, 10)):
        evening.start()
        clock.shift(timedelta(seconds=seconds))
        for player, moves in ((winner, None), (loser, 1), (c, 0)):
            evening.play(player, moves)
    assert evening.table("points", "decided_by") == [
        ("B", 150, "milliseconds"),
        ("A", 150, "milliseconds"),
        ("C", 0, None),
    ]

    evening = Evening(2, a, b, c)
    for moves in ((None, 1, 0), (0, 1, None)):
        evening.start()
        for player, count in zip((a, b, c), moves, strict=True):
            evening.play(player, count)
    assert evening.table("points", "decided_by")[-1] == ("B", 100, "first_places")


def test_an_abandoned_tournament_ends_by_itself_but_a_planned_one_waits(clock):
    player = guest()
    planned, begun = Evening(2, player), Evening(2, player)
    begun.start()
    begun.play(player, 1)
    for wait, status in (
        (hosting.ABANDONED_AFTER - timedelta(hours=1), "running"),
        (timedelta(hours=2), "finished"),
    ):
        begun.shown()
        clock.shift(wait)
        jobs.end_abandoned_tournaments()
        assert (planned.shown()["status"], begun.shown()["status"]) == ("waiting", status)
    assert begun.shown()["standings"][0]["points"] == 100


def test_a_newcomer_who_makes_one_is_asked_for_a_name():
    assert 'id="joining-name"' in Visitor().client.get("/tournaments/new").text
