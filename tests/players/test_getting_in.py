"""Cookies, locks, mail and the other things that stand between a player and their account."""

import re
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Attempt
from players.models import Player
from tests.support.client import PASSWORD, Visitor, account, guest, refusal
from tests.support.games import hinted_line

pytestmark = pytest.mark.django_db
NEW_PASSWORD = "et helt nytt passord"
BROWSER = {"User-Agent": "Mozilla/5.0"}


@pytest.fixture
def letters(settings, mailoutbox):
    settings.SENDS_MAIL = True
    return mailoutbox


@pytest.fixture
def owner(letters):
    """Has a confirmed address, a token and a recovery code."""
    player = Visitor(**BROWSER).sign_up("Åse")
    player.code = player.post("/me/account", password=PASSWORD, email="a@example.org").json()["recovery_code"]
    player.client.post(link_in(letters))
    return player


def link_in(letters):
    return re.search(r"http://testserver(/\S+)", letters.pop().body)[1]


def reset(owner, letters):
    browser = Visitor()
    browser.post("/recovery/email", email="a@example.org")
    form = browser.page(link_in(letters))["Location"]
    return browser.client.post(form, dict.fromkeys(["password1", "password2"], NEW_PASSWORD))


def recover(owner, letters=None):
    return Visitor().post("/recovery", name="Åse", code=owner.code, password=NEW_PASSWORD)


def change(owner, letters=None, revoke=True):
    wish = {"revoke": True} if revoke else {}
    return owner.post("/me/password", current_password=PASSWORD, password=NEW_PASSWORD, **wish)


def break_mail(monkeypatch, method):
    def refuse(*_):
        raise ConnectionRefusedError

    monkeypatch.setattr(f"django.core.mail.backends.locmem.EmailBackend.{method}", refuse)


@pytest.mark.parametrize("way", [reset, recover, change])
def test_a_new_password_ends_tokens_and_the_recovery_code(owner, letters, way):
    assert way(owner, letters).status_code < 400
    assert Visitor(Authorization=f"Bearer {owner.token}").get("/me").status_code == 401
    assert refusal(recover(owner)) == (403, "wrong_code")


def test_a_change_that_does_not_ask_for_it_keeps_them(owner):
    assert change(owner, revoke=False).status_code == 204
    assert Visitor(Authorization=f"Bearer {owner.token}").get("/me").status_code == 200
    assert recover(owner).status_code == 200


def test_a_program_can_recover_while_sending_its_old_token(owner):
    program = Visitor(Authorization=f"Bearer {owner.token}")
    assert "token" in program.post("/recovery", name="Åse", code=owner.code, password=NEW_PASSWORD).json()


@pytest.mark.parametrize("way", [reset, recover])
def test_a_new_password_lifts_the_lock(owner, letters, way):
    for _ in range(8):
        Visitor().sign_in("Åse", "a guess")
    assert refusal(Visitor().sign_in("Åse")) == (429, "rate_limited")
    way(owner, letters)
    assert Visitor().sign_in("Åse", NEW_PASSWORD).status_code == 200


def test_a_session_under_the_former_name_is_carried_over_without_a_write():
    player, browser = guest("Åse"), Visitor(**BROWSER)
    key = browser.client.cookies["sessionid"] = player.client.cookies["kabal_session"].value
    with CaptureQueriesContext(connection) as queries:
        response = browser.page("/settings")
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert response.cookies["kabal_session"].value == key
    assert response.cookies["kabal_session"]["httponly"]
    del browser.client.cookies["sessionid"]
    assert browser.get("/me").json()["id"] == player.id


def test_another_site_s_cookie_is_left_alone():
    browser = Visitor(**BROWSER)
    browser.client.cookies["sessionid"] = "x" * 32
    assert not browser.page("/settings").cookies
    assert browser.sign_up().get("/me").status_code == 200
    browser.delete("/session")
    assert browser.client.cookies["sessionid"].value == "x" * 32


def test_a_program_may_still_know_its_cookie_as_sessionid():
    player = guest()
    program = Visitor(Cookie=f"sessionid={player.client.cookies['sessionid'].value}")
    assert program.get("/me").json()["id"] == player.id


