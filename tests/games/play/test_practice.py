from datetime import timedelta

import pytest

from games.deals import dailies
from tests.conftest import make_dailies
from tests.support.client import Visitor, guest, refusal
from tests.support.games import SEED, hinted_line

pytestmark = pytest.mark.django_db
LINE = hinted_line()


def test_a_shared_deal_has_the_same_cards_and_keeps_its_seed_until_the_end():
    first = guest().start(game="orkenvandring", options={"decks": 2})
    second = guest().start(again=first["id"])
    assert second["piles"] == first["piles"]
    assert second["options"] == first["options"]
    assert "seed" not in second


def test_todays_deal_can_be_practised_only_after_the_ranked_attempt_and_stays_sealed(daily):
    player, rival = guest(), guest()
    ranked = player.start(daily="yukon")
    for body in ({"again": ranked["id"]}, {"daily": "yukon", "practice": True}):
        assert (
            refusal(player.post("/attempts", **body))
            == refusal(rival.post("/attempts", **body))
            == (403, "sealed")
        )
    player.play(ranked, "resign")
    again = player.play(player.start(again=ranked["id"]), *LINE)
    assert again["ranked"] is False
    assert "seed" not in again
    assert "piles" not in rival.get(f"/attempts/{again['id']}").json()
    assert player.get(f"/leaderboards/yukon/{daily.date}").json()["me"]["status"] == "lost"


def test_the_archive_offers_closed_dailies_alone(daily):
    earlier = dailies.today() - timedelta(days=2)
    make_dailies(earlier)
    page = Visitor().page("/practice/archive").text
    assert f'value="{earlier}"' in page
    assert f'value="{daily.date}"' not in page
    assert guest().start(daily="yukon", date=earlier, practice=True)["seed"] == SEED


def test_the_practice_room_lists_unfinished_games_and_a_restart_replaces_one(clock):
    player = guest()
    replaced, finished = player.start(game="yukon"), player.play(player.start(game="yukon"), "resign")
    clock.shift(timedelta(seconds=1))
    restarted = player.start(again=replaced["id"])
    page = player.page("/practice").text
    assert replaced["id"] not in page
    assert finished["id"] not in page
    assert restarted["id"] in page


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"game": "orkenvandring", "options": {"redeals": 100}}, "unreadable"),
        ({"game": "yukon", "seed": "x" * 129}, "too_large"),
        ({"game": "yukon", "seed": "a\0"}, "unreadable"),
        ({"daily": "yukon", "seed": "mine"}, "invalid_request"),
        ({}, "invalid_request"),
    ],
)
def test_a_bad_body_starts_nothing(body, code):
    assert refusal(guest().post("/attempts", **body)) == (422, code)


def test_a_numbered_deal_is_public_at_once_and_is_neither_raced_nor_searched_for():
    player, numbered = guest(), {"game": "freecell", "options": {"number": 617}}
    attempt = player.start(**numbered)
    assert player.get(f"/attempts/{attempt['id']}/record").json()["options"] == {"cells": 4, "number": 617}
    assert refusal(player.post("/races", **numbered)) == (422, "public_deal")
    assert refusal(player.post("/attempts", **numbered, winnable=True)) == (422, "public_deal")
