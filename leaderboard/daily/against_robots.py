"""A daily result beside the robots' games: something to measure against when the field is small."""

from typing import NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.access.attempts import AttemptAccess
from games.access.visibility import Sight
from games.deals import robots
from games.deals.robots import Played
from games.deals.wording import ROBOT_NAMES
from leaderboard.models import Result


class Comparison(NamedTuple):
    verdict: str
    went_well: bool
    games: list[Played]
    can_be_watched: bool


def compare(result: Result, access: AttemptAccess) -> Comparison | None:
    """In the daily's order, but without time, which a robot has none of. None where it would be a spoiler."""
    daily = result.deal
    if Sight.CARDS not in access.sight or not (games := robots.games_on(daily)):
        return None
    scores = {_(ROBOT_NAMES[game.level]): daily.terms.score(daily.rules, game.figures) for game in games}
    beaten = [name for name, score in scores.items() if result.score < score]
    equalled = [name for name, score in scores.items() if result.score == score]
    verdict = _verdict(beaten, equalled, is_own=access.is_own)
    otherwise = _("%(robots)s did better.") % {"robots": get_text_list([*scores], _("and"))}
    return Comparison(verdict or otherwise, bool(verdict), games, not daily.sealed)


def _verdict(beaten: list[str], equalled: list[str], *, is_own: bool) -> str:
    if is_own:
        wordings = _("You beat %(robots)s."), _("You tied with %(robots)s.")
    else:
        wordings = _("This game beat %(robots)s."), _("This game tied with %(robots)s.")
    sentences = [
        wording % {"robots": get_text_list([*names], _("and"))}
        for wording, names in zip(wordings, (beaten, equalled), strict=True)
        if names
    ]
    return " ".join(sentences)
