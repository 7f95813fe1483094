"""Reviews as the site gives them, and games that are tried again from one."""

import json
from itertools import product

import pytest

from games.coaching import review_jobs
from games.coaching.review_jobs import review_games
from games.coaching.reviews import why
from games.deals import dailies
from games.models import Attempt, Deal, Review
from games.play import snapshots
from games.robots import review as judging
from games.rules.gains import Gain
from games.rules.game import legal_moves, replay
from games.rules.reasons import Reason
from kabal_site import backup
from kabal_site.restore import restore
from tests.conftest import make_dailies
from tests.support.client import Visitor, guest, refusal
from tests.support.games import DEAD_END, DEAD_END_SEED, SEED, dealt, hinted_line

LINE = hinted_line()
WITH_AN_UNDO = (LINE[0], "undo", *LINE)


@pytest.fixture
def quick_judge(monkeypatch):
    """For tests of what surrounds a review, which takes seconds."""
    monkeypatch.setattr(
        review_jobs, "review", lambda _, log: judging.Review([1] * (len(log) + 1), [], [], [], [])
    )


def path_of(attempt):
    return f"/attempts/{attempt['id']}/review"


def reviewed(player, attempt):
    assert player.get(path_of(attempt)).status_code == 202
    assert review_games()
    return player.get(path_of(attempt)).json()


def resigned(player):
    return player.play(player.start(game="yukon", seed=SEED), "resign")


def test_a_review_is_what_the_command_gives_with_each_mistake_put_in_words(daily):
    player, start, log = guest(), dealt("freecell", DEAD_END_SEED), [*DEAD_END, "resign"]
    attempt = player.play(player.start(game="freecell", seed=DEAD_END_SEED), *DEAD_END)
    assert refusal(player.get(path_of(attempt))) == (409, "not_finished")
    player.play(attempt, "resign")
    shown = reviewed(player, attempt)
    assert not review_games()
    [mistake] = shown["mistakes"]
    assert mistake["index"] == len(DEAD_END) - 1
    assert mistake["better"] in legal_moves(replay(start, DEAD_END[:-1]))
    assert mistake.pop("why") == why(Reason.read(mistake["reason"]), Reason.read(mistake["played"]))
    assert shown == judging.review(start, log).as_json()


def test_a_move_is_said_to_lack_a_gain_only_if_it_has_none():
    assert why(Reason(Gain.TURN), Reason()) == "This turns a card, and that does not."
    reasons = [Reason(), *(Reason(gain, at_once) for gain in Gain for at_once in (True, False))]
    for better, played in product(reasons, [Reason(), *map(Reason, Gain)]):
        sentence = why(better, played)
        assert "None" not in sentence
        assert not (played.gain and "does not" in sentence)


def test_a_sealed_review_is_its_players_alone_and_has_no_shorter_win(daily, clock, quick_judge):
    player, rival = guest(), guest()
    attempt = player.finish_daily(*WITH_AN_UNDO)
    rival.finish_daily("resign")
    assert {refusal(other.get(path_of(attempt))) for other in (rival, Visitor())} == {(403, "spoiler")}
    assert not Review.objects.exists()
    sealed = reviewed(player, attempt)
    assert "shorter" not in sealed
    assert player.page(f"/games/{attempt['id']}/solution").status_code == 403
    assert "shown once the deal has closed" in player.page(f"/games/{attempt['id']}").text
    [exported] = json.loads(player.get("/me/data").getvalue())["games"]
    assert not exported.keys() & {"seed", "review", "shorter"}

    clock.move_to(daily.closes_at)
    public = Visitor().get(path_of(attempt)).json()
    shorter = public.pop("shorter")
    assert public == sealed
    won = replay(dealt(), shorter["line"])
    assert won.is_won
    assert won.moves == shorter["moves"] <= len(LINE)
    assert Visitor().page(f"/games/{attempt['id']}/solution").context["record"]["moves"] == shorter["line"]


