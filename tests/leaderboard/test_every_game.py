"""Each game's daily, from a result to all that follows from it."""

import json
import re

import pytest
from django.core.management import call_command

from games.deals.ranking import by_every_figure
from games.rules.game import legal_moves, play
from games.rules.notation import DRAW, REDEAL
from games.rules.record import read_record
from games.rules.registry import GAMES, rules_for
from games.rules.view import Figures
from leaderboard import jobs
from leaderboard.models import Result
from portal import charts
from tests.support.client import Visitor, guest
from tests.support.games import dealt, hinted_line

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")]
each_game = pytest.mark.parametrize("game", GAMES)

BEST = Figures(0, "lost", placed=11, hidden=0, moves=5, redeals=0, clean=True)
A_LITTLE_WORSE = {"placed": 10, "hidden": 1, "clean": False, "redeals": 1, "moves": 6}
WORST = {"placed": 0, "hidden": 99, "clean": False, "redeals": 9999, "moves": 30_000}


@pytest.fixture
def played(daily, clock, game):
    """The better and the worse player of a daily that has closed and been counted."""
    better, worse = guest("Better"), guest("Worse")
    better.finish_daily(*hinted_line(game)[:40], "resign", game=game)
    worse.finish_daily("resign", game=game)
    clock.move_to(daily.closes_at)
    while jobs.settle():
        pass
    return better, worse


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
def test_the_table_has_a_column_and_a_word_for_each_figure(played, daily, game):
    page, figures = Visitor().page(f"/leaderboard/{game}/{daily.date}").text, GAMES[game].figures
    assert page.count('scope="col"') == len(["rank", "player", *figures, "time"])
    order = re.search(r"The order is: (.*?)\.", page)[1].split(", ")
    assert all(figure in words for figure, words in zip([*figures, "time"], order, strict=True))


@each_game
def test_a_result_gives_points(played, daily, game):
    entries = Visitor().get(f"/leaderboards/{game}/{daily.date}/week").json()["entries"]
    assert {entry["player"]["name"]: entry["points"] for entry in entries} == {"Better": 100, "Worse": 50}


@each_game
def test_a_result_gives_a_rating(played, game):
    better, worse = (
        next(each for each in player.get(f"/players/{player.id}").json()["records"] if each["game"] == game)
        for player in played
    )
    assert better["ratings"][0]["rating"] > 1500 > worse["ratings"][0]["rating"]


@each_game
def test_a_profile_shows_the_game_and_its_streak(played, game):
    page = Visitor().page(f"/players/{played[0].id}").text
    assert '<dd id="streak">1</dd>' in page
    assert f">{GAMES[game].title}</a>" in page


@each_game
def test_the_audit_file_replays(played, daily, game):
    lines = b"".join(Visitor().page(f"/audit/{game}/{daily.date}.jsonl")).splitlines()
    assert [read_record(line).end().seq for line in lines] == [41, 1]
    call_command("reverify")


@each_game
def test_the_export_holds_the_log(played, game):
    [exported] = played[0].get("/me/data").json()["games"]
    assert [each["entry"] for each in exported["log"]] == [*hinted_line(game)[:40], "resign"]


@each_game
def test_the_live_page_demonstrates_the_sites_first_game(db, settings, game):
    settings.DAILY_GAMES = [game]
    record = Visitor().get("/tv").json()["replay"]["record"]
    assert record["game"] == game
    assert read_record(json.dumps(record).encode()).end().is_won


@each_game
def test_any_play_keeps_a_streak(daily, game):
    player = guest()
    player.finish_daily(legal_moves(dealt(game))[-1], game=game)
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
