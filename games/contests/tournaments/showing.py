"""A tournament as the API gives it: progress and points, and never cards."""

from typing import Any

from django.shortcuts import get_object_or_404

from games.contests import standings
from games.contests.schemas import heat_fields
from games.contests.tournaments import rounds
from games.contests.tournaments.table import Gain, Line, table_of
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
        self.closed = [round_ for round_ in self.rounds if round_.status == "finished"]
        self.lines = table_of(self.tournament, self.closed)
        self.table = {line.player_id: _table_row(rank, line) for rank, line in self.lines}
        started = [round_ for round_ in self.rounds if round_.started]
        self.fields = {
            round_.id: self._field(round_) for round_ in (started if top is None else started[-1:])
        }
        games = Attempt.objects.filter(deal__in=[round_.deal_id for round_ in started], ranked=True)
        self.attempts = {
            (deal, player): id_ for deal, player, id_ in games.values_list("deal", "player", "id")
        }
        self.heads = [_round_head(round_) for round_ in self.rounds]

    @property
    def status(self) -> str:
        if self.tournament.finished_at:
            return "finished"
        return "running" if any(round_.started for round_ in self.rounds) else "waiting"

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
        first = list(rows)[: self.top]
        own = [player_id] if player_id in rows and player_id not in first else []
        return [rows[each] for each in (*first, *own)]

    def _field(self, round_: Round) -> dict[str, Row]:
        everyone = standings.field_at(round_.deal) if round_.deal else []
        field = [racer for racer in everyone if self.states.get(racer.player_id) != Entrant.State.REMOVED]
        rows = {
            racer.player_id: standings.row(rank, racer) | {"points": points}
            for rank, points, racer in rounds.scored(round_, field)
        }
        if round_ in self.closed:  # What was stored holds, whoever has gone since.
            index = self.closed.index(round_)
            for _rank, line in self.lines:
                if (gain := line.gains[index]) and line.player_id in rows:
                    rows[line.player_id] |= {"rank": gain.rank, "points": gain.points}
        return rows


def _round_head(round_: Round) -> Row:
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
