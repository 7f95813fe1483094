import re

import pytest

from players.models import Player
from tests.support.client import Visitor, guest, refusal
from tests.support.games import SEED, dealt, hinted_line

pytestmark = pytest.mark.django_db
LINE = hinted_line()
FACE_DOWN = {card[1:] for cards in dealt().position for card in cards if card[0] == "*"}


def everything_about(attempt, viewer):
    """Every reply and page that mentions the attempt or its deal."""
    api = [f"/attempts/{attempt['id']}{part}" for part in ("", "/steps", "/record")]
    api += ["/dailies", f"/leaderboards/yukon/{attempt['date']}"]
    pages = [
        "/",
        "/live",
        f"/leaderboard/yukon/{attempt['date']}",
        f"/games/{attempt['id']}",
        f"/games/{attempt['id']}/result",
    ]
    text = "".join(viewer.page(path).text for path in [*(f"/api/v1{path}" for path in api), *pages])
    return text + viewer.submit(attempt, "t7:11-t1").text


def cards_in(text):
    return set(re.findall(r'"\*?([2-9TJQKA][SHDC])"', text))


def test_nobody_gets_the_seed_or_a_face_down_card_of_an_open_daily(daily):
    player, finished = guest(), guest()
    attempt = player.finish_daily("hint")
    finished.finish_daily("resign")
    for viewer in (player, finished):
        text = everything_about(attempt, viewer)
        assert SEED not in text
        assert len(cards_in(text)) == 31
        assert not cards_in(text) & FACE_DOWN


def test_those_who_have_yet_to_finish_see_progress_alone(daily):
    attempt, rival = guest().finish_daily(*LINE), guest()
    rival.start(daily="yukon")
    for viewer in (Visitor(), guest(), rival):
        text = everything_about(attempt, viewer)
        assert not cards_in(text)
        assert not any(secret in text for secret in (SEED, *LINE))
        assert viewer.get(f"/attempts/{attempt['id']}").json()["placed"] == 52


def test_finishing_another_game_reveals_nothing(daily):
    attempt, rival = guest().start(daily="yukon"), guest()
    rival.finish_daily("resign", game="orkenvandring")
    assert "piles" not in rival.get(f"/attempts/{attempt['id']}").json()


def test_a_sealed_log_is_its_players_alone_until_the_daily_closes(daily, clock):
    player, finished = guest(), guest()
    path = f"/attempts/{player.finish_daily(*LINE)['id']}"
    finished.finish_daily("resign")
    assert player.get(f"{path}/steps").json()["moves"] == list(LINE)
    assert refusal(finished.get(f"{path}/steps")) == (403, "spoiler")
    assert refusal(player.get(f"{path}/record")) == (403, "not_revealed")
    clock.move_to(daily.closes_at)
    assert Visitor().get(f"{path}/steps").json()["moves"] == list(LINE)
    assert Visitor().get(f"{path}/record").json()["seed"] == SEED


def test_a_practice_seed_shows_at_the_end_or_at_once_if_chosen():
    player = guest()
    chosen, random = player.start(game="yukon", seed=SEED), player.start(game="yukon")
    assert Visitor().get(f"/attempts/{chosen['id']}/record").json()["seed"] == SEED
    assert refusal(player.get(f"/attempts/{random['id']}/record")) == (403, "not_revealed")
    assert "piles" in Visitor().get(f"/attempts/{random['id']}").json()
    assert len(player.play(random, "resign")["seed"]) == 32


def test_with_watching_off_others_see_progress_until_the_game_ends():
    player = guest()
    Player.objects.update(watchable=False)
    attempt = player.start(game="yukon", seed=SEED)
    path = f"/attempts/{attempt['id']}"
    assert not {"piles", "legal", "seed"} & Visitor().get(path).json().keys()
    assert Visitor().get(f"{path}/steps").status_code == Visitor().get(f"{path}/record").status_code == 403
    player.play(attempt, "resign")
    assert "piles" in Visitor().get(path).json()
