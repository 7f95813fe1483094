"""A tournament's table as a CSV file."""

import codecs
import csv
import io
from itertools import chain

from games.contests.tournaments.rounds import time_counted
from games.contests.tournaments.table import table_of
from games.models import Tournament

# A spreadsheet takes a cell that starts with one of these for a formula. Some fold the wide forms first.
FORMULA_STARTS = (*"=+-@\t\r", *"\uff1d\uff0b\uff0d\uff20")


def as_text(cell: str) -> str:
    """Also where a program splits the line at semicolons, as Excel does in Norway."""
    return ";".join(
        f"'{part}" if part.lstrip(' "').startswith(FORMULA_STARTS) else part for part in cell.split(";")
    )


def results_csv(tournament: Tournament) -> bytes:
    """Each round's rank and time let the tie-breaks be counted again. In a crowd, several ranks give 100.

    It has a byte order mark, without which Excel misreads æ, ø and å.
    """
    rounds, file = list(tournament.rounds.all()), io.StringIO()
    closed = [round_ for round_ in rounds if round_.status == "finished"]
    writer = csv.writer(file)
    parts = [f"{figure}_{round_.number}" for figure in ("rank", "milliseconds", "round") for round_ in rounds]
    writer.writerow(["rank", "player", "points", "first_places", "milliseconds", *parts])
    to_come = [("", "", "")] * (len(rounds) - len(closed))
    for rank, line in table_of(tournament, closed):
        own = [
            (gain.rank, gain.milliseconds, gain.points) if gain else ("", time_counted(round_), 0)
            for gain, round_ in zip(line.gains, closed, strict=True)
        ]
        cells = chain.from_iterable(zip(*own, *to_come, strict=True))
        name = as_text(f"{line.name} (bot)" if line.is_bot else line.name)
        writer.writerow([rank, name, line.points, line.first_places, line.milliseconds, *cells])
    return codecs.BOM_UTF8 + file.getvalue().encode()
