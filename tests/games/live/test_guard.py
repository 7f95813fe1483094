"""A socket's rights end with the session or the token that opened it."""

import asyncio
import re
import sys
from contextlib import ExitStack, contextmanager
from datetime import timedelta

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from games.live import guard as guarding
from games.live.consumer import SIGNED_OUT
from games.live.topics import subscriptions
from players.credentials import Credential, still_valid
from players.ids import new_id
from players.models import Player, digest_of
from tests.portal.test_open_tabs import club, do, run, tab  # noqa: F401
from tests.support.client import PASSWORD, account
from tests.support.site import Site, Socket

NEW_PASSWORD = "et helt nytt passord"


class Browser:
    def __init__(self, site):
        self.site, self.name, self.cookies = site, new_id(), httpx.Cookies()
        self.token = self.call("POST", "/players", name=self.name)["token"]
        self.code = self.call("POST", "/me/account", password=PASSWORD)["recovery_code"]
        self.attempt = self.call("POST", "/attempts", game="yukon", seed="a")

    def headers(self):
        cookie = "; ".join(map("=".join, self.cookies.items()))
        return {"Origin": self.site.url, "Cookie": cookie, "X-CSRFToken": self.cookies.get("csrftoken", "")}

    def call(self, method, path, **body):
        address = f"{self.site.url}/api/v1{path}"
        reply = httpx.request(method, address, json=body, headers=self.headers(), trust_env=False)
        self.cookies.update(reply.raise_for_status().cookies)
        return reply.content and reply.json()

    def recover_elsewhere(self):
        wish = {"name": self.name, "code": self.code, "password": NEW_PASSWORD}
        self.site.http.post("/api/v1/recovery", json=wish).raise_for_status()

    def table(self, site=None, by_token=False):
        headers = {"Authorization": f"Bearer {self.token}"} if by_token else self.headers()
        return (site or self.site).socket(f"/attempts/{self.attempt['id']}", **headers)

    @contextmanager
    def page(self, path):
        html = self.site.http.get(path, headers=self.headers()).text
        address = self.site.url.replace("http", "ws") + re.search(r"/ws/page/[\w:-]+", html)[0]
        with connect(address, additional_headers=self.headers(), proxy=None) as connection:
            yield Socket(connection)


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.until(lambda frame: False)
    return closed.value.rcvd.code


ENDINGS = {
    "recovery": (False, Browser.recover_elsewhere),
    "sign-out": (False, lambda me: me.call("DELETE", "/session")),
    "token at recovery": (True, Browser.recover_elsewhere),
    "revoked token": (
        True,
        lambda me: me.call("DELETE", f"/me/tokens/{me.call('GET', '/me/tokens')['tokens'][0]['id']}"),
    ),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_very_next_move_is_not_taken(site, ending):
    me, (by_token, end) = Browser(site), ENDINGS[ending]
    with me.table(by_token=by_token) as socket:
        socket.receive()
        end(me)
        with pytest.raises(ConnectionClosed) as closed:
            socket.ask({"after": 0, "moves": ["resign"]})
    assert closed.value.rcvd.code == SIGNED_OUT
    assert site.http.get(f"/api/v1/attempts/{me.attempt['id']}").json()["seq"] == 0


def test_a_sign_out_closes_a_race_and_a_league_s_page_but_spares_the_token(site):
    me = Browser(site)
    league, race = me.call("POST", "/leagues", name="Hytta"), me.call("POST", "/races", game="yukon")
    with (
        me.page(f"/leagues/{league['id']}") as page,
        site.socket(f"/races/{race['id']}", **me.headers()) as racing,
        me.table(by_token=True) as program,
    ):
        assert page.receive()["type"] == "parts"
        me.call("DELETE", "/session")
        assert close_code(page) == SIGNED_OUT
        assert close_code(racing) == SIGNED_OUT
        assert program.ask({"after": 0, "moves": ["resign"]})["seq"] == 1


def test_a_page_that_comes_back_without_its_session_is_told_so(site):
    me = Browser(site)
    me.recover_elsewhere()
    with me.table() as socket:
        assert "signed out" in socket.ask({"after": 0, "moves": ["resign"]})["detail"]


def test_another_process_is_told_and_needs_no_sweep(redis_server):
    without_sweep = (
        "import django; django.setup(); from games.live import guard; guard.SWEEP_SECONDS = 3600; "
        "import runpy; runpy.run_module('kabal_site', run_name='__main__')"
    )
    with ExitStack() as stack:
        first = stack.enter_context(Site("--no-worker", REDIS_URL=redis_server.url))
        settings = first.settings | {"DJANGO_SETTINGS_MODULE": "kabal_site.settings"}
        program = [sys.executable, "-c", without_sweep]
        second = stack.enter_context(Site("--no-worker", program=program, **settings))
        me = Browser(first)
        with me.table(second, by_token=True) as socket:
            socket.receive()
            me.recover_elsewhere()
            assert close_code(socket) == SIGNED_OUT


@pytest.mark.django_db(transaction=True)
def test_the_sweep_finds_an_ending_that_nobody_announced(club, monkeypatch):  # noqa: F811
    monkeypatch.setattr(guarding, "SWEEP_SECONDS", 0.05)
    monkeypatch.setattr(subscriptions, "changed", lambda topics: None)

    async def steps():
        async with tab(club.member, club.path("league")):
            [socket] = guarding.guard.sockets
            await asyncio.sleep(0.2)
            assert not socket.is_signed_out
            await do(club.member.delete, "/session")
            async with asyncio.timeout(10):
                while not socket.is_signed_out:  # noqa: ASYNC110
                    await asyncio.sleep(0.02)

    run(steps)


@pytest.mark.django_db
def test_many_credentials_are_checked_in_three_queries(clock, django_assert_num_queries):
    me = account("Åse")
    key, password = me.client.cookies["kabal_session"].value, Player.objects.get().password
    token, session = Credential(me.id, digest_of(me.token)), Credential(me.id, "", key, password)
    with django_assert_num_queries(3):
        valid = still_valid({token, session, *(Credential(me.id, str(n)) for n in range(400))})
    assert valid == {token, session}
    clock.shift(timedelta(days=400))
    assert still_valid({token, session}) == {token}
    Player.objects.update(is_active=False)
    assert still_valid({token}) == set()
