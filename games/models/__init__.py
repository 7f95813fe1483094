from games.models.attempts import FIGURE_COLUMNS, Attempt, Deal, Entry, in_game_order, opening
from games.models.heats import Heat, Presence
from games.models.locking import locked
from games.models.matches import Match, MatchRating, Side
from games.models.races import Race, Seat
from games.models.requests import Analysis, DealRequest, HintRequest, Review
from games.models.robots import RobotGame
from games.models.tournaments import Entrant, Placing, Round, Tournament

__all__ = [
    "FIGURE_COLUMNS",
    "Analysis",
    "Attempt",
    "Deal",
    "DealRequest",
    "Entrant",
    "Entry",
    "Heat",
    "HintRequest",
    "Match",
    "MatchRating",
    "Placing",
    "Presence",
    "Race",
    "Review",
    "RobotGame",
    "Round",
    "Seat",
    "Side",
    "Tournament",
    "in_game_order",
    "locked",
    "opening",
]
