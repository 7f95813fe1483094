import gzip
import json
import shutil
from collections import defaultdict
from datetime import date
from pathlib import Path

import httpx
import pytest
from django.apps import apps
from django.core.management import call_command

from games.deals.kinds import Kind
from games.models import Deal, MatchRating
from games.rules.registry import rules_for
from kabal_site import backup
from kabal_site.restore import Backup, restore
from tests.conftest import make_dailies
from tests.support.bots import Bots
from tests.support.evening import Evening
from tests.support.leagues import Office
from tests.support.long import long_except
from tests.support.matches import meet
from tests.support.services import until
from tests.support.site import Guest, Site, kabal

IS_COUNTED = """
from games.deals import dailies
print(not Recount.objects.exists() and not dailies.closed().filter(rated=None).exists())
"""
RELEASED = sorted((Path(__file__).parents[1] / "released").iterdir())


@pytest.mark.long
def test_a_backup_under_load_moves_a_site_to_postgresql_where_games_go_on(postgres, tmp_path):
    file, large = (
        tmp_path / "site.backup",
        {"DATABASE_URL": postgres.new_database(), "KABAL_DATA_DIR": tmp_path},
    )
    with Site() as old, Bots(old) as bots:
        cookies = dict(
            httpx.post(f"{old.url}/api/v1/players", headers={"Origin": old.url}, trust_env=False).cookies
        )
        player = old.guest()
        attempt = player.start(daily="orkenvandring")
        attempt = player.play(attempt, attempt["legal"][0])
        offline = {"key": "12345678", "game": "yukon", "seed": "cabin", "moves": ["resign"], "times": [1]}
        assert player.post("/attempts/offline", **offline).status_code == 201
        bots.play_on(45)
        tables = [f"/api/v1/leaderboards/yukon/{attempt['date']}{period}" for period in ("", "/week")]
        until(lambda: all(len(old.http.get(table).json()["entries"]) == len(bots.all) for table in tables))
        entries = bots.entries()
        acknowledged = [{id_: list(log) for id_, log in bot.acknowledged.copy().items()} for bot in bots.all]
        assert old.kabal("backup", file).returncode == 0
        assert bots.entries() > entries
        wrong_key = kabal("backup", tmp_path / "other", **old.settings | {"KABAL_SECRET_KEY": "another"})
        assert "would lose every guest" in wrong_key.stderr
        wanted = [old.http.get(path).json() for path in (*tables, "/api/v1/dailies")]
    assert file.stat().st_mode & 0o077 == 0
    assert kabal("restore", file, **large).returncode == 0
    with Site(**large) as new:
        assert [new.http.get(path).json() for path in (*tables, "/api/v1/dailies")] == wanted
        assert player.at(new).play(attempt, attempt["legal"][0], "resign")["seq"] == 3
        assert player.at(new).post("/attempts/offline", **offline).status_code == 200
        for bot, logs in zip(bots.all, acknowledged, strict=True):
            for attempt_id, log in logs.items():
                assert (
                    bot.guest.at(new).get(f"/attempts/{attempt_id}/steps").json()["moves"][: len(log)] == log
                )
        assert httpx.get(f"{new.url}/api/v1/me", cookies=cookies, trust_env=False).status_code == 200
        assert new.guest().start(game="yukon")["seq"] == 0
        assert new.kabal("reverify").returncode == 0
        assert new.kabal("backup", file).returncode == 0
        assert "already has players" in new.kabal("restore", file).stderr


def edited(old, new):
    def edit(data):
        assert old in gzip.decompress(data)
        return gzip.compress(gzip.decompress(data).replace(old, new, 1))

    return edit


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[: len(data) // 2], "cut off"),
        (lambda data: gzip.compress(gzip.decompress(data).rsplit(b"\n", 2)[0]), "cut off"),
        (edited(b'backup": 1', b'backup": 99'), "Upgrade"),
        (edited(b'backup": 1', b'backup": 2, "migrations": [["games", "9999_later"]]'), "Upgrade"),
        (edited(b'"strike_reason"', b'"another"'), "wrong columns"),
        (edited(b'"games.seat"', b'"games.another"'), "damaged"),
        (lambda data: b"{}", "not a Kabal backup"),
    ],
    ids=["half", "no end", "newer format", "newer migration", "odd column", "odd table", "something else"],
)
def test_a_bad_backup_is_refused_before_the_database_is_touched(tmp_path, damage, cause):
    (tmp_path / "bad").write_bytes(damage((RELEASED[0] / "site.backup").read_bytes()))
    done = kabal("restore", tmp_path / "bad", KABAL_DATA_DIR=tmp_path)
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    assert cause in line
    assert not (tmp_path / "kabal.sqlite3").exists()


def without_players(data):
    text = gzip.decompress(data)
    return gzip.compress(text[: text.index(b"\n") + 1] + text[text.index(b'{"table": "players.token"') :])


