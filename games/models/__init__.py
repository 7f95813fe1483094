from games.models.attempts import FIGURE_COLUMNS, Attempt, Deal, Entry, is_sealed
from games.models.races import Race, Seat
from games.models.requests import Analysis, HintRequest, Wish

__all__ = [
    "FIGURE_COLUMNS",
    "Analysis",
    "Attempt",
    "Deal",
    "Entry",
    "HintRequest",
    "Race",
    "Seat",
    "Wish",
    "is_sealed",
]
