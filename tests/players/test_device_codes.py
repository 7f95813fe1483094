import re
from datetime import timedelta

import pytest
from django.test import Client

from games.models import Attempt
from players import departures, device_codes
from players.models import Departure, DeviceCode, Player
from players.problems import Problem
from tests.support.client import PASSWORD, Visitor, account, guest

pytestmark = pytest.mark.django_db


def code_of(player, **form):
    return player.client.post("/devices", form).context["code"]


def ask(device, code, **options):
    return device.client.post("/continue", {"code": code}, **options)


def agree(device, code, asked=None):
    question = (asked or ask(device, code)).context["question"]
    return device.client.post("/continue", {"code": code, "agreed": question})


def who(device):
    return device.get("/me").json().get("name")


def test_a_code_lets_one_more_device_in_and_both_stay():
    laptop, phone, third = guest("Åse"), Visitor(), Visitor()
    code = code_of(laptop)
    asked = ask(phone, code)
    assert "Continue as <bdi>Åse</bdi>?" in asked.text
    assert who(phone) is None
    assert agree(phone, code).status_code == 303
    assert who(phone) == who(laptop) == "Åse"
    assert ask(third, code).status_code == agree(third, code, asked).status_code == 403
    assert "DELETE /session" in phone.page("/settings").text
    assert "DELETE /session" not in laptop.page("/settings").text


@pytest.mark.parametrize("typed", ["01258-6V0A1", " olzsb guqai ", "ØIZSB–GU0AL", "０１２５８6v0a1"])
def test_a_code_is_read_as_people_type_it(typed, monkeypatch):
    laptop, signs = guest("Åse"), iter("012586V0A1")
    monkeypatch.setattr(device_codes.secrets, "choice", lambda _: next(signs))
    assert device_codes.issue(Player.objects.get(id=laptop.id)) == "01258-6V0A1"
    assert device_codes.owner(typed).name == "Åse"


def test_a_code_is_long_enough_and_every_sign_reads_as_itself():
    assert len(set(device_codes.SIGNS)) ** device_codes.LENGTH > 200e6 * 1e6
    assert device_codes.SIGNS.translate(device_codes.LOOK_ALIKES) == device_codes.SIGNS


def test_a_code_is_neither_stored_nor_cached_nor_in_an_address_that_is_sent():
    shown = guest().client.post("/devices")
    code = shown.context["code"]
    assert shown.context["path"] == f"/continue#{code}"
    assert "no-store" in shown["Cache-Control"]
    assert not re.search(code.replace("-", "-?"), str(DeviceCode.objects.values().get()))


def test_a_get_makes_and_spends_nothing_and_a_post_needs_our_own_form():
    laptop, phone = guest("Åse"), Visitor()
    laptop.page("/devices")
    assert not DeviceCode.objects.exists()
    code, agreed = code_of(laptop), f"{laptop.id}:"
    assert "Åse" not in phone.page("/continue", code=code, agreed=agreed).text
    forged = Client(enforce_csrf_checks=True).post("/continue", {"code": code, "agreed": agreed})
    assert (who(phone), forged.status_code, DeviceCode.objects.count()) == (None, 403, 1)


@pytest.mark.parametrize("ending", ["time", "new code", "password", "ban", "deletion"])
def test_a_code_ends(ending, clock):
    laptop = guest()
    code = code_of(laptop)
    clock.shift(timedelta(minutes=9, seconds=59))
    assert ask(Visitor(), code).status_code == 200
    {
        "time": lambda: clock.shift(1),
        "new code": lambda: code_of(laptop),
        "password": lambda: laptop.post("/me/account", password=PASSWORD),
        "ban": lambda: Player.objects.update(is_active=False),
        "deletion": lambda: laptop.post("/me/deletion"),
    }[ending]()
    assert "wrong, used or too old" in ask(Visitor(), code).text


