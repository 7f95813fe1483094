from datetime import timedelta

import pytest

from games.deals.ranking import by_every_figure
from games.rules.registry import rules_for
from games.rules.view import Figures
from tests.support.client import Visitor, guest, refusal
from tests.support.games import hinted_line

pytestmark = pytest.mark.django_db
LINE = hinted_line()


def test_a_stored_score_keeps_its_bits():
    figures = Figures(0, "lost", placed=10, hidden=3, moves=70, redeals=2, clean=False)
    assert by_every_figure(rules_for("yukon"), figures._replace(redeals=0)) == 0xF5_03_01_0000_0046
    assert by_every_figure(rules_for("orkenvandring"), figures._replace(hidden=0)) == 0xF5_00_01_0002_0046


def test_time_decides_last_and_full_ties_share_a_rank(daily, clock):
    players = [guest() for _ in range(3)]
    slow = players[0].start(daily="yukon")
    clock.shift(timedelta(seconds=1))
    for player in players[1:]:
        player.finish_daily(*LINE)
    players[0].play(slow, *LINE)
    entries = Visitor().get(f"/leaderboards/yukon/{daily.date}").json()["entries"]
    assert [(entry["rank"], entry["milliseconds"]) for entry in entries] == [(1, 0), (1, 0), (3, 1000)]


def test_ties_across_a_page_break_are_listed_once_with_one_rank(daily):
    logs = [LINE] * 2 + [["resign"]] * 52 + [["hint", "resign"]]
    players = [guest() for _ in logs]
    for player, log in zip(players, logs, strict=True):
        player.finish_daily(*log)
    first = players[-1].get(f"/leaderboards/yukon/{daily.date}").json()
    second = players[-1].page(first["next"]).json()
    entries = first["entries"] + second["entries"]
    assert [entry["rank"] for entry in entries] == [1] * 2 + [3] * 52 + [55]
    assert {entry["player"]["id"] for entry in entries} == {player.id for player in players}
    assert first["me"] == second["me"] == entries[-1]
    assert second["next"] is None
    assert 'class="apart"' in players[-1].page(f"/leaderboard/yukon/{daily.date}").text


def test_the_clean_table_has_ranks_of_its_own(daily):
    guest().finish_daily("hint", *LINE)
    clean = guest()
    clean.finish_daily("resign")
    path = f"/leaderboards/yukon/{daily.date}"
    assert clean.get(path).json()["me"]["rank"] == 2
    assert clean.get(path, clean="true").json()["me"]["rank"] == 1


def test_bots_and_practice_are_not_ranked_among_people(daily):
    guest("Robo", bot=True).finish_daily(*LINE)
    player = guest()
    player.play(player.start(game="yukon"), "resign")
    path = f"/leaderboards/yukon/{daily.date}"
    assert player.get(path).json()["entries"] == []
    assert [entry["player"]["bot"] for entry in player.get(path, bots="true").json()["entries"]] == [True]


def test_a_made_up_cursor_is_refused(daily):
    assert refusal(Visitor().get(f"/leaderboards/yukon/{daily.date}", after="9" * 40)) == (
        422,
        "invalid_request",
    )
