from games.models.playing import FIGURE_COLUMNS, Attempt, Deal, Entry, is_sealed
from games.models.questions import Analysis, HintRequest, Wish
from games.models.races import Race, Seat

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