def test_a_code_is_in_no_export_and_goes_with_its_player():
    laptop = guest()
    code, export = code_of(laptop), laptop.get("/me/data").getvalue().decode()
    assert (code in export, DeviceCode.objects.get().digest in export) == (False, False)
    laptop.post("/me/deletion")
    assert not DeviceCode.objects.exists()


def test_an_account_gives_its_password_for_a_code():
    laptop, phone = account("Åse"), account("Per")
    assert laptop.client.post("/devices", {"current_password": "a guess"}).status_code == 403
    assert not DeviceCode.objects.exists()
    code = code_of(laptop, current_password=PASSWORD)
    assert "This signs <bdi>Per</bdi> out" in ask(phone, code).text
    agree(phone, code)
    assert (who(phone), Player.objects.count()) == ("Åse", 2)


def test_a_guesser_is_stopped_and_locks_nobody_else_out(clock, settings):
    settings.RATE_LIMITS = False
    code, guesser = code_of(guest()), Visitor()
    assert {ask(guesser, f"\0{guess}", REMOTE_ADDR="10.0.0.9").status_code for guess in range(60)} == {403}
    assert ask(guesser, code, REMOTE_ADDR="10.0.0.9").status_code == 429
    assert ask(Visitor(), code).status_code == 200


def test_a_guest_who_played_here_is_merged_and_told_the_cost_first(daily, clock):
    laptop, phone = guest("Åse"), guest("Åse 2")
    first = laptop.finish_daily("resign")["id"]
    clock.shift(5)
    second = phone.finish_daily("resign")["id"]
    league = phone.post("/leagues", name="Hytta").json()
    code = code_of(laptop)
    assert "1 game that you played here as a guest becomes practice" in ask(phone, code).text
    assert Player.objects.count() == 2
    agree(phone, code)
    assert Player.objects.get().name == who(phone) == "Åse"
    assert dict(Attempt.objects.values_list("id", "ranked")) == {first: True, second: False}
    assert laptop.get(f"/leagues/{league['id']}").status_code == 200


def test_a_guest_who_appeared_after_the_question_is_asked_about():
    code, phone = code_of(guest("Åse")), Visitor()
    asked = ask(phone, code)
    phone.sign_up("Per")
    assert "played here as <bdi>Per</bdi>" in agree(phone, code, asked).text
    assert who(phone) == "Per"


def test_ones_own_code_is_not_spent():
    laptop = guest()
    assert ask(laptop, code_of(laptop)).status_code == 303
    assert DeviceCode.objects.exists()


def test_two_who_swap_codes_cannot_both_be_merged():
    one, other = (Player.objects.create_guest() for _ in range(2))
    ones, others = device_codes.issue(one), device_codes.issue(other)
    assert device_codes.spend(ones, other) == one
    with pytest.raises(Problem):
        device_codes.spend(others, one)


def test_a_merge_that_was_cut_short_follows_its_heir(daily):
    first, second, third = guest(), guest(), guest()
    first.finish_daily("resign")
    Departure.objects.create(player_id=first.id, heir_id=second.id)
    departures.absorb(Player.objects.get(id=second.id), Player.objects.get(id=third.id))
    assert Attempt.objects.get().player_id == third.id


@pytest.mark.parametrize(("wanted", "then"), [("/invite/x", "/invite/x"), ("https://example.org/", "/")])
def test_a_scanned_code_leads_back_to_the_invitation(wanted, then):
    phone = Visitor()
    phone.page("/continue", next=wanted)
    assert agree(phone, code_of(guest()))["Location"] == then


def test_only_a_name_of_ones_own_is_filled_in_on_an_invitation():
    path = "/invite/" + guest().post("/leagues", name="Hytta").json()["invite"]
    for player, value in ((guest(), ""), (guest("Kvikk Oter 12"), ""), (guest("Åse"), "Åse")):
        assert re.search(rf'name="name"\s+value="{value}"[^>]*required', player.page(path).text)
