from datetime import timedelta

import pytest

from games.deals.ranking import by_every_figure
from games.rules.registry import rules_for
from games.rules.view import Figures
from tests.support.client import Visitor, guest, refusal
from tests.support.games import hinted_line

pytestmark = pytest.mark.django_db
LINE = hinted_line()


def test_each_figure_outweighs_all_that_follow_it():
    def ranked(placed, hidden, clean, redeals, moves):
        return by_every_figure(
            rules_for("orkenvandring"), Figures(0, "lost", placed, hidden, moves, redeals, clean)
        )

    best_first = [
        ranked(11, 21, False, 9999, 30_000),
        ranked(10, 0, False, 9999, 30_000),
        ranked(10, 1, True, 9999, 30_000),
        ranked(10, 1, False, 0, 30_000),
        ranked(10, 1, False, 1, 5),
        ranked(10, 1, False, 1, 6),
    ]
    assert best_first == sorted(set(best_first))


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
    assert 'class="mine apart"' in players[-1].page(f"/leaderboard/yukon/{daily.date}").text


def test_the_clean_table_has_ranks_of_its_own(daily):
    guest().finish_daily("hint", *LINE)
    clean = guest()
    clean.finish_daily("resign")
    path = f"/leaderboards/yukon/{daily.date}"
    assert (clean.get(path).json()["me"]["rank"], clean.get(path, clean="true").json()["me"]["rank"]) == (
        2,
        1,
    )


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
