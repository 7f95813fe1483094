"""Fair play, the admin site, leagues and the live page."""

from datetime import timedelta

import pytest
from django.core.management import call_command

from leaderboard.models import League, Result
from tests.support.client import Visitor, account, guest, refusal
from tests.support.games import SEED, hinted_line

pytestmark = pytest.mark.django_db
LINE = hinted_line()


def names(daily, **query):
    return [
        entry["player"]["name"]
        for entry in Visitor().get(f"/leaderboards/yukon/{daily.date}", **query).json()["entries"]
    ]


def win(player, clock, seconds, log=LINE):
    attempt = player.start(daily="yukon")
    clock.shift(timedelta(seconds=seconds))
    return Result.objects.get(attempt=player.play(attempt, *log)["id"])


def test_a_copy_and_a_superhuman_pace_are_flagged_but_a_burst_is_not(daily, clock):
    assert win(guest("Burst"), clock, 300).suspicion == ""
    assert win(guest("Copy"), clock, 400, [LINE[0], "undo", *LINE]).suspicion == "copy"
    assert win(guest("Fast"), clock, 3, [*LINE[:60], "resign"]).suspicion == "pace"
    assert win(guest("Robot", bot=True), clock, 1).suspicion == ""
    assert names(daily) == ["Burst", "Copy", "Fast"]


def test_staff_can_find_rename_ban_and_strike_and_the_tables_follow(daily, clock):
    staff, cheat, rude = account("Staff"), guest("Cheat"), guest("Ørjan")
    call_command("staff", "staff")
    cheat.post("/leagues/join", invite=rude.post("/leagues", name="Hytta").json()["invite"])
    result = win(cheat, clock, 1)
    win(rude, clock, 500)
    assert rude.id in staff.page("/admin/players/player/", q="ØRJ").text
    for path in ("", f"{result.pk}/change/"):
        page = staff.page(f"/admin/leaderboard/result/{path}")
        assert "Superhuman" in page.text
        assert SEED not in page.text
    staff.client.post(f"/admin/leaderboard/result/{result.pk}/change/", {"strike_reason": "Used a solver"})
    assert names(daily) == ["Ørjan"]
    assert "Used a solver" in cheat.page(f"/games/{result.pk}/result").text
    assert "Used a solver" not in rude.page(f"/games/{result.pk}/result").text
    change = f"/admin/players/player/{rude.id}/change/"
    assert "taken" in staff.client.post(change, {"name": "CHEAT", "is_active": "on"}).text
    staff.client.post(change, {"name": "Ola"})
    assert names(daily) == []
    assert rude.get("/me").status_code == 401
    assert League.objects.get().owner_id == cheat.id
    staff.client.post(change, {"name": "Ola", "is_active": "on"})
    assert names(daily) == ["Ola"]
    call_command("reverify")


def test_a_program_that_marks_itself_moves_to_the_bots_table(daily, clock):
    win(program := guest("Program"), clock, 1)
    program.patch("/me", bot=True)
    assert names(daily) == []
    assert names(daily, bots=True) == ["Program"]


def test_a_league_is_renamed_renewed_handed_over_and_left():
    owner, member = guest(), guest()
    league = owner.post("/leagues", name="<b>Hytta</b>").json()
    path = f"/leagues/{league['id']}"
    member.post("/leagues/join", invite=league["invite"])
    assert "<b>Hytta" not in member.page(path).text
    assert refusal(owner.patch(path, name="a\u202eb")) == (422, "bad_name")
    assert refusal(owner.patch(path, owner=guest().id)) == (422, "invalid_request")
    owner.post(f"{path}/invite")
    assert refusal(guest().post("/leagues/join", invite=league["invite"])) == (404, "stale_invite")
    assert owner.patch(path, name="Støl", owner=member.id).json()["owner"]["id"] == member.id
    member.delete(f"{path}/members/{owner.id}")
    assert owner.get(path).status_code == 403
    member.delete(f"{path}/members/{member.id}")
    assert not League.objects.exists()


def test_the_standing_and_the_shared_text_spoil_nothing(daily, clock):
    guest().finish_daily("resign")
    result = win(player := guest(), clock, 100)
    standing = Visitor().get(f"/attempts/{result.pk}/standing").json()
    assert standing["rank"] == 1
    assert standing["count"] == 2
    assert standing["distribution"] == [1, *[0] * 51, 1]
    assert (
        "🟩 52/52\n92 moves · 1:40 · No undo or hint · No. 1 of 2"
        in player.page(f"/games/{result.pk}/result").text
    )


def test_the_live_page_shows_the_best_game_that_may_be_seen_and_else_a_replay(daily, clock):
    def tv(viewer, **query):
        return viewer.get("/tv", **query).json()

    assert tv(Visitor())["replay"]["record"]["result"]["status"] == "won"
    player, finished = guest(), guest()
    ranked = player.finish_daily(*LINE[:30])
    finished.finish_daily("resign")
    assert tv(Visitor())["live"] is None
    assert tv(finished)["live"]["id"] == ranked["id"]
    assert "piles" not in tv(Visitor(), follow=player.id)["live"]
    practice = guest().start(game="yukon")
    assert tv(Visitor())["live"]["id"] == practice["id"]
    assert tv(finished)["live"]["id"] == ranked["id"]
    clock.move_to(daily.closes_at)
    player.get(f"/attempts/{ranked['id']}")
    assert tv(Visitor())["replay"]["attempt"] == ranked["id"]
