from games.models.attempts import FIGURE_COLUMNS, Attempt, Deal, Entry, in_game_order, opening
from games.models.locking import locked
from games.models.races import Race, Seat
from games.models.requests import Analysis, DealRequest, HintRequest, Review
from games.models.robots import RobotGame

__all__ = [
    "FIGURE_COLUMNS",
    "Analysis",
    "Attempt",
    "Deal",
    "DealRequest",
    "Entry",
    "HintRequest",
    "Race",
    "Review",
    "RobotGame",
    "Seat",
    "in_game_order",
    "locked",
    "opening",
]
