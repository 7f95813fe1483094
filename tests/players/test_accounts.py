import json
import re
import zlib
from datetime import timedelta

import pytest

from games.deals import dailies
from games.models import Attempt
from leaderboard import jobs
from leaderboard.models import League, Result, Total
from players.models import Player, Token
from portal import export
from tests.conftest import make_dailies
from tests.support.client import PASSWORD, Visitor, account, guest, refusal
from tests.support.games import SEED, hinted_line

pytestmark = pytest.mark.django_db
LINE = hinted_line()


def test_a_new_phone_has_the_streak_and_no_second_attempt(clock):
    player = guest("Åse")
    for _ in range(3):
        clock.shift(timedelta(days=1))
        make_dailies(dailies.today())
        played = player.finish_daily(LINE[0], "resign")
    assert player.post("/me/account", password=PASSWORD).status_code == 201
    assert player.get("/me").json()["guest"] is False
    phone = Visitor()
    assert phone.sign_in(" åSE ").json()["id"] == player.id
    assert phone.get(f"/players/{player.id}").json()["streak"] == 3
    assert phone.start(daily="yukon")["id"] == played["id"]


@pytest.mark.parametrize("guest_is_first", [True, False])
def test_of_two_attempts_at_a_daily_the_first_stays_ranked_and_both_are_kept(daily, clock, guest_is_first):
    owner, browser = account("Åse"), guest()
    attempts = []
    for player in (browser, owner) if guest_is_first else (owner, browser):
        attempts.append(player.finish_daily(*LINE[: 5 + 40 * len(attempts)], "resign")["id"])
        clock.shift(timedelta(minutes=1))
    other = browser.finish_daily("resign", game="orkenvandring")["id"]
    browser.post("/leagues", name="Hytta")
    browser.sign_in("Åse")
    kept = dict(Attempt.objects.filter(player=owner.id).values_list("id", "ranked"))
    assert kept == {attempts[0]: True, attempts[1]: False, other: True}
    assert set(Result.objects.values_list("attempt", "player")) == {
        (attempts[0], owner.id),
        (other, owner.id),
    }
    assert Player.objects.count() == 1
    assert League.objects.get().owner_id == owner.id


def test_another_site_cannot_sign_a_browser_in_or_take_its_guest():
    account("Åse")
    victim = guest()
    assert "token" in victim.sign_in("Åse", origin="http://elsewhere.example").json()
    assert victim.get("/me").json()["id"] == victim.id


def test_guessing_a_password_is_throttled(clock):
    account("Åse")
    answers = [refusal(Visitor(Host=f"testserver:{port}").sign_in("åse", "a guess")) for port in range(9)]
    assert answers[0] == (403, "wrong_password")
    assert answers[-1] == (429, "rate_limited")
    assert Visitor().sign_in("Åse")["Retry-After"]
    clock.shift(timedelta(minutes=6))
    assert Visitor().sign_in("Åse").status_code == 200


def test_a_refused_account_changes_nothing(settings, mailoutbox):
    player = guest("Åse")
    assert refusal(player.post("/me/account", name="Bjørg", password="kort")) == (422, "bad_password")
    assert refusal(player.post("/me/account", password=PASSWORD, email="a@example.org")) == (409, "no_mail")
    settings.SENDS_MAIL = True
    taken = {"name": guest().name, "password": PASSWORD, "email": "a@example.org"}
    assert refusal(player.post("/me/account", **taken)) == (409, "name_taken")
    assert mailoutbox == []
    me = player.get("/me").json()
    assert me["name"] == "Åse"
    assert me["guest"]
    assert me["email"] == ""


