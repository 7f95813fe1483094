"""The examples in the docs, run as a reader would."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from games.rules.record import read_record
from games.rules.view import view
from tests.support.site import environment

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def test_the_two_spellings_of_the_record_are_one_game():
    canonical, typed = (read_record(text.encode()).end() for text in examples("records.md", "json"))
    assert view(canonical) == view(typed)


@pytest.mark.parametrize("example", examples("commands.md", "console"), ids=lambda text: text[:60])
def test_a_command_prints_what_is_shown(example):
    command, _, shown = example.removeprefix("$ ").partition("\n")
    settings = environment(PATH=f"{Path(sys.executable).parent}:/usr/bin:/bin", PYTHONUTF8=1)
    assert subprocess.run(command, shell=True, env=settings, capture_output=True, text=True).stdout == shown


@pytest.mark.parametrize(
    ("number", "printed"), [(0, r"(won|lost) with \d+ placed"), (1, "first leaves 20 hidden")]
)
def test_a_program_runs_against_a_site(site, number, printed):
    command = [sys.executable, "-c", examples("api.md", "python")[number], site.url]
    done = subprocess.run(command, env=environment(no_proxy="*"), capture_output=True, text=True)
    assert re.fullmatch(printed, done.stdout.strip()), done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, _, anchor in re.findall(r"\]\((?!http)([^)#]*)(#([^)]+))?\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", path.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
