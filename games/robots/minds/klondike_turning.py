"""Sparing turns of a stock that can bring up any card at any time. The search counts them as free."""

from collections.abc import Sequence

from games.solver.card_sets import safe_cards
from games.solver.kernels.klondike_lines import RISES


def with_few_turns(moves: Sequence[int], order: Sequence[int], waste: int, up: int) -> list[int]:
    """Sends up the cards that are due as they come by, which spares turning to them later."""
    stock, waiting, made = list(order), list(moves), list[int]()
    while waiting:
        move = waiting[0]
        if (card := move & ~RISES) in stock:
            while not waste or (stock[waste - 1] != card and not _is_due(stock[waste - 1], up, waiting)):
                waste = (waste + 1) % (len(stock) + 1)
            waste -= 1
            if (top := stock.pop(waste)) != card:
                move = top | RISES
        if move in waiting:
            waiting.remove(move)
        made.append(move)
        up = up | 1 << (move & ~RISES) if move & RISES else up & ~(1 << move)
    return made


def needed_by_last(moves: Sequence[int], order: Sequence[int]) -> list[int]:
    """A card can stay in the stock unless its foundation is used later."""
    kept: list[int] = []
    for move in reversed(moves):
        card = move & ~RISES
        is_spare = move & RISES and card in order and card not in moves
        if not kept or not is_spare or card + 4 | RISES in kept:
            kept.append(move)
    return kept[::-1]


def _is_due(card: int, up: int, waiting: Sequence[int]) -> bool:
    if any(move <= card and move % 4 == card % 4 for move in waiting):  # It would lie in that one's way.
        return False
    is_next = (up << 4 | 15) >> card & 1
    return bool(safe_cards(up) >> card & 1 or (is_next and card | RISES in waiting))
