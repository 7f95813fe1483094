"""A fresh page's parts by HTTP, for a tab that has no socket."""

import re

from tests.support.client import Visitor, guest


def address_in(html):
    have = ",".join(map(".".join, re.findall(r'data-part="([\w-]+)" data-digest="(\w+)"', html)))
    token = re.search(r"/ws/page/([\w:-]+)", html)[1]
    return f"/api/page/{token}?have={have}"


def test_only_the_parts_that_differ_are_sent(daily):
    owner = guest("Owner")
    league = owner.post("/leagues", name="Hytta").json()
    address = address_in(owner.page(f"/leagues/{league['id']}").text)
    assert owner.client.get(address).json() == {"type": "parts", "parts": {}}
    guest("Newcomer").post("/leagues/join", invite=league["invite"])
    assert "Newcomer" in owner.client.get(address).text


def test_a_leagues_address_shows_nothing_to_others(daily):
    owner = guest("Owner")
    league = owner.post("/leagues", name="Hytta").json()
    address = address_in(owner.page(f"/leagues/{league['id']}").text)
    for other in (Visitor(), guest("Other")):
        assert other.client.get(address).json().keys() == {"type", "detail"}


def test_an_address_of_another_release_asks_for_a_reload(db):
    assert Visitor().client.get("/api/page/wrong").json() == {"type": "outdated"}
