"""How novice and club play Pyramid: by the cards on show, and one move at a time."""

from collections.abc import Callable

from games.robots.mind import Line
from games.robots.worlds import imagined
from games.rules.cards import UNKNOWN, Position
from games.rules.memory import Knowledge
from games.rules.notation import REDEAL
from games.rules.pyramid import DISCARD, PLACES, STOCK, WASTE, is_covered
from games.rules.stock import turn_of
from games.solver.kernels.pyramid import NEVER, PyramidKernel, code_of, pairs_needed

# Picks one of the card moves, each with the position that it leaves, or passes them all.
Habit = Callable[[dict[str, Position]], str | None]


def novice(known: Knowledge) -> Line:
    return _turn_until(known, lambda moves: next(iter(moves), None))


def club(known: Knowledge) -> Line:
    """Spends no card that another in the pyramid cannot do without, and frees as many as it can.

    Once the game is lost, it takes whatever there is.
    """
    rules, pairs = known.rules, PyramidKernel(next(imagined(known, 1))).pairs
    deck = sum(1 << code_of(card) for card in rules.cards)

    def strands_a_card(position: Position) -> bool:
        return pairs_needed(deck - sum(1 << code_of(card) for card in position[DISCARD]), pairs) >= NEVER

    def promise(position: Position) -> tuple[int, int]:
        free = sum(bool(position[place]) and not is_covered(position, place) for place in range(PLACES))
        return rules.placed(position), free

    def choose(moves: dict[str, Position]) -> str | None:
        safe = (move for move, after in moves.items() if not strands_a_card(after))
        return max(safe, key=lambda move: promise(moves[move]), default=None)

    is_lost = strands_a_card(known.position)
    return (not is_lost and _turn_until(known, choose)) or novice(known)


def _turn_until(known: Knowledge, habit: Habit) -> Line:
    """To the first card that the habit takes from the pyramid, or to an unseen one, within a lap."""
    rules, position, redeals, line = known.rules, known.position, known.redeals, list[str]()
    placed, idle_turns = rules.placed(position), 0
    while idle_turns <= len(position[STOCK]) + len(position[WASTE]) + 1:
        moves = {move: rules.after(position, move, redeals, "") for move in rules.card_moves(position)}
        taken = habit(moves)
        entry = taken or turn_of(position[STOCK], position[WASTE], rules.has_redeal(redeals))
        if not entry:
            break
        line.append(entry)
        position, redeals = rules.after(position, entry, redeals, ""), redeals + (entry == REDEAL)
        if rules.placed(position) > placed or UNKNOWN in position[STOCK]:
            return tuple(line)
        idle_turns = 0 if taken else idle_turns + 1
    return ()