def test_the_line_that_set_par_is_the_shorter_win_of_those_over_par(daily, clock, quick_judge, monkeypatch):
    monkeypatch.setattr(review_jobs, "shorten", lambda _, line, _width: line)
    Deal.objects.filter(pk=daily.pk).update(line=" ".join(LINE), par=len(LINE))
    over, level = guest().finish_daily(*WITH_AN_UNDO), guest().finish_daily(*LINE)
    clock.move_to(daily.closes_at)
    make_dailies(dailies.today())
    assert reviewed(Visitor(), over)["shorter"] == {"moves": len(LINE), "line": list(LINE)}
    assert "shorter" not in reviewed(Visitor(), level)


def test_no_review_begins_while_a_daily_is_missing(db, clock, quick_judge):
    player = guest()
    player.get(path_of(resigned(player)))
    assert not review_games()
    make_dailies(dailies.today())
    assert review_games()


def test_reviews_are_bounded_for_each_player_and_outlive_their_worker(daily, clock, quick_judge, monkeypatch):
    player = guest()
    for _ in range(5):
        assert player.get(path_of(resigned(player))).status_code == 202
    assert Review.objects.count() == 3
    with monkeypatch.context() as dying:
        dying.setattr(review_jobs, "log_of", lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            review_games()
    assert [review_games() for _ in range(3)] == [True, True, False]
    clock.shift(review_jobs.LEASE)
    assert review_games()
    assert set(Review.objects.values_list("state", flat=True)) == {"done"}


def test_a_review_that_fails_says_so_and_logs_no_card(daily, monkeypatch, caplog):
    def fail(start, _log):
        raise ValueError(start.position)

    monkeypatch.setattr(review_jobs, "review", fail)
    player = guest()
    assert reviewed(player, resigned(player))["code"] == "no_review"
    assert "ValueError" in caplog.text
    assert not any(card in caplog.text for pile in dealt().position for card in pile if "*" in card)
    assert not review_games()


def test_a_review_goes_with_its_player(daily, quick_judge):
    player = guest()
    reviewed(player, resigned(player))
    assert player.post("/me/deletion").status_code == 204
    assert not Review.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_backup_keeps_reviews_and_head_starts(quick_judge, tmp_path):
    make_dailies(dailies.today())
    player = guest()
    attempt = player.finish_daily(*WITH_AN_UNDO)
    reviewed(player, attempt)
    again = player.start(again=attempt["id"], entries=5)
    before = list(Review.objects.values())
    backup.write(tmp_path / "site.backup")
    player.post("/me/deletion")
    restore(tmp_path / "site.backup")
    assert list(Review.objects.values()) == before
    assert Attempt.objects.get(id=again["id"]).head_start == 3


def test_a_game_tried_again_from_the_middle_is_not_clean_and_beats_no_par(daily):
    Deal.objects.filter(pk=daily.pk).update(par=len(LINE) + 1)
    player = guest()
    first = player.finish_daily(*WITH_AN_UNDO[:12], "resign")
    again = player.start(again=first["id"], entries=12)
    assert (again["head_start"], again["moves"], again["clean"]) == (10, 10, False)
    snapshots.cache.games.clear()
    won = player.play(again, *LINE[10:])
    assert (won["status"], won["clean"]) == ("won", False)
    assert Attempt.objects.get(id=won["id"]).verified
    assert not any(step["clean"] for step in player.get(f"/attempts/{won['id']}/steps").json()["steps"])
    result = player.page(f"/games/{won['id']}/result")
    assert "No undo or hint" not in result.text
    assert "Fewer moves than our computer" not in result.text
    assert "Tried again after move 10" in result.context["share_text"]
    assert '· Tried again"' in Visitor().page(f"/games/{won['id']}").text

    whole = player.play(player.start(again=won["id"]), *LINE)
    assert (whole["head_start"], whole["clean"]) == (0, True)
    assert "Fewer moves than our computer" in player.page(f"/games/{whole['id']}/result").text