@pytest.mark.django_db(transaction=True)
def test_a_restore_that_fails_half_way_changes_nothing(tmp_path):
    make_dailies(date(2027, 1, 14))
    before = list(Deal.objects.values())
    (tmp_path / "odd").write_bytes(without_players((RELEASED[0] / "site.backup").read_bytes()))
    with pytest.raises(backup.BackupError, match="do not fit"):
        restore(tmp_path / "odd")
    assert list(Deal.objects.values()) == before


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("folder", RELEASED, ids=lambda folder: folder.name)
def test_every_stored_row_comes_back_in_a_site_that_has_been_started(folder):
    make_dailies(date(2027, 1, 14))
    restore(folder / "site.backup")
    tables = defaultdict(list)
    for label, rows in Backup(folder / "site.backup").batches():
        tables[label] += rows
    for label, rows in tables.items():
        # A migration forgets which dailies were rated, so that the worker rates them by today's model.
        if label not in (backup.SESSIONS, "contenttypes.contenttype", "leaderboard.rateddaily"):
            model = apps.get_model(label)
            kept = [column for column in backup.columns_of(model) if column in rows[0]]
            found = json.dumps(list(model.objects.values(*kept)), default=lambda value: value.isoformat())
            wanted = [{column: row[column] for column in kept} for row in rows]
            assert sorted(json.loads(found), key=str) == sorted(wanted, key=str), label
    Deal.of(rules_for("yukon"), "new", Kind.PRACTICE).save()  # Its id must be a free one.


@pytest.mark.django_db(transaction=True)
def test_seasons_matches_and_tournaments_come_back_from_a_backup(daily, clock, tmp_path):
    office = Office(clock, "Åse", "Per")
    seasons = office.season(), office.season(last="2027-01-31", weekdays=[4], best_days=2)
    office.play(Per=1, Åse=2)
    office.next_day()
    owner, per = office.people.values()
    rated = meet(owner, per)
    challenge = per.post("/matches", against=rated["attempt"]).json()
    rematch = per.post(f"/matches/{rated['id']}/rematch").json()
    evening = Evening(2, owner, per)
    evening.start()
    evening.play(owner, 0)
    evening.play(per, 1)
    evening.start()
    paths = [*seasons, evening.path, *(f"/matches/{each['id']}" for each in (rated, challenge, rematch))]
    before = [per.get(path).json() for path in paths], list(MatchRating.objects.values())
    call_command("backup", tmp_path / "site.backup")
    call_command("flush", interactive=False)
    restore(tmp_path / "site.backup")
    assert ([per.get(path).json() for path in paths], list(MatchRating.objects.values())) == before
    assert office.winners(seasons[0]) == ["Per"]
    evening.play(owner, 0)
    evening.play(per, 1)
    assert evening.table("points") == [("Per", 200), ("Åse", 0)]
    call_command("reverify")


def test_a_backup_covers_every_table_that_lasts():
    left_out = {model._meta.label_lower for model in apps.get_models()} - set(backup.TABLES)
    assert left_out == {
        *("games.hintrequest", "games.dealrequest", "portal.stamp", "sessions.session"),
        *("players.devicecode", "games.presence"),
        *("auth.group", "auth.permission", "account.emailconfirmation"),  # Unused.
    }


def changes(old, new, place=""):
    """Later versions may add fields, and records of later games to a profile, but change nothing."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from changes(value, new.get(key, "(missing)"), f"{place}.{key}")
    elif isinstance(old, list) and isinstance(new, list):
        kept = new[: len(old)] if place.endswith(".records") else new
        if len(old) != len(kept):
            yield f"{place} had {len(old)} items, and has {len(kept)}"
        for index, pair in enumerate(zip(old, kept, strict=False)):
            yield from changes(*pair, f"{place}[{index}]")
    elif old != new and not place.endswith(
        ".rating"
    ):  # Ratings are counted again when their model is mended.
        yield f"{place} was {old!r}, and is {new!r}"


@pytest.mark.parametrize("folder", long_except(RELEASED, RELEASED[0]), ids=lambda folder: folder.name)
@pytest.mark.parametrize("kept_as", long_except(["database", "backup"], "database"))
def test_what_a_release_stored_opens_whole(folder, kept_as, tmp_path):
    if kept_as == "database":
        with (
            gzip.open(folder / "kabal.sqlite3.gz") as packed,
            (tmp_path / "kabal.sqlite3").open("wb") as file,
        ):
            shutil.copyfileobj(packed, file)
    else:
        assert kabal("restore", folder / "site.backup", KABAL_DATA_DIR=tmp_path).returncode == 0
    expected = json.loads((folder / "expected.json").read_text())
    with Site(KABAL_DATA_DIR=tmp_path) as site:
        player = Guest(site, expected["player"])

        def changed():
            replies = {path: player.get(path).json() for path in expected["replies"]}
            return list(changes(expected["replies"], replies))

        until(lambda: site.python(IS_COUNTED) == "True")
        assert changed() == []
        profile = player.get(f"/players/{player.id}").json()
        assert site.kabal("recount").returncode == 0
        until(lambda: site.python(IS_COUNTED) == "True")
        assert changed() == [], "Today's code must count the same points."
        assert player.get(f"/players/{player.id}").json() == profile, "The upgrade must have rated anew."
        assert site.http.post("/api/v1/session", json=expected["credentials"]).status_code == 200
        assert site.kabal("reverify").returncode == 0
    assert json.loads(kabal("replay", folder / "record.json", "--json").stdout)["status"] == "won"
