"""Keeps a small site for later versions to open: python -m scripts.keep_release NAME"""

import gzip
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from games.rules.registry import GAMES
from tests.support.games import BLUNDER, SEED, hinted_line
from tests.support.services import until
from tests.support.site import Site
from tests.support.tour import CLOSE_THE_DAILIES

folder = Path("tests/released", sys.argv[1]).absolute()
folder.mkdir(parents=True)
credentials = {"name": "Åse", "password": "grantre og furu"}


def give_up(attempts):
    """Each after one move, so that both have played."""
    for each, attempt_id in zip((player, rival), attempts, strict=True):
        attempt = each.get(f"/attempts/{attempt_id}").json()
        each.play(attempt, attempt["legal"][0], "resign")


with Site() as site:
    until(lambda: len(site.http.get("/api/v1/dailies").json()["dailies"]) == len(GAMES), 180)
    player, rival = site.guest(name="Åse"), site.guest()
    player.post("/me/account", password=credentials["password"])
    league, race = player.post("/leagues", name="Hytta").json(), player.post("/races", game="yukon").json()
    rival.post("/leagues/join", invite=league["invite"])
    rival.post(f"/races/{race['id']}/join")
    standings = player.post(f"/races/{race['id']}/start").json()["standings"]
    raced = {row["player"]["id"]: {"id": row["attempt"], "seq": 0} for row in standings}
    for each in (player, rival):
        each.play(raced[each.id], "resign")
    seek, _ = (each.post("/matches", game="yukon").json() for each in (player, rival))
    match = f"/matches/{seek['id']}"
    until(lambda: player.get(match).json()["attempt"])
    give_up([each.get(match).json()["attempt"] for each in (player, rival)])
    evening = player.post("/tournaments", name="Romjul", rounds=[{"game": "yukon", "minutes": 5}]).json()
    tournament = f"/tournaments/{evening['id']}"
    for each in (player, rival):
        each.post(f"{tournament}/join")
    player.post(f"{tournament}/rounds/1/start").raise_for_status()
    give_up([each.get(tournament).json()["rounds"][0]["attempt"] for each in (player, rival)])
    until(lambda: player.get(tournament).json()["status"] == "finished")
    moves = [*hinted_line("klondike")[:9], "resign"]
    upload = {"key": "at-the-cabin", "game": "klondike", "seed": SEED, "times": [*range(len(moves))]}
    offline = player.post("/attempts/offline", moves=moves, **upload).raise_for_status().json()
    ranked = []
    for game in GAMES:
        line = site.python(
            f"print(Deal.objects.filter(game={game!r}, kind='daily').earliest('date').line)"
        ).split()
        ranked.append(player.play(player.start(daily=game), *line))
        ranked.append(rival.play(rival.start(daily=game), line[0], "undo", "hint"))  # It times out.
    lost = player.play(player.start(game="yukon", seed=SEED), *BLUNDER, "resign")
    won = player.play(player.start(game="orkenvandring", seed=SEED), *hinted_line("orkenvandring"))
    site.python(CLOSE_THE_DAILIES)
    until(lambda: player.get(f"/attempts/{lost['id']}/analysis").status_code == 200, 180)
    until(lambda: player.get(f"/attempts/{lost['id']}/review").status_code == 200, 180)
    until(lambda: player.get(f"/players/{player.id}").json()["records"][0]["ratings"])
    day = player.get(f"/attempts/{ranked[0]['id']}").json()["date"]
    seasons = f"/leagues/{league['id']}/seasons"
    season = f"{seasons}/{player.post(seasons, name='Jul', first_day=day, last_day=day).json()['id']}"
    # Its day was moved into the past, where the grace hour may not be over.
    site.python("Season.objects.update(closes_at=Deal.objects.exclude(date=None).earliest('date').closes_at)")
    until(lambda: player.get(season).json()["winners"])
    site.python("from leaderboard.periods.changes import note; note([Result.objects.first().deal_id])")
    until(
        lambda: site.python("print(Recount.objects.count(), RatedDaily.objects.count())") == f"0 {len(GAMES)}"
    )
    paths = [f"/attempts/{each['id']}/record" for each in (*ranked, lost, won, offline)]
    paths += [f"/attempts/{lost['id']}/{answer}" for answer in ("analysis", "review")]
    paths += [f"/races/{race['id']}", match, tournament, "/leagues", season, "/me", "/me/tokens"]
    tables = ("", "/week", "/month", "/all", f"?league={league['id']}")
    paths += [f"/leaderboards/{game}/{day}{end}" for game in GAMES for end in tables]
    replies = {path: player.get(path).raise_for_status().json() for path in [*paths, f"/dailies?date={day}"]}
    profile = player.get(f"/players/{player.id}").json()
    replies[f"/players/{player.id}"] = {
        name: profile[name] for name in ("records", "games", "days", "best_streak")
    }
    replies[f"/leagues/{league['id']}"] = {name: league[name] for name in ("name", "invite", "games")}
    site.kabal("backup", folder / "site.backup").check_returncode()
    with closing(sqlite3.connect(site.folder / "data/kabal.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(site.folder / "copy")])
    (folder / "kabal.sqlite3.gz").write_bytes(gzip.compress((site.folder / "copy").read_bytes()))

(folder / "record.json").write_text(json.dumps(replies[f"/attempts/{won['id']}/record"]) + "\n")
expected = {"player": player.player, "credentials": credentials, "replies": replies}
(folder / "expected.json").write_text(json.dumps(expected) + "\n")
