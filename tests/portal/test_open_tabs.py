"""What a page's socket sends, with the real consumer and database and a socket that the test holds."""

import asyncio
import json
import re
from contextlib import asynccontextmanager
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.deals import dailies
from games.live import notifications, threads
from games.live.consumer import TRANSPORT
from games.live.feed import running
from games.live.topics import subscriptions
from games.models import Deal
from leaderboard import jobs
from leaderboard.daily import results
from leaderboard.models import Result
from portal.fresh import socket, stamps
from portal.fresh.page import NOTHING
from portal.fresh.socket import PageConsumer, PageFeed
from portal.fresh.stamps import writers_take_turns
from portal.pages.front import Front
from portal.pages.league import LeaguePage
from tests.conftest import make_dailies
from tests.games.live.test_feeds import Client
from tests.leaderboard.test_kept_tables import settle
from tests.portal.test_pages import MOVE, Club
from tests.support.client import Visitor, account, guest

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def club(daily, monkeypatch):
    monkeypatch.setattr(PageFeed, "pause", 0.01)
    monkeypatch.setattr(PageFeed, "gap", 0)
    monkeypatch.setattr(socket, "SECONDS_BETWEEN_STAMP_CHECKS", 0.05)
    monkeypatch.setattr(stamps, "writers_take_turns", writers_take_turns)  # These tests do commit.
    # On the test's own thread and connection, so that no other is left open.
    monkeypatch.setattr(threads.readers, "run", do)
    return Club(daily.date)


async def do(work, *args, **kwargs):
    return await sync_to_async(work)(*args, **kwargs)


class Tab(Client):
    async def next(self):
        return json.loads(await self.frame())

    async def until(self, text):
        while text not in json.dumps(frame := await self.next(), ensure_ascii=False):
            pass
        return frame


@asynccontextmanager
async def tab(visitor, path, *, html=None, announced=True):
    html = html or (await do(visitor.page, path)).text
    have = ",".join(map(".".join, re.findall(r'data-part="([\w-]+)" data-digest="(\w+)"', html)))
    cookie = "; ".join(f"{name}={each.value}" for name, each in visitor.client.cookies.items())
    opened, loop = Tab(), asyncio.get_running_loop()
    scope = {
        "type": "websocket",
        "path": "/ws/page",
        "query_string": f"have={have}".encode(),
        "headers": [
            (b"host", b"testserver"),
            (b"origin", b"http://testserver"),
            (b"cookie", cookie.encode()),
        ],
        "url_route": {"kwargs": {"token": re.search(r'"/ws/page/([^"]+)"', html)[1]}},
        "extensions": {TRANSPORT: opened},
    }
    with pytest.MonkeyPatch.context() as patch:
        if announced:
            patch.setattr(
                notifications,
                "publish_locally",
                lambda _changed, topics: loop.call_soon_threadsafe(subscriptions.changed, topics),
            )
        task = asyncio.create_task(PageConsumer()(scope, None, opened.answers.put))
        opened.incoming.put_nowait({"type": "websocket.connect"})
        try:
            opened.first = await opened.next()
            yield opened
        finally:
            opened.incoming.put_nowait({"type": "websocket.disconnect", "code": 1000})
            await task


def run(steps):
    async_to_sync(steps)()
    assert not running
    assert not subscriptions.followed


@pytest.mark.parametrize("name", ["front", "day", "week", "league"])
def test_a_tab_that_is_up_to_date_is_sent_nothing(club, name):
    club.owner.finish_daily(MOVE, "resign")

    async def steps():
        async with tab(club.owner, club.path(name)) as opened:
            assert opened.first == {"type": "parts", "parts": {}}

    run(steps)


def test_a_tab_that_comes_back_is_sent_only_what_differs(club):
    html = club.owner.page("/").text
    club.member.finish_daily(MOVE, "resign")

    async def steps():
        async with tab(club.owner, "/", html=html) as opened:
            assert list(opened.first["parts"]) == ["podium-yukon", "league-1"]

    run(steps)


def test_an_own_rank_follows_the_results_of_others(club):
    club.owner.finish_daily("resign")

    async def steps():
        async with tab(club.owner, "/") as opened:
            await do(club.member.finish_daily, MOVE, "resign")
            await opened.until("No. 2 of 2")

    run(steps)


def test_a_change_that_was_not_announced_reaches_the_tab(club):
    async def steps():
        async with tab(club.owner, club.path("day"), announced=False) as opened:
            await do(club.member.finish_daily, MOVE, "resign")
            await opened.until("Bjørg")

    run(steps)


def test_a_daily_that_becomes_ready_reaches_the_tab(club, daily):
    daily.delete()

    async def steps():
        async with tab(club.owner, "/") as opened:
            await do(daily.save)
            assert "actions-yukon" in (await opened.until("podium-yukon"))["parts"]

    run(steps)


@pytest.mark.parametrize("name", ["week", "league all time", "league"])
def test_a_table_of_points_follows_a_result(club, name):
    async def steps():
        async with tab(club.owner, club.path(name)) as opened:
            await do(club.member.finish_daily, MOVE, "resign")
            await do(jobs.settle)
            await opened.until("<strong>100</strong>")

    run(steps)


def test_a_league_s_name_members_and_invite_reach_the_tab(club):
    path = club.path("league")

    async def steps():
        async with tab(club.member, path) as opened:
            await do(club.owner.patch, path, name="Setra")
            await opened.until("Setra")
            invite = (await do(club.owner.post, f"{path}/invite")).json()["invite"]
            await opened.until(invite)
            await do(lambda: guest("Cato").post("/leagues/join", invite=invite))
            await opened.until("Cato")

    run(steps)


