"""A tournament as the API gives it: progress and points, and never cards."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from django.shortcuts import get_object_or_404

from games.contests import standings
from games.contests.schemas import heat_fields
from games.contests.tournaments import rounds
from games.contests.tournaments.table import Gain, Line, table_of, tie_breaks
from games.models import Attempt, Entrant, Round, Tournament

Row = dict[str, Any]


class Sheet:
    """One reading, from which anyone's view is made without another query.

    With `top`, a list has so many rows and the viewer's own, and only the latest round has standings.
    """

    def __init__(self, tournament_id: str, top: int | None = None) -> None:
        self.top = top
        self.tournament = get_object_or_404(Tournament.objects.select_related("host"), id=tournament_id)
        self.rounds = list(self.tournament.rounds.select_related("deal"))
        self.states = dict(self.tournament.entrants.values_list("player", "state"))
        lines = table_of(self.tournament, [round_ for round_ in self.rounds if round_.status == "finished"])
        ties = tie_breaks([line for _rank, line in lines])
        self.table = {
            line.player_id: _table_row(rank, line) | {"decided_by": ties[line.order]} for rank, line in lines
        }
        started = [round_ for round_ in self.rounds if round_.started]
        self.fields = {
            round_.id: field_of(round_, self.states) for round_ in (started if top is None else started[-1:])
        }
        games = Attempt.objects.filter(deal__in=[round_.deal_id for round_ in started], ranked=True)
        self.attempts = {
            (deal, player): id_ for deal, player, id_ in games.values_list("deal", "player", "id")
        }
        self.heads = [round_head(round_) for round_ in self.rounds]

    @property
    def status(self) -> str:
        if self.tournament.finished_at:
            return "finished"
        return "running" if any(round_.started for round_ in self.rounds) else "waiting"

    @property
    def running_deals(self) -> list[int]:
        return [round_.deal_id for round_ in self.rounds if round_.status == "running" and round_.deal_id]

    def shown(self, player_id: str = "") -> Row:
        tournament = self.tournament
        return {
            "id": tournament.id,
            "name": tournament.name,
            "status": self.status,
            "host": tournament.host and tournament.host.public(),
            "undo": tournament.undo,
            "open_boards": tournament.open_boards,
            "joining": tournament.joining and not tournament.finished_at,
            "players": len(self.table),
            "you": self.states.get(player_id),
            "rounds": [
                head
                | {
                    "attempt": self.attempts.get((round_.deal_id or 0, player_id)),
                    "standings": self._cut(self.fields.get(round_.id, {}), player_id),
                }
                for round_, head in zip(self.rounds, self.heads, strict=True)
            ],
            "standings": self._cut(self.table, player_id),
        }

    def _cut(self, rows: dict[str, Row], player_id: str) -> list[Row]:
        first = dict(islice(rows.items(), self.top))
        return [*(first | {player_id: rows[player_id]} if player_id in rows else first).values()]


def field_of(round_: Round, states: Mapping[str, str]) -> dict[str, Row]:
    """A round's standings by player, best first. `states` are the entrants'."""
    everyone = standings.field_at(round_.deal) if round_.deal else []
    field = [racer for racer in everyone if states.get(racer.player_id) != Entrant.State.REMOVED]
    rows = {
        racer.player_id: standings.row(rank, racer) | {"points": points}
        for rank, points, racer in rounds.scored(round_, field)
    }
    if round_.status == "finished":  # What was stored holds, whoever has gone since.
        for player_id, rank, points in round_.placings.values_list("entrant__player", "rank", "points"):
            if player_id in rows:
                rows[player_id] |= {"rank": rank, "points": points}
    return rows


def round_head(round_: Round) -> Row:
    return {
        "number": round_.number,
        "minutes": round_.minutes,
        "status": round_.status,
        **heat_fields(round_),
    }


def _table_row(rank: int, line: Line) -> Row:
    return {
        "rank": rank,
        "player": {"id": line.player_id, "name": line.name, "bot": line.is_bot},
        "points": line.points,
        "first_places": line.first_places,
        "milliseconds": line.milliseconds,
        "rounds": [_points(gain) for gain in line.gains],
        "left": line.has_left,
    }


def _points(gain: Gain | None) -> int | None:
    return gain.points if gain else None
