"""Hints and analyses, as the worker gives them."""

import threading
from random import Random

import pytest
from django.db import connection

from games.coaching import jobs
from games.deals import spare_jobs
from games.models import Analysis, Deal, HintRequest
from games.robots import hints as sealed
from games.rules.game import play, replay
from games.rules.registry import GAMES, rules_for
from games.solver import hints
from games.solver.analysis import analyse
from games.solver.search import solve, warm_up
from players import rates
from tests.support.client import Visitor, guest, refusal
from tests.support.games import BLUNDER, SEED, dealt, hinted_line, pile, with_unseen_shuffled, yukon
from tests.support.long import long_except


@pytest.fixture
def hint_worker(transactional_db, settings):
    settings.HINT_PATIENCE = 60
    stop = threading.Event()

    def work():
        while not stop.wait(0.01):
            jobs.give_hints()
        connection.close()

    thread = threading.Thread(target=work)
    thread.start()
    yield
    stop.set()
    thread.join()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("length", [0, 15])
def test_a_sealed_hint_is_the_same_whatever_has_not_been_seen(game, length):
    real = replay(dealt(game), hinted_line(game)[:length])
    plan = sealed.plan_from_visible(real)
    sealed._plan.cache_clear()
    assert plan.moves
    assert plan == sealed.plan_from_visible(with_unseen_shuffled(real, Random(1)))


def test_a_sealed_hint_is_the_same_whatever_the_redeals_will_bring():
    game = replay(dealt("orkenvandring"), hinted_line("orkenvandring")[:12])
    plan = sealed.plan_from_visible(game)
    assert plan == sealed.plan_from_visible(game._replace(seed="other"))
    assert bool(plan.moves)
    assert plan.winnable is None
    assert "redeal" not in plan.moves[:-1]


@pytest.mark.parametrize("plan", [sealed.plan_from_visible, hints.plan_with_everything])
def test_a_hint_looks_past_a_shuttle_and_offers_no_loop(plan):
    table = {"t1": "9S 8H", "t2": "9C", "t3": "4C", "t4": "2C", "t5": "2D", "t6": "2H", "t7": "5C"}
    assert plan(yukon("8S", **table)).moves[0] == "t1-t2"
    assert plan(yukon(**table)).moves == ()


@pytest.mark.parametrize("game", long_except(GAMES, "yukon", "orkenvandring"))
def test_following_hints_wins_a_practice_game(hint_worker, settings, game):
    settings.RATE_LIMITS = False
    player = guest()
    attempt = player.play(player.start(game=game, seed=SEED), "hint")
    position = dealt(game)
    while not (position := play(position, attempt["hint"])).is_won:
        assert attempt["winnable"]
        assert attempt["reason"].startswith("It ")
        assert position.seq < 400
        attempt = player.play(attempt, attempt["hint"], "hint")


def test_a_hint_tells_of_a_lost_game_in_practice_but_not_on_a_sealed_deal(hint_worker, daily):
    player = guest()
    practice = player.start(game="yukon", seed=SEED)
    first = player.play(practice, *BLUNDER, "hint")
    assert first["winnable"] is False
    assert player.play(practice, *BLUNDER, "hint") == first
    assert player.finish_daily(*BLUNDER, "hint")["winnable"] is None


def test_asking_for_a_hint_is_no_way_to_try_moves_for_free(daily):
    player, line = guest(), hinted_line()
    attempt = player.finish_daily(line[0])
    rates.HINTS.wait(player.id, rates.HINTS.most)
    for guess in (line[1], "t1-f1"):
        assert refusal(player.submit(attempt, "undo", guess, "hint", after=0)) == (409, "out_of_date")
    assert refusal(player.submit(attempt, line[1], "hint")) == (429, "rate_limited")
    assert player.get(f"/attempts/{attempt['id']}").json()["seq"] == 2


def test_the_simple_hint_serves_when_the_worker_is_late(db, settings):
    settings.HINT_PATIENCE = 0.05
    player = guest()
    reply = player.play(player.start(game="yukon", seed=SEED), "hint")
    assert (reply["hint"], reply["reason"]) == ("t6-f2", "It puts a card on its foundation.")
    assert HintRequest.objects.get().state == "asked"


def test_the_losing_move_is_the_one_that_was_never_taken_back():
    warm_up(dealt().rules)
    log = [*BLUNDER, "undo", "hint", BLUNDER[-1], "resign"]
    finding = analyse(dealt(), log, 60)
    assert finding.verdict == "lost_by_move"
    assert finding.lost_at == len(BLUNDER) + 2
    assert replay(dealt(), finding.line).is_won
    assert finding.line[: len(BLUNDER)] == (*BLUNDER[:-1], finding.better)
    assert analyse(dealt(), [*BLUNDER, "undo", "resign"], 60)[:2] == ("still_winnable", None)


