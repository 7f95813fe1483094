"""Each game's daily, from a result to all that follows from it."""

import json
import re
from datetime import timedelta

import pytest
from django.core.management import call_command

from games.deals.ranking import by_every_figure
from games.models import Deal
from games.rules.game import legal_moves, play
from games.rules.notation import DRAW, REDEAL
from games.rules.record import read_record
from games.rules.registry import GAMES, rules_for
from games.rules.view import Figures
from leaderboard import jobs
from leaderboard.models import Result
from portal import charts
from tests.support.client import Visitor, guest
from tests.support.games import dealt, winning_line

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")]
each_game = pytest.mark.parametrize("game", GAMES)

BEST = Figures(0, "lost", placed=11, hidden=0, moves=5, redeals=0, clean=True)
A_LITTLE_WORSE = {"placed": 10, "hidden": 1, "clean": False, "redeals": 1, "moves": 6}
WORST = {"placed": 0, "hidden": 99, "clean": False, "redeals": 9999, "moves": 30_000}


def first_plays(game, count=3):
    current, log = dealt(game), []
    while len(log) < count:
        log.append(legal_moves(current)[0])
        current = play(current, log[-1])
    return log


@each_game
def test_each_figure_outweighs_all_that_follow_it(game):
    rules = rules_for(game)
    for place, name in enumerate(rules.figures):
        ahead = BEST._replace(**{later: WORST[later] for later in rules.figures[place + 1 :]})
        behind = BEST._replace(**{name: A_LITTLE_WORSE[name]})
        assert by_every_figure(rules, ahead) < by_every_figure(rules, behind), name


@each_game
def test_a_figure_that_a_game_lacks_is_no_part_of_its_score(game):
    rules = rules_for(game)
    others = {name: value for name, value in WORST.items() if name not in rules.figures}
    assert by_every_figure(rules, BEST._replace(**others)) == by_every_figure(rules, BEST)


@each_game
def test_a_result_reaches_the_tables_the_profile_the_audit_file_and_the_export(daily, clock, game):
    """One test, since closing and counting a daily is what takes the time."""
    better, worse, log = guest("Better"), guest("Worse"), [*first_plays(game), "resign"]
    attempt = better.finish_daily(*log, game=game)
    worse.finish_daily(*log[:-1], "hint", "resign", game=game)
    clock.move_to(daily.closes_at)
    while jobs.settle():
        pass

    page, figures = Visitor().page(f"/leaderboard/{game}/{daily.date}").text, GAMES[game].figures
    assert page.count('scope="col"') == len(["rank", "player", *figures, "time"])
    order = re.search(r"The order is: (.*?)\.", page)[1].split(", ")
    assert all(figure in words for figure, words in zip([*figures, "time"], order, strict=True))

    entries = Visitor().get(f"/leaderboards/{game}/{daily.date}/week").json()["entries"]
    assert {entry["player"]["name"]: entry["points"] for entry in entries} == {"Better": 100, "Worse": 50}
    assert rating(better, game) > 1500 > rating(worse, game)

    page = Visitor().page(f"/players/{better.id}").text
    assert '<dd id="streak">1</dd>' in page
    assert re.findall(r"<h3>(.*?)</h3>", page) == [GAMES[game].title]
    shared = re.search(r'data-text="(.*?)"', better.page(f"/games/{attempt['id']}/result").text, re.DOTALL)[1]
    assert GAMES[game].title in shared
    assert f" {attempt['placed']}/{rules_for(game).goal}\n" in shared

    lines = b"".join(Visitor().page(f"/audit/{game}/{daily.date}.jsonl")).splitlines()
    assert [read_record(line).end().seq for line in lines] == [len(log), len(log) + 1]
    call_command("reverify")
    [exported] = better.get("/me/data").json()["games"]
    assert [each["entry"] for each in exported["log"]] == log


def rating(player, game):
    records = player.get(f"/players/{player.id}").json()["records"]
    return next(each for each in records if each["game"] == game)["ratings"][0]["rating"]


@each_game
def test_the_live_page_demonstrates_a_win_in_the_sites_first_game_if_hints_can_win_it(db, settings, game):
    settings.DAILY_GAMES = [game]
    record = Visitor().get("/tv").json()["replay"]["record"]
    assert record["game"] == ("yukon" if game in ("freecell", "spider") else game)
    assert read_record(json.dumps(record).encode()).end().is_won


@each_game
def test_any_play_keeps_a_streak(daily, game):
    player = guest()
    player.finish_daily(legal_moves(dealt(game))[-1], game=game)
    assert player.get(f"/players/{player.id}").json()["streak"] == 1


def test_a_pair_is_a_move_also_in_a_game_that_is_not_clean(daily):
    Deal.objects.filter(game="pyramid").update(seed="kabal")
    player = guest()
    player.finish_daily("p22+p23", "undo", game="pyramid")
    assert player.get(f"/players/{player.id}").json()["streak"] == 1


@pytest.mark.parametrize("game", [game for game in GAMES if DRAW in legal_moves(dealt(game))])
def test_fast_taps_on_the_stock_are_neither_superhuman_nor_a_copy(daily, clock, game):
    current, taps = dealt(game), []
    while len(taps) < 60 and (
        tap := next((each for each in legal_moves(current) if each in (DRAW, REDEAL)), None)
    ):
        current = play(current, tap)
        taps.append(tap)
    for player in (guest(), guest()):
        player.finish_daily(*taps, "resign", game=game)
    assert list(Result.objects.values_list("suspicion", flat=True)) == ["", ""]


@pytest.mark.parametrize("goal", [28, 30, 52, 104])
def test_a_win_has_the_last_bar_to_itself(goal):
    nearly_won = charts.bars([*[0] * (goal - 1), 1, 0], goal - 1)
    assert [bar["own"] for bar in nearly_won[-2:]] == [True, False]
    assert [bar["height"] for bar in nearly_won[-2:]] == [charts.HEIGHT, 1]
    assert charts.bars([*[0] * goal, 1], goal)[-1]["own"]


def test_two_who_follow_hints_while_cards_go_up_by_themselves_are_no_copies(daily, clock):
    log = [entry for move in winning_line("freecell") for entry in ["hint"] * ("-f" not in move) + [move]]
    for player in guest(), guest():
        attempt = player.start(daily="freecell")
        clock.shift(timedelta(minutes=5))
        assert player.play(attempt, *log)["status"] == "won"
    assert list(Result.objects.values_list("suspicion", flat=True)) == ["", ""]
