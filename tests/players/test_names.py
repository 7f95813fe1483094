"""Names and links as people type them."""

from importlib import import_module

import pytest
from django.apps import apps

from players.models import Player
from players.names import exact_key
from tests.support.client import Visitor, account, guest, refusal

pytestmark = pytest.mark.django_db
TWINS = [("Kari O'Dal", "Kari O\u2019Dal"), ("Anne-Lise", "anne\u2013lise"), ('"Ola"', "«Ola»")]


@pytest.mark.parametrize(("plain", "fancy"), TWINS)
def test_a_phones_spelling_is_the_same_name(plain, fancy):
    player = account(plain)
    assert Visitor().sign_in(fancy).json()["id"] == player.id
    assert refusal(Visitor().post("/players", name=fancy)) == (409, "name_taken")


def test_twins_that_were_already_stored_each_keep_their_spelling():
    stored = {name: account(f"Spiller {n}").id for n, name in enumerate([*TWINS[0], "O\u2019Neil"])}
    for name, player_id in stored.items():
        Player.objects.filter(id=player_id).update(name=name, name_key=exact_key(name))
    import_module("players.migrations.0003_plain_marks_in_keys").fold_keys(apps, None)
    for player in Player.objects.all():
        player.save()
    for name, player_id in (stored | {"O'Neil": stored["O\u2019Neil"]}).items():
        assert Visitor().sign_in(name).json()["id"] == player_id


@pytest.mark.parametrize(
    "name",
    [
        "Kari \U0001f469\u200d\U0001f33e",
        "\U0001f3f3\ufe0f\u200d\U0001f308",
        "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627",
        "Nguy\u1ec5n",
    ],
    ids=["farmer", "rainbow flag", "Scotland", "Persian", "Vietnamese"],
)
def test_joiners_that_show_are_part_of_a_name(name):
    assert guest(name).name == name


@pytest.mark.parametrize("name", ["Ka\u200dri", "K\u202eari", "Z" + "\u0301" * 28], ids=range(3))
def test_what_does_not_show_or_draws_over_others_is_refused(name):
    assert refusal(Visitor().post("/players", name=name)) == (422, "bad_name")


@pytest.mark.parametrize("ending", [".", ").", "!", "»,", "/"])
def test_a_link_with_the_end_of_its_sentence_leads_where_it_was_meant_to(ending):
    invite = guest().post("/leagues", name="Hytta").json()["invite"]
    for path in (f"/invite/{invite}", "/live"):
        assert Visitor().page(path + ending)["Location"] == path


def test_tidying_a_link_never_leads_to_another_site():
    assert Visitor().client.get("/", PATH_INFO="//example.org/.").status_code == 404
