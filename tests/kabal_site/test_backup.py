import gzip
import json
import shutil
from pathlib import Path

import httpx
import pytest
from django.apps import apps

from games.models import Deal
from kabal_site import backup
from players.models import Player
from tests.support.bots import Bots
from tests.support.services import until
from tests.support.site import Guest, Site, kabal

RELEASED = sorted((Path(__file__).parents[1] / "released").iterdir())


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
        bots.play_on(45)
        tables = [f"/api/v1/leaderboards/yukon/{attempt['date']}{period}" for period in ("", "/week")]
        until(lambda: all(len(old.http.get(table).json()["entries"]) == len(bots.all) for table in tables))
        entries, acknowledged = (
            bots.entries(),
            [{id_: list(log) for id_, log in bot.acknowledged.copy().items()} for bot in bots.all],
        )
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
        for bot, logs in zip(bots.all, acknowledged, strict=True):
            for attempt_id, log in logs.items():
                assert (
                    bot.guest.at(new).get(f"/attempts/{attempt_id}/steps").json()["moves"][: len(log)] == log
                )
        assert httpx.get(f"{new.url}/api/v1/me", cookies=cookies, trust_env=False).status_code == 200
        assert new.guest().start(game="yukon")["seq"] == 0
        assert new.kabal("reverify").returncode == new.kabal("backup", file).returncode == 0
        assert "already has players" in new.kabal("restore", file).stderr


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[: len(data) // 2], "cut off"),
        (lambda data: gzip.compress(gzip.decompress(data).rsplit(b"\n", 2)[0]), "cut off"),
        (lambda data: gzip.compress(gzip.decompress(data).replace(b'backup": 1', b'backup": 2')), "Upgrade"),
        (lambda data: b"{}", "not a Kabal backup"),
    ],
    ids=["half", "no end", "newer", "something else"],
)
def test_a_bad_backup_is_refused_and_leaves_the_site_as_it_was(tmp_path, damage, cause):
    (tmp_path / "bad").write_bytes(damage((RELEASED[0] / "site.backup").read_bytes()))
    done = kabal("restore", tmp_path / "bad", KABAL_DATA_DIR=tmp_path)
    assert (done.returncode, cause in done.stderr, len(done.stderr.splitlines())) == (1, True, 1)
    assert not (tmp_path / "kabal.sqlite3").exists()


def test_a_restore_that_fails_half_way_changes_nothing(daily, tmp_path):
    data = gzip.decompress((RELEASED[0] / "site.backup").read_bytes())
    (tmp_path / "odd").write_bytes(gzip.compress(data.replace(b'"strike_reason"', b'"from_the_future"')))
    with pytest.raises(backup.BackupError, match="column"):
        backup.restore(tmp_path / "odd")
    assert (
        Deal.objects.count(),
        Deal.objects.filter(id=daily.id, seed=daily.seed).count(),
        Player.objects.count(),
    ) == (2, 1, 0)


def test_a_backup_covers_every_table_that_lasts():
    left_out = {model._meta.label_lower for model in apps.get_models()} - set(backup.TABLES)
    assert left_out == {
        *("games.hintrequest", "games.dealrequest", "sessions.session"),
        *("auth.group", "auth.permission", "account.emailconfirmation"),  # Unused.
    }


def holds(old, new):
    """Later versions may add fields, but change none."""
    if isinstance(old, dict):
        return all(key in new and holds(value, new[key]) for key, value in old.items())
    return len(old) == len(new) and all(map(holds, old, new)) if isinstance(old, list) else old == new


@pytest.mark.parametrize("folder", RELEASED, ids=lambda folder: folder.name)
@pytest.mark.parametrize("kept_as", ["database", "backup"])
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
        assert [
            path for path, reply in expected["replies"].items() if not holds(reply, player.get(path).json())
        ] == []
        assert site.http.post("/api/v1/session", json=expected["credentials"]).status_code == 200
        assert site.kabal("reverify").returncode == 0
    assert json.loads(kabal("replay", folder / "record.json", "--json").stdout)["status"] == "won"
