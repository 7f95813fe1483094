from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.deals import dailies
from games.deals.kinds import Kind
from games.models import Deal
from leaderboard import jobs
from players.models import Player
from tests.conftest import make_dailies
from tests.support.client import guest
from tests.support.games import SEED, hinted_line

MOVE = hinted_line()[0]


def test_no_page_asks_more_as_it_shows_more(daily, clock):
    owner, opening = guest(), dailies.end_of(daily.date) - timedelta(hours=2)
    clock.move_to(opening - timedelta(days=60))
    league = owner.post("/leagues", name="Hytta").json()
    Deal.of(daily.rules, SEED, Kind.SPARE).save()
    race = owner.post("/races", game="yukon").json()["id"]
    clock.move_to(opening)
    result = owner.finish_daily(MOVE, "resign")["id"]
    board = f"/yukon/{daily.date}"
    Player.objects.update(is_staff=True)
    pages = [
        *("/admin/players/player/", "/admin/leaderboard/result/"),
        *("/", "/live", "/friends", "/practice", "/practice/archive", "/settings", f"/games/{result}/result"),
        *(
            f"{api}{path}"
            for api in ("", "/api/v1")
            for path in (f"/players/{owner.id}", f"/races/{race}", f"/leagues/{league['id']}")
        ),
        *(
            f"/leaderboard{board}?{query}"
            for query in ("", "period=week", f"period=all&league={league['id']}")
        ),
        *(f"/api/v1/leaderboards{board}{end}" for end in ("", "/month")),
        "/api/v1/me/data",
    ]

    def grow(days_back):
        rival = guest()
        rival.post("/leagues/join", invite=league["invite"])
        rival.post(f"/races/{race}/join")
        clock.move_to(opening - timedelta(days=days_back))
        make_dailies(dailies.today())
        for player in (owner, rival):
            player.finish_daily(MOVE, "resign")
        clock.move_to(opening)
        rival.finish_daily(MOVE, "resign")
        for player in (owner, rival):
            player.start(game="yukon")
        for path, body in (
            ("/leagues", {"name": "x"}),
            ("/me/tokens", {"name": "x"}),
            ("/races", {"game": "yukon"}),
        ):
            owner.post(path, **body)
        while jobs.settle():
            pass

    def count():
        counts = {}
        for path in pages:
            owner.page(path)
            with CaptureQueriesContext(connection) as queries:
                assert owner.page(path).status_code == 200
            counts[path] = len(queries)
        return counts

    grow(7)
    few = count()
    for days_back in (2, 3, 14, 21):
        grow(days_back)
    assert count() == few
