import csv
import html
import io
import re
import subprocess
import zlib

import pytest

from games.models import Deal
from games.rules.record import read_record
from games.rules.registry import GAMES, rules_for
from leaderboard.daily import audit
from tests.support.client import Visitor, guest
from tests.support.games import hinted_line

pytestmark = pytest.mark.django_db


def download(path):
    return b"".join(Visitor().page(path))


@pytest.mark.parametrize("ending", ["", ".jsonl", ".csv"])
def test_nothing_is_given_out_before_the_daily_closes(daily, ending):
    assert Visitor().page(f"/audit/yukon/{daily.date}{ending}").status_code == 403


def run_commands(game, day):
    """What the page's commands print, and what the page says that they print."""
    page = Visitor().page(f"/audit/{game}/{day}").text
    commands, printed = map(html.unescape, re.findall(r"<pre.*?>(.*?)</pre>", page, re.DOTALL))
    return subprocess.run(
        ["sh", "-c", commands], capture_output=True, text=True
    ).stdout.split(), printed.split()


@pytest.mark.parametrize(
    ("game", "options"), [*((game, {}) for game in GAMES), ("orkenvandring", {"decks": 2})]
)
def test_the_shell_commands_print_the_commitment_and_every_card(daily, clock, game, options):
    rules = rules_for(game, options)
    Deal.objects.filter(game=game).update(options=rules.options)
    clock.move_to(daily.closes_at)
    (commitment, *order), promised = run_commands(game, daily.date)
    assert [commitment, *order] == promised
    assert commitment == daily.commitment
    assert sorted(order) == sorted(rules.cards)


@pytest.mark.parametrize("game", [game for game, rules in GAMES.items() if rules.is_original])
def test_the_printed_cards_lie_on_the_table_pile_by_pile(daily, clock, game):
    dealt = guest().start(daily=game)
    clock.move_to(daily.closes_at)
    (_, *order), _ = run_commands(game, daily.date)
    on_the_table = [card for pile in dealt["piles"].values() for card in pile]
    assert all(seen in ("??", card) for seen, card in zip(on_the_table, order, strict=True))


def test_each_line_is_a_record_that_holds(daily, clock):
    guest().finish_daily("resign")
    guest().finish_daily(*hinted_line())
    clock.move_to(daily.closes_at)
    lines = download(f"/audit/yukon/{daily.date}.jsonl").splitlines()
    assert [read_record(line).end().placed for line in lines] == [52, 0]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("Åse", "Åse"),
        ('A, "B"', 'A, "B"'),
        ("=1+1", "'=1+1"),
        ("007", "'007"),
        ("Jan 1", "'Jan 1"),
        ("a;=B1", "a;'=B1"),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(daily, clock, name, cell):
    guest(name).finish_daily("resign")
    clock.move_to(daily.closes_at)
    [row] = csv.DictReader(io.StringIO(download(f"/audit/yukon/{daily.date}.csv").decode("utf-8-sig")))
    assert row["name"] == cell
    assert row["log"] == "resign"


@pytest.mark.parametrize("ending", ["jsonl", "csv"])
def test_a_download_is_one_gzip_stream_for_a_browser(daily, clock, monkeypatch, ending):
    """Browsers stop at the end of the first stream, where `gzip.decompress` would read on."""
    monkeypatch.setattr(audit, "RECORDS_A_PART", 1)
    for _ in range(3):
        guest().finish_daily("resign")
    clock.move_to(daily.closes_at)
    path = f"/audit/yukon/{daily.date}.{ending}"
    response = Visitor(**{"Accept-Encoding": "gzip"}).page(path)
    assert response["Content-Encoding"] == "gzip"
    text = zlib.decompressobj(wbits=31).decompress(b"".join(response))
    assert text.count(b"resign") >= 3
    assert text == download(path)
