"""The bots of `kabal serve --demo`."""

import logging
import threading
import time
from typing import NoReturn

from games.cli.bot import Bot, BotError
from games.rules.registry import GAMES
from players.models import Player, Token

logger = logging.getLogger(__name__)

PACES = {"demo1": 1.4, "demo2": 2.0, "demo3": 2.6}


def start_bots(url: str) -> None:
    games = list(GAMES)
    for key, pace in PACES.items():
        games = [*games[1:], games[0]]  # So that there is always more than one game to watch.
        bot = Bot(url, pace, _token_for(key))
        threading.Thread(target=_keep_playing, args=[bot, games], name=key, daemon=True).start()


def _token_for(key: str) -> str:
    """The same bots come back at each start. Their ids are too short for any made by `new_id`."""
    player = Player.objects.filter(id=key).first() or Player.objects.create_guest(id=key, is_bot=True)
    return Token.objects.issue(player)


def _keep_playing(bot: Bot, games: list[str]) -> NoReturn:
    while True:
        try:
            for _ in bot.games(games):
                time.sleep(3)
        except BotError as error:
            logger.warning("A demo bot has to wait: %s", error)
            time.sleep(30)
