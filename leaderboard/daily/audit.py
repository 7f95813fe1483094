"""What an outsider needs to check a closed daily."""

import csv
import io
import json
import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.coaching import analyses
from games.deals import dailies, robots
from games.models import Deal
from games.play.verification import logs_of, texts
from games.rules.cards import RANKS, SUITS, Card
from games.rules.game import replay
from games.rules.record import CLAIMS, write_record
from games.rules.shuffle import shuffled
from leaderboard.daily.standings import Table
from leaderboard.models import Board
from players.problems import Problem, not_found

Line = dict[str, Any]
RECORDS_A_PART = 100
COLUMNS = ("rank", "attempt", "milliseconds", "hidden", "clean")
COMMANDS = """\
seed={seed}
printf %s "commit:$seed" | sha256sum | cut -c 1-64
for copy in {copies}; do for suit in {suits}; do for rank in {ranks}; do
  echo "$(printf %s "$seed:0:$rank$suit:$copy" | sha256sum | cut -c 1-64) $rank$suit"
done; done; done | LC_ALL=C sort | cut -c 66- | xargs"""


def closed_daily(game: str, day: date) -> Deal:
    daily = dailies.find(game, day)
    if daily is None:
        raise not_found()
    if daily.sealed:
        raise Problem(403, "not_revealed", _("This daily can be checked once it has closed."))
    return daily


def commands(cards: Sequence[Card], seed: str) -> str:
    """Every game has the same number of copies of each rank that it uses in each suit that it uses."""
    return COMMANDS.format(
        seed=shlex.quote(seed),
        copies=" ".join(map(str, range(cards.count(cards[0])))),
        suits=" ".join(suit for suit in SUITS if cards[0][0] + suit in cards),
        ranks=" ".join(rank for rank in RANKS if rank + cards[0][1] in cards),
    )


@require_safe
def page(request: HttpRequest, game: str, day: date) -> HttpResponse:
    daily = closed_daily(game, day)
    context = {
        "daily": daily,
        "commands": commands(daily.rules.cards, daily.seed),
        "order": " ".join(shuffled(daily.rules.cards, daily.seed, 0)),
    }
    return render(request, "leaderboard/audit.html", context)


@require_safe
def solution(request: HttpRequest, game: str, day: date) -> HttpResponse:
    daily = closed_daily(game, day)
    return render(request, "games/record.html", {"record": analyses.winning_record(daily, daily.line)})


@require_safe
def robot_game(request: HttpRequest, game: str, day: date, level: str) -> HttpResponse:
    """Like a player's whole log, it is nobody else's to see while the daily is sealed."""
    daily = closed_daily(game, day)
    for played in robots.games_on(daily):
        if played.level == level:
            record = write_record(replay(daily.dealt(), played.log), played.log)
            return render(request, "games/record.html", {"record": record, "robot": level})
    raise not_found()


def lines(table: Table, daily: Deal, cursor: str | None) -> tuple[list[Line], str | None]:
    """A page of records. Each claims the figures that were ranked, so replaying it checks the table."""
    standings, following = table.page(cursor, size=RECORDS_A_PART)
    logs = logs_of([standing.result.attempt_id for standing in standings])
    blank = write_record(daily.dealt(), ())
    return [
        blank
        | {"moves": texts(logs[str(entry["attempt"])]), "result": {name: entry[name] for name in CLAIMS}}
        | {name: entry[name] for name in ("player", *COLUMNS)}
        for entry in (standing.entry() for standing in standings)
    ], following


def download(
    daily: Deal, ending: str, media_type: str, head: str, write: Callable[[Line], str]
) -> StreamingHttpResponse:
    def chunks() -> Iterator[str]:
        yield head
        for board in (Board.PEOPLE, Board.BOTS):
            cursor: str | None = ""
            while cursor is not None:
                found, cursor = lines(Table(daily, board), daily, cursor)
                yield "".join(map(write, found))

    disposition = f'attachment; filename="kabal-{daily.game}-{daily.date}.{ending}"'
    return StreamingHttpResponse(
        chunks(), content_type=media_type, headers={"Content-Disposition": disposition}
    )


@require_safe
def json_lines(request: HttpRequest, game: str, day: date) -> StreamingHttpResponse:
    return download(
        closed_daily(game, day), "jsonl", "application/jsonl", "", lambda line: json.dumps(line) + "\n"
    )


def as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from taking a name for a formula, a number or a date.

    A Norwegian spreadsheet splits at semicolons, even inside quotes, so what follows one counts too.
    """
    name = re.sub(r';(?=[\s"]*[-=+@])', ";'", name)
    is_plain = name[0].isalpha() and not re.fullmatch(
        r"true|false|sann|usann|\w{3}[-./ ]?[\d\W]+", name, re.I
    )
    return name if is_plain else f"'{name}"


def csv_row(*cells: object) -> str:
    text = io.StringIO()
    csv.writer(text).writerow(cells)
    return text.getvalue()


@require_safe
def spreadsheet(request: HttpRequest, game: str, day: date) -> StreamingHttpResponse:
    def write(line: Line) -> str:
        player, figures = line["player"], (*(line[name] for name in COLUMNS), *line["result"].values())
        return csv_row(as_text(player["name"]), player["bot"], *figures, " ".join(line["moves"]))

    head = "\ufeff" + csv_row("name", "bot", *COLUMNS, *CLAIMS, "log")  # Excel needs the mark to read UTF-8.
    return download(closed_daily(game, day), "csv", "text/csv; charset=utf-8", head, write)
