"""Links from a league's table of today to the games that a member may replay already."""

from typing import NamedTuple

from games.access import visibility
from games.access.visibility import Sight, Viewer
from games.play import snapshots
from leaderboard.daily.standings import Standing, Table
from leaderboard.leagues.replays import sharing_on
from portal.fresh.page import Content, piece

A_MATE = Viewer(past_spoilers=True, is_mate=True)


class Replays(NamedTuple):
    viewers: set[str]
    games: list[snapshots.Row]

    @classmethod
    def of(cls, table: Table, top: list[Standing]) -> "Replays":
        league, daily = table.league, table.deal
        if not (top and league and league.replays and daily and daily.date):
            return cls(set(), [])
        mates = set(sharing_on(daily.date).filter(league=league).values_list("player", flat=True))
        ids = [each.result.attempt_id for each in top if each.result.player_id in mates]
        loaded = filter(None, map(snapshots.load(ids).get, ids))
        return cls(
            {player_id for _, player_id in visibility.who_has_finished([daily.id], mates)},
            [game.row for game in loaded if Sight.LOG in visibility.sight(A_MATE, game)],
        )

    def links_for(self, viewer_id: str) -> Content:
        games = tuple((row.id, row.name) for row in self.games if row.player_id != viewer_id)
        return piece("leaderboard/league/replays.html", games=games)
