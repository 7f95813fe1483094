"""Where a league stands today: its leading season, and who has played."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Deal
from leaderboard.leagues import news
from leaderboard.models import Board, League, Result, Season
from leaderboard.periods.tables import Place
from leaderboard.seasons import standings
from players.models import Player

PLACES_IN_A_CHAT, NAMES_IN_A_CHAT = 20, 30


class Today(NamedTuple):
    day: date
    league: League
    season: Season | None
    others: list[Season]  # The rest of those that are not over.
    places: dict[str, Place]  # In order, by player.
    played: list[Player]
    yet_to_play: list[Player]

    @classmethod
    def read(cls, league: League, day: date, dailies: Collection[Deal]) -> "Today":
        """To have finished one of these dailies is to have played. One who was struck is in neither list."""
        seasons = standings.unfinished(league)
        season = seasons[0] if seasons else None
        results = Result.objects.filter(deal__in=dailies, player__in=league.memberships.values("player"))
        boards = list(results.values_list("player", "board"))
        done, listed = (
            {id_ for id_, _board in boards},
            {id_ for id_, board in boards if board == Board.PEOPLE},
        )
        people = [member for member in news.members(league) if not member.is_bot]
        return cls(
            day,
            league,
            season,
            seasons[1:],
            {place.player.id: place for place in (standings.table(season) if season else ())},
            [member for member in people if member.id in listed],
            [member for member in people if member.id not in done],
        )

    @property
    def is_running(self) -> bool:
        return self.season is not None and self.season.first_day <= self.day

    @property
    def counts(self) -> bool:
        return self.season is not None and self.season.counts(self.day)

    @property
    def days_left(self) -> int:
        return sum(day >= self.day for day in self.season.days()) if self.season else 0

    def for_a_chat(self) -> str:
        """No line begins with a name, so none is taken for a formula or a command where it is pasted."""
        lines = [f"Kabal: {self.league.name}, {self.season}"]
        for place in list(self.places.values())[:PLACES_IN_A_CHAT]:
            lines.append(f"{place.rank}. {place.player.name}: {place.points}")
        if not self.counts:
            lines.append(_("Today does not count in the season."))
        elif self.yet_to_play:
            names = ", ".join(player.name for player in self.yet_to_play[:NAMES_IN_A_CHAT])
            more = " …" if self.yet_to_play[NAMES_IN_A_CHAT:] else ""
            lines.append(_("Yet to play today: %(names)s") % {"names": names + more})
        else:
            lines.append(_("Everyone has played today."))
        return "\n".join(lines)
