"""The robots' games on a graded deal. Each is stored as a log, and its figures are derived."""

from functools import lru_cache
from typing import NamedTuple

from games.deals.kinds import Kind
from games.models import Deal
from games.robots.levels import GRADE_OF, Level
from games.rules.base import Rules
from games.rules.errors import Refusal
from games.rules.game import deal as dealt
from games.rules.game import play, replay
from games.rules.notation import RESIGN
from games.rules.view import Figures, figures


class Played(NamedTuple):
    """A lost game's log ends in `resign`, as a player's does."""

    level: Level
    log: tuple[str, ...]
    figures: Figures


@lru_cache(maxsize=128)  # Everyone who finishes a daily is measured against the same three.
def _replayed(rules: Rules, seed: str, level: Level, text: str) -> Played:
    log = tuple(text.split())
    game = replay(dealt(rules, seed), log)
    if not game.is_won:
        log, game = (*log, RESIGN), play(game, RESIGN)
    return Played(level, log, figures(game))


def games_on(deal: Deal) -> list[Played]:
    """From the weakest."""
    logs = {game.level: game.log for game in deal.robot_games.all()} if deal.grade else {}
    return [_replayed(deal.rules, deal.seed, level, logs[level]) for level in Level if level in logs]


def fault_in(deal: Deal) -> str | None:
    """Whether the stored games bear out a deal's grade. No robot plays again: a later one may play better."""
    try:
        games = games_on(deal)
    except Refusal:
        return "a robot's log does not replay"
    winners = [game.level for game in games if game.figures.status == "won"]
    if not winners or GRADE_OF[winners[0]] != deal.grade:
        return f"its robots' games do not make it {deal.grade}"
    if deal.kind == Kind.DAILY and Level.MASTER not in winners:
        return "it is a daily that master did not win"
    return None
