import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import unless_missing
from tests.support.client import Visitor, guest
from tests.support.services import program
from tests.support.site import environment

ROOT = Path(__file__).parents[2]
SOURCES = ("games", "kabal_site", "leaderboard", "players", "portal", "templates", "scripts")


def test_every_text_has_a_compiled_norwegian_translation(tmp_path):
    with unless_missing():
        program("xgettext", "apt install gettext, or brew install gettext")
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "manage.py", tmp_path)
    done = subprocess.run(
        [tmp_path / "scripts/translate"],
        env=environment(PYTHON=sys.executable),
        capture_output=True,
        text=True,
    )
    assert [line.split(" ", 1)[1] for line in done.stderr.splitlines()] == ["translated messages."] * 2
    for compiled in ("django.mo", "djangojs.mo"):
        path = f"kabal_site/locale/nb/LC_MESSAGES/{compiled}"
        assert (tmp_path / path).read_bytes() == (ROOT / path).read_bytes(), "Run scripts/translate."


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("nb-NO", "nb"),
        ("nn", "nb"),
        ("no,en;q=0.5", "nb"),
        ("en-GB,nb;q=0.8", "en"),
        ("sv,nn;q=0.5", "nb"),
        ("de", "en"),
    ],
)
def test_the_browser_chooses_the_language_of_error_pages_too(db, accepted, language):
    page = Visitor(**{"Accept-Language": accepted}).page("/nothing").text
    assert f'<html lang="{language}">' in page
    assert ("There is nothing at this address." in page) == (language == "en")


def test_the_switch_outweighs_the_browser_and_covers_refusals(db):
    player = guest()
    player.client.post("/language", {"language": "nb"})
    attempt = player.start(game="yukon", seed="kabal")
    assert "grunnbunke" in player.submit(attempt, "t7:2-f1").json()["detail"]
