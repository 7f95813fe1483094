"""A tournament's table as a CSV file."""

import codecs
import csv
import io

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
    """With a byte order mark, without which Excel misreads æ, ø and å."""
    rounds, file = list(tournament.rounds.all()), io.StringIO()
    closed = [round_ for round_ in rounds if round_.status == "finished"]
    writer = csv.writer(file)
    numbers = [f"round_{round_.number}" for round_ in rounds]
    writer.writerow(["rank", "player", "points", "first_places", "milliseconds", *numbers])
    for rank, line in table_of(tournament, closed):
        points = [gain.points if gain else 0 for gain in line.gains] + [""] * (len(rounds) - len(closed))
        name = as_text(f"{line.name} (bot)" if line.is_bot else line.name)
        writer.writerow([rank, name, line.points, line.first_places, line.milliseconds, *points])
    return codecs.BOM_UTF8 + file.getvalue().encode()