def test_a_recovery_code_works_once_and_signs_other_browsers_out():
    player = guest("Åse")
    code = player.post("/me/account", password=PASSWORD).json()["recovery_code"]
    wish = {"name": "Åse", "code": code.lower().replace("-", " "), "password": "et helt nytt passord"}
    assert Visitor().post("/recovery", **wish).json()["recovery_code"] != code
    assert refusal(Visitor().post("/recovery", **wish)) == (403, "wrong_code")
    assert player.get("/me").status_code == 401
    assert Visitor(Authorization=f"Bearer {player.token}").get("/me").status_code == 401
    assert Visitor().sign_in("Åse", wish["password"]).status_code == 200


def test_a_confirmed_address_gets_a_link_that_sets_a_password(settings, mailoutbox):
    settings.SENDS_MAIL = True
    guest("Åse").post("/me/account", password=PASSWORD, email="Aase@example.org")
    browser = guest()
    browser.start(game="yukon")

    def link():
        return re.search(r"http://testserver(/\S+)", mailoutbox.pop().body)[1]

    confirmation = link()
    browser.post("/recovery/email", email="aase@example.org")
    assert not mailoutbox
    assert "Confirm the address" in browser.page(confirmation).text
    browser.client.post(confirmation)
    browser.post("/recovery/email", email="aase@example.org")
    form = browser.page(link())["Location"]
    assert 'name="password1"' in browser.page(form).text
    browser.client.post(form, dict.fromkeys(["password1", "password2"], "et helt nytt passord"))
    assert browser.sign_in("Åse", "et helt nytt passord").status_code == 200
    assert Attempt.objects.get().player.name == "Åse"
    assert Token.objects.count() == 0


def test_a_token_works_until_it_is_revoked():
    player = guest()
    token = player.post("/me/tokens", name="Robot").json()
    program = Visitor(Authorization=f"Bearer {token['token']}")
    assert program.get("/me").json()["id"] == player.id
    assert token["token"] not in player.get("/me/tokens").text
    player.delete(f"/me/tokens/{token['id']}")
    assert program.get("/me").status_code == 401


def test_watching_can_be_turned_off():
    player = guest()
    attempt = player.start(game="yukon")
    player.patch("/me", watchable=False)
    assert "piles" not in Visitor().get(f"/attempts/{attempt['id']}").json()


def test_the_export_has_every_log_and_no_sealed_seed(daily):
    player = guest()
    player.finish_daily(*LINE[:3])
    player.start(game="yukon", seed="mitt")
    reply = player.get("/me/data")
    assert sorted((len(game["log"]), game.get("seed")) for game in reply.json()["games"]) == [
        (0, "mitt"),
        (3, None),
    ]
    assert SEED not in reply.text


def test_a_long_export_is_the_same_document_streamed(daily, monkeypatch):
    player = guest()
    player.finish_daily(*LINE[:3], "resign")
    for name in "abc":
        player.play(player.start(game="yukon"), "resign")
        player.post("/me/tokens", name=name)
    whole = player.get("/me/data").json()
    monkeypatch.setattr(export, "GAMES", 2)
    monkeypatch.setattr(export, "ROWS", 2)
    response = player.client.get("/api/v1/me/data", headers={"Accept-Encoding": "gzip"})
    assert response.streaming
    text = b"".join(response)
    streamed = json.loads(zlib.decompress(text, 31) if "Content-Encoding" in response else text)
    assert sorted(streamed.pop("tokens"), key=str) == sorted(whole.pop("tokens"), key=str)
    assert streamed == whole


def test_deleting_an_account_takes_its_results_and_hands_its_league_on(daily):
    owner, member = account("Åse"), guest()
    member.post("/leagues/join", invite=owner.post("/leagues", name="Hytta").json()["invite"])
    owner.finish_daily(*LINE)
    member.finish_daily("resign")
    jobs.settle()
    assert owner.post("/me/deletion", current_password=PASSWORD).status_code == 204
    jobs.settle()
    assert Player.objects.get().id == member.id
    assert League.objects.get().owner_id == member.id
    assert set(Total.objects.values_list("player", "points")) == {(member.id, 100)}
