"""The simple hint: the shortest way to a gain, looking only at face-up cards."""

from functools import lru_cache

from games.rules.base import Rules
from games.rules.cards import UNKNOWN, Position, as_seen
from games.rules.game import Game, locate, moved
from games.rules.notation import REDEAL

POSITIONS_TO_TRY = 1500


def simple_hint(game: Game, positions: int = POSITIONS_TO_TRY) -> str | None:
    seen = tuple(map(as_seen, game.position))
    return suggest(game.rules, seen, game.rules.has_redeal(game.redeals), positions)


@lru_cache(maxsize=512)  # One request may hold thousands of hints on the same few positions.
def suggest(rules: Rules, seen: Position, can_redeal: bool, positions: int = POSITIONS_TO_TRY) -> str | None:
    """The first move toward turning or placing a card, or toward a redeal; None if nothing helps."""
    moves = rules.card_moves(seen)
    if not moves:
        return REDEAL if can_redeal else None
    first_move, saw_everything = _way_to_a_gain(rules, seen, positions)
    if first_move or (saw_everything and not can_redeal):
        return first_move
    # Moves that are no shuttles always run out, so following them cannot loop.
    return next((move for move in moves if not rules.is_shuttle(seen, *locate(rules, move))), None)


def _way_to_a_gain(rules: Rules, start: Position, positions: int) -> tuple[str | None, bool]:
    """Breadth first. Returns the first move of the best nearest gain, and whether it saw everything."""
    so_far = (0, rules.placed(start))
    visited = {start}
    frontier: list[tuple[Position, str | None]] = [(start, None)]
    while frontier:
        best, best_move, following = so_far, None, []
        for position, first_move in frontier:
            if len(visited) > positions and first_move:
                return best_move, False
            for move in rules.card_moves(position):
                source, cards, target = locate(rules, move)
                after = moved(position, source, cards, target)
                if after not in visited:
                    visited.add(after)
                    following.append((after, first_move or move))
                    # Turning a card comes first, and most of all where many lie face down.
                    turned = len(after[source]) if after[source][-1:] == (UNKNOWN,) else 0
                    if (gain := (turned, rules.placed(after))) > best:
                        best, best_move = gain, first_move or move
        if best_move:
            return best_move, False
        frontier = list(following)
    return None, True
