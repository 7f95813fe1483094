from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.test import Client

from players.models import Player, Token
from tests.support.client import Visitor, guest, refusal

pytestmark = pytest.mark.django_db


def test_looking_makes_no_guest(daily):
    visitor = Visitor()
    for path in ("/", "/live", "/settings", f"/leaderboard/yukon/{daily.date}"):
        assert visitor.page(path).status_code == 200
    assert Player.objects.count() == 0
    assert Session.objects.count() == 0


def test_a_guest_gets_a_name_and_can_change_it():
    player = guest()
    assert len(player.name.split()) == 2
    assert (
        player.patch("/me", name="  Åse   K ").json()["name"] == player.get("/me").json()["name"] == "Åse K"
    )


def test_a_guest_needs_no_body():
    assert Client().generic("POST", "/api/v1/players").status_code == 201


@pytest.mark.parametrize("twin", ["åse", "ÅSE", "A\u030ase", "Åｓｅ", " Åse ", "Åse\ufe0f"])
def test_names_differ_in_more_than_case_and_form(twin):
    guest("Åse")
    assert refusal(Visitor().post("/players", name=twin)) == (409, "name_taken")
    assert refusal(guest().patch("/me", name=twin)) == (409, "name_taken")


@pytest.mark.parametrize(
    "name", ["", "  ", "x" * 31, "a\0b", "a\nb", "\u202eevil", "a\u200bb", "\u3164", "\u0301"]
)
def test_a_bad_name_is_refused(name):
    assert refusal(Visitor().post("/players", name=name)) == (422, "bad_name")


def test_a_name_stays_text(daily):
    player = guest("<img src=x>")
    attempt = player.finish_daily("resign")
    for path in (
        "/",
        f"/leaderboard/yukon/{daily.date}",
        f"/games/{attempt['id']}",
        f"/games/{attempt['id']}/result",
    ):
        assert "<img src=x>" not in player.page(path).text


def test_a_token_is_stored_only_as_a_hash():
    player = guest()
    assert player.token not in str(list(Token.objects.values()))
    assert Visitor(Authorization=f"Bearer {player.token}").get("/me").json()["id"] == player.id


def test_a_wrong_token_is_refused_even_for_reading(daily):
    response = Visitor(Authorization="Bearer wrong").get(f"/leaderboards/yukon/{daily.date}")
    assert refusal(response) == (401, "unauthorized")


@pytest.mark.parametrize("headers", [{}, {"Origin": "http://elsewhere.example"}, {"Origin": "null"}])
def test_only_the_sites_own_origin_is_signed_in(headers):
    response = Visitor(**headers).post("/players")
    assert response.status_code == 201
    assert list(response.cookies) == []


def test_a_cookie_needs_its_csrf_token():
    player = guest()
    player.client.handler.enforce_csrf_checks = True
    assert refusal(player.post("/attempts", game="yukon")) == (403, "csrf")
    player.client.defaults["HTTP_X_CSRFTOKEN"] = player.client.cookies["csrftoken"].value
    assert player.post("/attempts", game="yukon").status_code == 201


def test_a_guest_stays_signed_in_for_a_year_from_the_last_visit(clock):
    player = guest()
    for _ in range(2):
        clock.shift(timedelta(days=365))
        assert player.page("/settings").cookies["kabal_session"]["max-age"] >= 365 * 24 * 3600
        assert player.get("/me").status_code == 200
    clock.shift(timedelta(days=368))
    assert player.get("/me").status_code == 401


def test_a_session_that_cannot_be_written_is_an_outage_and_no_bad_request(db, caplog):
    browser, credentials = Client(), {"name": "Kari", "password": "kabal på hytta"}
    assert guest().post("/me/account", **credentials).status_code == 201

    def refuse_sessions(execute, sql, *rest):
        if sql.startswith('UPDATE "django_session"'):
            raise OperationalError("attempt to write a readonly database")
        return execute(sql, *rest)

    with connection.execute_wrapper(refuse_sessions):
        reply = browser.post(
            "/api/v1/session", credentials, "application/json", HTTP_ORIGIN="http://testserver"
        )
    assert refusal(reply) == (503, "try_again")
    assert "readonly database" in caplog.text
