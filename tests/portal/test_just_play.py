import html
import json
import re
from datetime import timedelta

import pytest

from games.models import Deal
from tests.support.client import Visitor, guest
from tests.support.games import SEED, hinted_line

pytestmark = pytest.mark.django_db


def offered(player):
    """The deal that Just play asks for, and the game that Continue leads to."""
    page = player.page("/").text
    part = page[page.index('data-part="just-play"') : page.index("<h1")]
    assert part.count("primary") == 1
    fields = re.findall(r'name="(\w+)" value="([^"]*)"', part.partition("play-someone")[0])
    going_on = re.search(r'href="/games/([^"]+)"', part)
    return {name: json.loads(html.unescape(value)) for name, value in fields}, going_on and going_on[1]


def test_a_newcomer_is_offered_an_easy_practice_deal(daily):
    deal, going_on = offered(Visitor())
    assert (deal["game"], deal["grade"], going_on) == ("klondike", "easy", None)
    assert offered(guest()) == (deal, None)


def test_the_last_practice_decides_the_deal_and_a_ranked_game_is_continued_first(daily, clock):
    player = guest()
    ranked = player.start(daily="yukon")
    assert offered(player)[0]["game"] == "yukon"
    clock.shift(timedelta(seconds=1))
    practice = player.start(game="spider", options={"suits": 4})
    assert offered(player) == ({"game": "spider", "options": {"suits": 4}, "winnable": True}, ranked["id"])
    player.play(ranked, "resign")
    assert offered(player)[1] == practice["id"]


def test_an_opponent_is_offered_at_the_latest_game_also_if_that_was_ranked(daily, clock):
    player = guest()
    player.start(game="spider")
    clock.shift(timedelta(seconds=1))
    player.start(daily="yukon")
    assert offered(player)[0]["game"] == "spider"
    assert "Play someone now <small>Yukon</small>" in player.page("/").text


def test_the_grade_of_a_practice_deal_is_kept_but_not_that_of_a_daily(daily):
    player = guest()
    ranked = player.play(player.start(daily="yukon"), "resign")
    Deal.objects.update(grade="hard")
    assert "grade" not in offered(player)[0]
    player.start(again=ranked["id"])
    assert offered(player)[0]["grade"] == "hard"


def test_an_untouched_game_leaves_no_trace_once_another_is_begun(daily, clock):
    player, begun = guest(), []
    for moves in (hinted_line()[:1], [], ["resign"]):
        attempt = player.start(game="yukon", seed=SEED)
        clock.shift(timedelta(seconds=1))
        begun.append(player.play(attempt, *moves)["id"])
    assert offered(player)[1] == begun[0]
    assert [each in player.page("/practice").text for each in begun] == [True, False, False]
