from games.models.playing import FIGURE_COLUMNS, Attempt, Deal, Entry, is_sealed
from games.models.questions import Analysis, HintRequest, Wish

__all__ = ["FIGURE_COLUMNS", "Analysis", "Attempt", "Deal", "Entry", "HintRequest", "Wish", "is_sealed"]