def test_every_form_with_a_password_is_posted(owner):
    pages = [owner.page(path).text for path in ("/settings", "/sign-in", "/sign-up", "/recover", "/devices")]
    forms = [form for page in pages for form in page.split("<form")[1:] if 'type="password"' in form]
    assert len(forms) == 8
    for form in forms:
        assert 'method="post"' in form.partition(">")[0]
    holders = {
        path.parent.name for path in Path("templates").rglob("*.html") if "password" in path.read_text()
    }
    assert holders == {"players", "devices", "account"}


def test_a_confirmed_address_stays_until_the_next_is_confirmed(owner, letters):
    owner.post("/me/email", current_password=PASSWORD, email="b@example.org")
    confirmation = link_in(letters)
    assert "A link has been sent to b@example.org" in owner.page("/settings").text
    assert owner.get("/me").json()["email"] == "a@example.org"
    for address in ("a@example.org", "b@example.org"):
        Visitor().post("/recovery/email", email=address)
    assert [letter.to for letter in letters] == [["a@example.org"]]
    owner.client.post(confirmation)
    assert owner.get("/me").json()["email"] == "b@example.org"
    assert list(Player.objects.get().emailaddress_set.values_list("email", flat=True)) == ["b@example.org"]


def test_the_first_mail_names_the_chosen_name(letters):
    guest().post("/me/account", name="Kari O'Dal", password=PASSWORD, email="k@example.org")
    assert "Kari O'Dal" in letters[0].body


def test_mail_knows_the_site_only_by_its_public_address(owner, letters, settings):
    settings.PUBLIC_URL = "https://kabal.example"
    Visitor().post("/recovery/email", email="a@example.org")
    owner.post("/me/email", current_password=PASSWORD, email="b@example.org")
    assert "https://kabal.example/recover/" in letters[0].body
    assert "https://kabal.example/confirm-email/" in letters[1].body
    assert "testserver" not in letters[0].body + letters[1].body


@pytest.mark.parametrize("path", ["/confirm-email/wrong", "/recover/1-wrong"])
def test_a_dead_link_offers_a_new_one(path):
    assert "Get a new link" in Visitor().page(path).text


def test_an_account_is_made_while_mail_is_down(letters, monkeypatch):
    break_mail(monkeypatch, "send_messages")
    player = Visitor(**BROWSER).sign_up("Åse")
    assert player.post("/me/account", password=PASSWORD, email="a@example.org").json()["email_sent"] is False
    assert "no email could be sent" in player.page("/settings").text
    assert Visitor().sign_in("Åse").status_code == 200


@pytest.mark.parametrize(("failing", "status"), [("open", 409), ("send_messages", 204)])
def test_failing_mail_does_not_show_which_addresses_are_known(owner, monkeypatch, failing, status):
    break_mail(monkeypatch, failing)
    for address in ("a@example.org", "unknown@example.org"):
        assert Visitor().post("/recovery/email", email=address).status_code == status


@pytest.mark.parametrize("path", ["/session", "/recovery"])
def test_a_guest_is_told_before_a_win_becomes_practice(daily, clock, owner, path):
    owner.start(daily="yukon")
    clock.shift(60)
    browser = Visitor(Origin="http://testserver").sign_up()
    win = browser.finish_daily(*hinted_line())
    wish = {"name": "Åse", "password": PASSWORD, "code": owner.code}
    warning = browser.post(path, **wish, ask_first=True)
    assert refusal(warning) == (409, "would_unrank")
    assert "1 game that you played here as a guest becomes practice" in warning.json()["detail"]
    assert Attempt.objects.get(id=win["id"]).ranked
    assert browser.post(path, **wish).json()["id"] == owner.id


def test_a_guest_who_loses_nothing_is_not_asked(daily, owner):
    owner.start(daily="orkenvandring")
    browser = Visitor(Origin="http://testserver").sign_up()
    browser.finish_daily("resign")
    assert browser.post("/session", name="Åse", password=PASSWORD, ask_first=True).status_code == 200


def test_a_rename_says_that_it_changes_the_sign_in(owner):
    owner.patch("/me", name="Bjørg")
    assert "From now on you sign in as Bjørg." in owner.page("/settings").text


def test_the_admin_site_refuses_an_account_that_is_not_staff():
    assert account("Åse").client.get("/admin/", follow=True).status_code == 403
