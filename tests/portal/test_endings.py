"""What a result says, and what a profile counts."""

import re
from datetime import timedelta

import pytest
from django.core.cache import cache

from games.deals import dailies
from games.models import Attempt, Deal
from games.rules.game import legal_moves
from games.rules.registry import GAMES
from portal import counting, retention, tallies
from portal.endings import losses
from tests.conftest import make_dailies
from tests.support.client import Visitor, account, guest
from tests.support.games import SEED, dealt, hinted_line

pytestmark = pytest.mark.django_db
LINE = hinted_line()
LOSS = (LINE[0], "resign")
DETOUR = (LINE[0], "undo", *LINE)


@pytest.fixture
def play(clock, monkeypatch):
    """Plays a practice game. Every new deal happens to be one that the tests can win."""
    monkeypatch.setattr("games.play.start.random_seed", lambda: SEED)

    def played(player, log, seconds=100, **start):
        clock.shift(1)
        attempt = player.start(**start or {"game": "yukon"})
        clock.shift(seconds)
        return player.play(attempt, *log)

    return played


def result(visitor, attempt):
    return visitor.page(f"/games/{attempt['id']}/result")


def praise(player, attempt):
    return result(player, attempt).context["praise"]


def figures(player):
    """Wins, games, best seconds, fewest moves, run and best run."""
    (tally,) = tallies.tallies(counting.games_of(player.id))
    records = (tally.fastest.milliseconds // 1000, tally.shortest.moves) if tally.fastest else (None, None)
    return tally.wins, tally.games, *records, tally.run, tally.best_run


def main_button(visitor, attempt):
    (label,) = re.findall(r'class="[^"]*primary"[^>]*>\s*(.*?)\s*<', result(visitor, attempt).text, re.DOTALL)
    return label


def test_records_are_said_as_they_are_set_and_an_old_result_keeps_its_own(play):
    player = guest()
    first = play(player, DETOUR, 100)
    second = play(player, LINE, 90)
    third = play(player, LOSS)
    play(player, LINE, 90)
    fifth = play(player, LINE, 95)
    assert praise(player, first) == ["Your first win at Yukon!"]
    assert praise(player, second) == [
        "New best time! The old one was 1:40.",
        f"Your fewest moves yet! The record was {len(DETOUR)}.",
        "2 wins in a row, your best run!",
    ]
    assert praise(player, third) == []
    assert praise(player, fifth) == ["2 wins in a row."]
    assert praise(guest(), second) == []
    assert figures(player) == (4, 5, 90, len(LINE), 2, 2)


def test_a_loss_that_goes_further_than_before_is_praised(play):
    player = guest()
    assert praise(player, play(player, LOSS)) == []
    assert praise(player, play(player, (*LINE[:-1], "resign"))) == ["That is the furthest you have come."]


@pytest.mark.parametrize("how", ["repeat", "from the middle", "chosen seed"])
def test_known_cards_make_a_game_but_no_record_and_leave_the_run(play, how):
    player = guest()
    first = play(player, DETOUR, 100)
    start, log = {
        "repeat": ({"again": first["id"]}, LINE),
        "from the middle": ({"again": play(guest(), LINE)["id"], "entries": 50}, LINE[50:]),
        "chosen seed": ({"game": "yukon", "seed": SEED}, LINE),
    }[how]
    assert praise(player, play(player, log, 5, **start)) == []
    play(player, (log[0], "resign"), **start)
    assert figures(player) == (2, 3, 100, len(DETOUR), 1, 1)


def test_a_deal_that_was_solved_on_the_side_sets_no_record(play, clock):
    player = guest()
    waiting = player.start(game="yukon")
    play(player, LINE, again=waiting["id"])
    clock.shift(1)
    player.play(waiting, *LINE)
    assert figures(player) == (2, 2, None, None, 0, 0)


def test_a_game_without_a_move_or_that_failed_verification_is_no_game(play):
    player = guest()
    play(player, LINE, 100)
    play(player, ["resign"])
    play(player, ["hint", "resign"])
    Attempt.objects.filter(id=play(player, LINE, 5)["id"]).update(verified=False)
    assert figures(player) == (1, 1, 100, len(LINE), 1, 1)


def test_clearing_away_changes_no_figure(play, clock):
    player = guest()
    left, forgotten = play(player, LINE[:50]), play(player, LINE[:1])
    play(player, LINE, 5, again=left["id"])
    play(player, LINE, 100)
    clock.shift(retention.ABANDONED * 2)
    while retention.clear_some():
        pass
    assert not Attempt.objects.filter(id=forgotten["id"]).exists()
    assert figures(player) == (2, 2, 100, len(LINE), 1, 1)


def test_a_merge_joins_the_figures_and_makes_the_later_of_two_a_repeat(daily, play):
    owner, visitor = account("Åse"), guest()
    play(owner, LINE, 100, daily="yukon")
    play(visitor, LINE, 50, daily="yukon")
    play(visitor, LINE, 80)
    visitor.sign_in("Åse")
    assert figures(owner) == (3, 3, 80, len(LINE), 2, 2)


def test_options_are_counted_apart_but_numbered_deals_together(play):
    player = guest()
    for options in ({}, {"number": 1}, {"number": 2}, {"cells": 2}):
        attempt = player.start(game="freecell", options=options)
        player.play(attempt, attempt["legal"][0], "resign")
    found = tallies.tallies(counting.games_of(player.id))
    assert [(each.rules.options["cells"], each.games) for each in found] == [(4, 3), (2, 1)]


def test_practice_shows_on_the_profile_and_leaves_the_streak(daily, play, clock):
    player = guest()
    play(player, LOSS, daily="yukon")
    clock.shift(timedelta(days=1))
    for _ in range(2):
        play(player, LINE, game="yukon", seed=SEED)
    page = Visitor().page(f"/players/{player.id}").text
    assert re.findall(r"(\d+)<small>/(\d+)", page) == [("2", "3")]
    assert (page.count('class="played"'), page.count('class="practised"')) == (1, 1)
    assert 'id="streak">1<' in page


def test_a_lost_daily_says_how_usual_that_is_once_enough_have_played(daily):
    player = guest()
    lost = player.finish_daily(*LINE[:-1], "resign")
    guest().finish_daily(*LINE)
    for _ in range(losses.FEWEST_IN_A_DAILY - 2):
        page = result(player, lost)
        assert (page.context["how_usual"], page.context["praise"], "<rect" in page.text) == (None, [], False)
        guest().finish_daily(*LOSS)
    page = result(player, lost)
    assert "4 of the 5 who played this daily did not solve it." in page.text
    assert "Better than 3 of the 4 others." in page.text
    assert "<rect" in page.text


def test_the_best_loss_in_a_daily_that_nobody_solved_says_both(daily):
    for _ in range(4):
        guest().finish_daily(*LOSS)
    page = result(Visitor(), guest().finish_daily(*LINE[:-1], "resign")).text
    assert "None of the 5 who played this daily solved it." in page
    assert "Better than all 4 others." in page


def test_lost_practice_is_set_beside_people_s_games_with_the_same_rules(play, monkeypatch):
    monkeypatch.setattr(losses, "FEWEST_GAMES", 3)
    player = guest()
    lost = play(player, LOSS)
    play(guest(), LINE)
    play(guest(bot=True), LOSS)
    play(player, ["resign"])
    play(player, LOSS, game="yukon", seed=SEED)
    play(player, [legal_moves(dealt("spider"))[0], "resign"], game="spider")
    assert result(player, lost).context["how_usual"] is None
    play(guest(), LOSS)
    cache.clear()
    assert "Of 3 recent games here with these rules, 2 went unsolved." in result(player, lost).text


def test_the_main_button_leads_through_the_dailies_to_a_new_deal(daily, play):
    player = guest()
    first = player.finish_daily(*LOSS)
    Deal.objects.filter(game="pyramid").update(featured=True)
    assert main_button(player, first) == "Play today's Pyramid"
    assert "New to Pyramid?" in result(player, first).text
    practice = play(player, [legal_moves(dealt("spider"))[0], "resign"], game="spider")
    assert main_button(player, first) == "Play today's Spider"
    assert "New to" not in result(player, first).text
    player.start(daily="freecell")
    assert main_button(player, first) == "Continue today's FreeCell"
    for game in GAMES.keys() - {"yukon"}:
        player.finish_daily("resign", game=game)
    assert main_button(player, first) == main_button(player, practice) == "New deal"
    assert main_button(Visitor(), first) == main_button(guest(), practice) == "Play the same cards"


def test_only_its_player_is_shown_the_streak(daily, clock):
    player = guest()
    player.finish_daily(*LOSS)
    clock.shift(timedelta(days=1))
    make_dailies(dailies.today())
    second = player.finish_daily(*LOSS)
    assert "Daily streak: 2 days in a row." in result(player, second).text
    assert "streak" not in result(Visitor(), second).text
