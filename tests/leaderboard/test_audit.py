import csv
import html
import io
import re
import subprocess

import pytest

from games.rules.record import read_record
from tests.support.client import Visitor, guest
from tests.support.games import hinted_line

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")]


def download(path):
    return b"".join(Visitor().page(path))


@pytest.mark.parametrize("ending", ["", ".jsonl", ".csv"])
def test_nothing_is_given_out_before_the_daily_closes(daily, ending):
    assert Visitor().page(f"/audit/yukon/{daily.date}{ending}").status_code == 403


@pytest.mark.parametrize("game", ["yukon", "orkenvandring"])
def test_the_shell_commands_print_the_commitment_and_the_deal(daily, clock, game):
    dealt = guest().start(daily=game)
    clock.move_to(daily.closes_at)
    page = Visitor().page(f"/audit/{game}/{daily.date}").text
    commands, printed = map(html.unescape, re.findall(r"<pre.*?>(.*?)</pre>", page, re.DOTALL))
    assert subprocess.run(["sh", "-c", commands], capture_output=True, text=True).stdout.strip() == printed
    commitment, *order = printed.split()
    on_the_table = [card for pile in dealt["piles"].values() for card in pile]
    assert commitment == daily.commitment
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
    assert (row["name"], row["log"]) == (cell, "resign")
