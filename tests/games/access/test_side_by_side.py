import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.client import Visitor, guest
from tests.support.games import SEED, hinted_line

pytestmark = pytest.mark.django_db
LINE = hinted_line()


def beside(a, b):
    return f"/games/{a['id']}/beside/{b['id']}"


def start_of(response):
    return json.loads(re.search(r'<script id="start"[^>]*>(.*?)</script>', response.text)[1])


def opening_of(daily):
    return f'<local-time datetime="{timezone.localtime(daily.closes_at).isoformat()}">'


def test_a_sealed_pair_says_when_it_opens_and_then_does(daily, clock):
    me = guest("<i>Åse")
    mine, theirs = me.finish_daily(LINE[0], "resign"), guest("Robo", bot=True).finish_daily(*LINE)
    for path in (beside(mine, theirs), beside(theirs, mine)):
        sealed = me.page(path)
        assert sealed.status_code == 403
        assert opening_of(daily) in sealed.text
        assert "piles" not in sealed.text
    clock.move_to(daily.closes_at)
    page = Visitor().page(beside(mine, theirs))
    sides = start_of(page)["sides"]
    assert [(side["name"], side["mark"]) for side in sides] == [("<i>Åse", ""), ("Robo", "bot")]
    assert sides[1].items() >= me.get(f"/attempts/{theirs['id']}/steps").json().items()
    assert "<i>" not in page.text


def test_a_game_that_is_not_watchable_is_shown_only_once_over():
    shy, me = guest(), guest()
    shy.patch("/me", watchable=False)
    mine = me.play(me.start(game="yukon", seed=SEED), "resign")
    theirs = shy.start(again=mine["id"])
    assert me.page(beside(mine, theirs)).status_code == 403
    shy.play(theirs, "resign")
    assert me.page(beside(mine, theirs)).status_code == 200


def test_different_deals_are_refused_and_no_guess_at_a_seed_is_confirmed(daily):
    me = guest()
    ranked = me.finish_daily("resign")
    guessed, other = (me.start(game="yukon", seed=seed) for seed in (SEED, "another"))
    for pair in ((guessed, other), (ranked, guessed), (ranked, {"id": "nothing"})):
        assert me.page(beside(*pair)).status_code == 404
    assert me.page(beside(guessed, me.start(game="yukon", seed=SEED))).status_code == 200


def test_a_sealed_game_says_when_its_replay_opens(daily):
    owner, finished = guest(), guest()
    attempt = owner.finish_daily("resign")
    finished.finish_daily("resign")
    for viewer in (owner, finished, Visitor()):
        assert opening_of(daily) in viewer.page(f"/games/{attempt['id']}").text
    for path in (f"/leaderboard/yukon/{daily.date}", f"/games/{attempt['id']}/result"):
        assert opening_of(daily) in Visitor().page(path).text


def test_those_who_played_are_offered_the_winner_and_the_winner_the_runner_up(daily, clock):
    players = [guest() for _ in range(3)]
    logs = LINE, (*LINE[:-1], "resign"), ("resign",)
    first, second, third = (player.finish_daily(*log) for player, log in zip(players, logs, strict=True))
    outsider, table = guest(), f"/leaderboard/yukon/{daily.date}"
    clock.move_to(daily.closes_at - timedelta(seconds=1))
    for path in ("/", table):
        assert "/beside/" not in players[2].page(path).text
    clock.move_to(daily.closes_at)
    for path in ("/", table):
        winners, losers = players[0].page(path).text, players[2].page(path).text
        assert beside(first, second) in winners
        assert "runner-up" in winners
        assert beside(third, first) in losers
        assert "runner-up" not in losers
        assert "/beside/" not in outsider.page(path).text
    replay = f"/games/{second['id']}"
    offered = [start_of(each.page(replay))["beside"] for each in (players[2], players[1], outsider)]
    assert offered == [beside(third, second), None, None]


def test_a_lone_player_is_offered_nobody(daily, clock):
    me = guest()
    me.finish_daily("resign")
    clock.move_to(daily.closes_at)
    assert "/beside/" not in me.page("/").text