def test_a_week_s_winner_reaches_the_tab_and_goes_with_a_strike(club, clock):
    club.member.finish_daily(MOVE, "resign")
    clock.shift(timedelta(weeks=1))

    async def steps():
        async with tab(club.owner, club.path("league")) as opened:
            await do(settle)
            assert "Bjørg" in (await opened.until("Past winners"))["parts"]["winners"][1]
            await do(lambda: results.strike(Result.objects.get(), "Copied"))
            await do(settle)
            await opened.until(f'"winners": ["{NOTHING.digest}"')

    run(steps)


def test_the_front_page_s_date_grade_and_streak_turn_over_in_an_open_tab(club, clock):
    club.owner.finish_daily(MOVE, "resign")
    clock.shift(timedelta(days=1))
    make_dailies(dailies.today())
    club.owner.finish_daily(MOVE, "resign")
    clock.shift(timedelta(days=1))
    make_dailies(dailies.today())
    make_dailies(tomorrow := dailies.today() + timedelta(days=1))
    Deal.objects.filter(date=tomorrow).update(grade="hard")
    clock.move_to(dailies.end_of(dailies.today()) - timedelta(seconds=0.2))
    html = club.owner.page("/").text
    assert "2 days in a row" in html

    async def steps():
        async with tab(club.owner, "/", html=html) as opened:
            clock.shift(1)
            parts = (await opened.until("Sunday"))["parts"]
            assert "in a row" not in parts["day"][1]
            assert "Hard" in parts["actions-yukon"][1]

    run(steps)


def test_a_tab_follows_a_guest_into_their_account(club):
    cato = account("Cato")

    async def steps():
        async with tab(club.owner, f"/live?follow={club.member.id}") as opened:
            await do(club.member.sign_in, "Cato")
            assert (await opened.until("Cato"))["parts"]["followed"][1]["id"] == cato.id

    run(steps)


def test_an_outsider_s_play_costs_a_league_s_tab_no_reading(club):
    async def steps():
        async with tab(club.owner, club.path("league")) as opened:
            await asyncio.sleep(0.2)
            (feed,) = running.values()
            before = feed.begun
            await do(lambda: guest().finish_daily(MOVE, "resign"))
            await asyncio.sleep(0.2)
            assert feed.begun == before
            attempt = await do(club.member.start, daily="yukon")
            await opened.until(attempt["id"])

    run(steps)


@pytest.mark.parametrize("name", ["league", "league day"])
def test_a_removed_member_is_shut_out(club, name):
    async def steps():
        async with tab(club.member, club.path(name)) as opened:
            await do(club.owner.delete, f"/leagues/{club.league['id']}/members/{club.member.id}")
            assert (await opened.next())["type"] == "shut"

    run(steps)


def test_a_league_s_address_gives_an_outsider_nothing(club):
    html = club.owner.page(club.path("league")).text

    async def steps():
        for outsider in (Visitor(), await do(guest)):
            async with tab(outsider, "", html=html) as opened:
                assert opened.first["type"] == "shut"

    run(steps)


def test_an_address_that_we_did_not_make_asks_for_a_new_page(club):
    async def steps():
        async with tab(club.owner, "", html='"/ws/page/old:address"') as opened:
            assert opened.first == {"type": "outdated"}

    run(steps)


def test_live_shows_a_daily_s_cards_only_to_those_who_have_played_it(club):
    attempt = club.member.start(daily="yukon")

    async def steps():
        async with tab(club.owner, "/live") as opened:
            assert [game["title"] for game in opened.first["parts"]["games"][1]] == ["Yukon"]
            assert "piles" not in json.dumps(opened.first)
            await do(club.owner.finish_daily, "resign")
            assert f"board-{attempt['id']}" in (await opened.until("piles"))["parts"]
            await do(club.member.patch, "/me", watchable=False)
            await opened.until(f'"board-{attempt["id"]}": null')

    run(steps)


def test_more_members_below_the_top_take_no_more_queries(club, monkeypatch):
    monkeypatch.setattr("portal.pages.league.LEAGUE_ROWS", 1)
    members = [guest() for _ in range(4)]
    for member in members:
        member.post("/leagues/join", invite=club.league["invite"])
        member.finish_daily("resign")
    club.member.finish_daily(MOVE, "resign")

    def queries_after_a_change(listeners):
        feed, ids = PageFeed(LeaguePage(club.league["id"], ""), "en"), {player.id for player in listeners}
        feed.read(ids)
        club.owner.patch(club.path("league"), name="Setra")
        with CaptureQueriesContext(connection) as queries:
            feed.read(ids)
        assert all("own-day-yukon" in feed.shown.personal[each] for each in ids)
        return len(queries)

    assert queries_after_a_change(members) == queries_after_a_change(members[:1])


def test_more_listeners_take_no_more_queries(club):
    players = [guest() for _ in range(6)]
    for player in players:
        player.finish_daily(MOVE, "resign")

    def queries_after_a_result(listeners):
        feed, ids = PageFeed(Front(), "en"), {player.id for player in listeners}
        feed.read(ids)
        guest().finish_daily("resign")
        with CaptureQueriesContext(connection) as queries:
            feed.read(ids)
        return len(queries)

    assert queries_after_a_result(players) == queries_after_a_result(players[:1])
