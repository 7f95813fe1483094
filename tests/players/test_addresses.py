import socket
from pathlib import Path
from types import SimpleNamespace

import pytest

from kabal_site.management.commands.serve import how_others_get_in
from players import addresses
from players.addresses import Door
from tests.support.client import guest

WINDOWS = {
    "vEthernet (WSL (Hyper-V firewall))": ["172.20.0.1"],
    "Ethernet 2": ["192.168.56.1"],
    "NordVPN": ["10.5.0.2"],
    "Bluetooth Network Connection": ["169.254.3.4"],
    "Wi-Fi": ["fe80::1%7", "2001:db8::5", "192.168.1.23"],
    "Loopback Pseudo-Interface 1": ["127.0.0.1", "::1"],
}
LINUX = {"lo": ["127.0.0.1"], "docker0": ["172.17.0.1"], "down": ["10.0.0.7"], "wlan0": ["10.1.2.3"]}


@pytest.fixture
def laptop(monkeypatch):
    def connect(adapters, door=Door(8000, (4,))):  # noqa: B008
        listed = {
            name: [
                SimpleNamespace(family=socket.AF_INET6 if ":" in each else socket.AF_INET, address=each)
                for each in held
            ]
            for name, held in adapters.items()
        }
        monkeypatch.setattr(addresses.psutil, "net_if_addrs", lambda: listed)
        monkeypatch.setattr(addresses.psutil, "net_if_stats", lambda: {"down": SimpleNamespace(isup=False)})
        monkeypatch.setattr(addresses, "door", door)
        addresses._own_addresses.cache_clear()

    yield connect
    addresses._own_addresses.cache_clear()


def room_at(host):
    player = guest()
    race = player.post("/races", game="yukon").json()["id"]
    return player.client.get(f"/races/{race}", headers={"Host": host}).text


def test_the_real_network_comes_first(laptop):
    laptop(WINDOWS)
    assert addresses.on_the_network() == [
        f"http://{ip}:8000" for ip in ("192.168.1.23", "192.168.56.1", "10.5.0.2")
    ]
    assert how_others_get_in("http://127.0.0.1:8000").startswith(
        "Others on this network open http://192.168.1.23:"
    )
    laptop(LINUX)
    assert addresses.on_the_network() == ["http://10.1.2.3:8000"]
    laptop({"en0": ["2001:db8::5"]}, Door(8000, (4, 6)))
    assert addresses.on_the_network() == ["http://[2001:db8::5]:8000"]


@pytest.mark.parametrize(
    "host", ["127.0.0.1", "127.0.1.1", "localhost", "kabal.localhost", "[::1]", "0.0.0.0"]
)
def test_an_invitation_uses_the_network_when_the_host_does_not(db, laptop, host):
    laptop(LINUX)
    page = room_at(f"{host}:8000")
    assert '"invite-link">http://10.1.2.3:8000/races/' in page
    assert "only on this computer" not in page


def test_links_follow_the_laptop_to_another_network(db, laptop):
    owner, here = guest(), {"Host": "localhost"}
    league = owner.post("/leagues", name="Hytta").json()["id"]
    for ip in ("10.1.2.3", "192.168.0.9"):
        laptop({"wlan0": [ip]})
        assert f"http://{ip}:8000/continue" in owner.client.post("/devices", headers=here).text
        assert f"http://{ip}:8000/invite/" in owner.client.get(f"/leagues/{league}", headers=here).text


def test_an_address_that_others_can_use_is_kept(db, laptop, settings):
    laptop(LINUX)
    assert '"invite-link">http://kari.local:8000/races/' in room_at("kari.local:8000")
    settings.PUBLIC_URL = "https://kabal.example"
    assert '"invite-link">https://kabal.example/races/' in room_at("localhost")


@pytest.mark.parametrize(
    ("door", "public", "advice"),
    [
        (None, "", "--host 0.0.0.0"),
        (Door(8000, (4,)), "", "same network"),
        (None, "http://localhost:8000", "KABAL_URL"),
    ],
)
def test_a_link_that_opens_only_here_says_what_to_do(db, laptop, settings, door, public, advice):
    laptop({"lo": ["127.0.0.1"], "docker0": ["172.17.0.1"]}, door)
    settings.PUBLIC_URL = public
    for page in (room_at("localhost"), guest().client.post("/devices", headers={"Host": "localhost"}).text):
        assert advice in page.partition("link-warning")[2].partition("</p>")[0]


def test_no_qr_code_is_without_the_warning():
    sources = {path: path.read_text() for path in (Path(__file__).parents[2] / "templates").rglob("*.html")}
    assert [
        path for path, text in sources.items() if "{% qr_code" in text and "link_warning" not in text
    ] == []
