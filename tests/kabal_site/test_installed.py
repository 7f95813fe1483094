import json
import os
import re

import pytest
from django.test import Client

from games.rules.registry import GAMES
from kabal_site import static_files
from kabal_site.installed import release

MOST_KEPT_BYTES = 200 * 1024
UNWANTED = "^admin/|^leaderboard/|/match/|/tournament/|types.js|icon-512"


def worker_of(client, language="nb"):
    """What the worker is told, and what it then fetches."""
    script = client.get(f"/service-worker.{language}.js")
    assert script["Cache-Control"] == "no-cache"
    told = json.loads(re.search(r"{.*}", script.text)[0])
    return told["version"], client.get(told["contents"])


@pytest.fixture
def unmade(monkeypatch):
    monkeypatch.setattr(release, "made", {})


def test_the_kept_pages_are_in_the_workers_language_and_need_no_database():
    for language in ("en", "nb"):
        _, contents = worker_of(Client(headers={"Accept-Language": "en"}), language)
        pages = contents.json()["pages"]
        assert len(pages) == 1 + 2 * len(GAMES)
        assert all(f'<html lang="{language}">' in page for page in pages.values())
        assert not contents.cookies
    assert Client().get("/service-worker.de.js").status_code == 404


def test_only_what_the_kept_pages_can_ask_for_is_kept(settings):
    _, contents = worker_of(Client())
    files = {file.removeprefix(settings.STATIC_URL) for file in contents.json()["files"]}
    assert {"games/deck.svg", "games/back.png", "site/app.js", "site/polling.js"} <= files
    assert {f"games/{game}/pack.js" for game in GAMES} <= files
    assert f"/translations/{settings.STATIC_VERSION}/nb.js" in files
    assert not [file for file in files if re.search(UNWANTED, file)]


def test_all_that_is_kept_is_light(site):
    script = site.http.get("/service-worker.nb.js").text
    address = re.search(r'"(/kept/[^"]+)"', script)[1]
    replies = [site.http.get(file) for file in [address, *site.http.get(address).json()["files"]]]
    assert {reply.status_code for reply in replies} == {200}
    assert not any("Content-Language" in reply.headers for reply in replies)  # All came the short way.
    assert sum(reply.num_bytes_downloaded for reply in replies) <= MOST_KEPT_BYTES


def test_the_version_follows_a_template_and_nothing_else(unmade, settings, tmp_path):
    first, _ = worker_of(Client())
    release.made.clear()
    assert worker_of(Client(headers={"Host": "another.example"}))[0] == first
    (tmp_path / "close.html").write_text("Changed")
    settings.TEMPLATES = [each | {"DIRS": [tmp_path, *each["DIRS"]]} for each in settings.TEMPLATES]
    release.made.clear()
    assert worker_of(Client())[0] != first
    assert Client().get(f"/kept/{first}/nb.json").status_code == 404


def test_the_two_latest_former_releases_are_served(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    for age, name in enumerate([settings.STATIC_VERSION, "tmp_a_draft", "a" * 10, "c" * 10, "b" * 10]):
        (folder := tmp_path / "static" / name).mkdir(parents=True)
        os.utime(folder, (1000 - age, 1000 - age))
    assert {folder.name for folder in static_files.former()} == {"a" * 10, "c" * 10}


def test_the_prefix_covers_the_static_files_of_every_app():
    root = static_files.SOURCE_ROOT
    folders = {folder.relative_to(root).as_posix() for folder in root.glob("[a-z]*/static")}
    assert {"games/static"} <= folders <= set(static_files.FOLDERS)
