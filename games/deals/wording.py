"""The grades and the robots, in a player's words. Translate them where they are shown."""

from games.robots.levels import Grade, Level
from games.rules.errors import gettext_noop

GRADE_TITLES: dict[str, str] = {
    Grade.EASY: gettext_noop("Easy"),
    Grade.MEDIUM: gettext_noop("Medium"),
    Grade.HARD: gettext_noop("Hard"),
}
ROBOT_NAMES: dict[str, str] = {
    Level.NOVICE: gettext_noop("Novice"),
    Level.CLUB: gettext_noop("Club"),
    Level.MASTER: gettext_noop("Master"),
}
