"""Ready-made plans, from the site's games and how long each takes."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.deals import dailies
from games.rules.registry import GAMES

SPRINT_MINUTES = 3


class Preset(NamedTuple):
    title: str
    rounds: list[tuple[str, int]]  # Each one's game and minutes.

    @property
    def minutes(self) -> int:
        return sum(minutes for _game, minutes in self.rounds)

    @property
    def games(self) -> list[str]:
        return list(dict(self.rounds))


def presets() -> list[Preset]:
    games = sorted(((game, GAMES[game].round_minutes) for game in dailies.games()), key=lambda each: each[1])
    return [
        Preset(_("Lunch: three short rounds"), (games * 3)[:3]),
        Preset(_("Coffee break: one round"), games[:1]),
        Preset(_("Sprint: five rounds against the clock"), [(games[0][0], SPRINT_MINUTES)] * 5),
        Preset(_("Evening: a round of every game"), games),
    ]