def test_an_analysis_blames_the_deal_or_says_unknown_sooner_than_guess():
    lost = next(
        game
        for seed in range(200)
        if solve(game := dealt("yukon", str(seed)), 60, widest=24).verdict == "unwinnable"
    )
    assert analyse(lost, ["resign"], 60).verdict == "unwinnable_deal"
    assert analyse(dealt(), BLUNDER, 0).verdict == "unknown"


def test_an_analysis_gives_no_line_until_the_deal_closes(daily, clock):
    player = guest()
    attempt = player.finish_daily(*BLUNDER)
    path, page = f"/attempts/{attempt['id']}/analysis", f"/games/{attempt['id']}/solution"
    assert refusal(player.get(path)) == (409, "not_finished")
    player.play(attempt, "resign")
    assert player.get(path).status_code == 202
    assert refusal(Visitor().get(path)) == (403, "spoiler")
    assert [jobs.analyse_games(), jobs.analyse_games()] == [True, False]
    assert player.get(path).json() == {"verdict": "lost_by_move", "lost_at": len(BLUNDER) - 1}
    assert player.page(page).status_code == 403
    again = player.start(again=attempt["id"], entries=len(BLUNDER) - 1)
    assert again["seq"] == len(BLUNDER) - 1
    assert not again["ranked"]
    assert "seed" not in again
    clock.move_to(daily.closes_at)
    assert replay(dealt(), Visitor().get(path).json()["line"]).is_won
    assert Visitor().page(page).status_code == 200


def test_analyses_are_bounded_for_each_player_and_outlive_their_worker(db, clock, monkeypatch):
    player = guest()
    for _ in range(5):
        attempt = player.play(player.start(game="yukon", seed=SEED), "resign")
        assert player.get(f"/attempts/{attempt['id']}/analysis").status_code == 202
    assert Analysis.objects.count() == 3
    with monkeypatch.context() as dying:
        dying.setattr(jobs, "log_of", lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            jobs.analyse_games()
    assert [jobs.analyse_games() for _ in range(3)] == [True, True, False]
    clock.shift(jobs.ANALYSIS_LEASE)
    assert jobs.analyse_games()
    assert set(Analysis.objects.values_list("verdict", flat=True)) == {"still_winnable"}


def test_an_open_game_learns_where_it_was_lost_unless_its_deal_is_sealed(daily):
    player = guest()
    attempt = player.play(player.start(game="yukon", seed=SEED), *BLUNDER)
    path = f"/attempts/{attempt['id']}"

    def answer(to):
        assert player.get(f"{path}/{to}").status_code == 202
        assert jobs.analyse_games()
        return player.get(f"{path}/{to}").json()

    assert refusal(guest().get(f"{path}/outlook")) == (403, "forbidden")
    assert answer("outlook") == {"verdict": "lost_by_move", "lost_at": len(BLUNDER) - 1}
    assert player.page(f"/games/{attempt['id']}/solution").status_code == 404
    attempt = player.play(attempt, "hint")
    assert answer("outlook")["verdict"] == "lost_by_move"
    player.play(attempt, "resign")
    assert refusal(player.get(f"{path}/outlook")) == (409, "finished")
    assert replay(dealt(), answer("analysis")["line"]).is_won
    again = player.start(again=player.finish_daily("resign")["id"])
    assert refusal(player.get(f"/attempts/{again['id']}/outlook")) == (403, "sealed")


def test_practice_offers_winnable_deals_with_any_options(db):
    player, wanted = guest(), {"game": "orkenvandring", "options": {"suits": "fixed"}, "winnable": True}
    assert refusal(player.post("/attempts", **wanted)) == (409, "deal_not_ready")
    while spare_jobs.answer_deal_requests():
        pass
    attempt, found = player.start(**wanted), Deal.objects.get()
    assert found.rules is rules_for("orkenvandring", wanted["options"])
    assert player.play(attempt, *found.line.split())["moves"] == attempt["par"]
    assert refusal(guest().post("/attempts", **wanted)) == (409, "deal_not_ready")


@pytest.mark.parametrize("seed", "abc")
def test_a_sealed_hint_does_not_turn_the_stock_past_an_ace(seed):
    game = dealt("klondike", seed)
    while not pile(game, "w") or pile(game, "w")[-1][0] != "A":
        game = play(game, "draw")
    assert sealed.plan_from_visible(game).moves[0] != "draw"


def test_a_hint_turns_a_card_on_the_table_before_it_turns_the_stock():
    game = replay(dealt("klondike", "jul"), ["t4-f3"])
    warm_up(game.rules)
    plan = hints.plan_with_everything(game).moves
    assert plan[0] != "draw"
    assert solve(replay(game, plan), 60).verdict == "winnable"
