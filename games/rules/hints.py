"""The simple hint: the shortest way to a gain, by what the player knows."""

from typing import NamedTuple

from games.rules.base import Way, locate
from games.rules.cards import Position
from games.rules.game import Game
from games.rules.memory import Knowledge
from games.rules.notation import WORDS, is_pair

POSITIONS_TO_TRY = 1500


Line = tuple[str, ...]


class Finding(NamedTuple):
    """The ways to the best nearest gain, and to the nearest unseen cards."""

    to_gain: Line
    to_unseen: Line
    saw_everything: bool


def simple_hint(game: Game) -> str | None:
    return suggest(Knowledge.of(game))


def suggest(known: Knowledge) -> str | None:
    return next(iter(way_forward(known)), None)


def way_forward(known: Knowledge, positions: int = POSITIONS_TO_TRY) -> Line:
    """The plays toward turning or placing a card, or toward new cards; none if nothing helps."""
    to_gain, to_unseen, saw_everything = _look_ahead(known, positions)
    if to_gain or (saw_everything and not to_unseen):
        return to_gain
    # Ways that are no shuttles always run out, so following them cannot loop.
    ways = known.rules.ways(known.position, known.redeals)
    return next((way.entries for way in ways if not _is_shuttle(known, way)), to_unseen)


def _is_shuttle(known: Knowledge, way: Way) -> bool:
    first = way.entries[0]
    if first in WORDS:  # Turning through cards that have all been seen can go round for ever.
        return way.position is not None and len(way.entries) == 1 and known.rules.has_redeal(known.redeals)
    return not is_pair(first) and known.rules.is_shuttle(known.position, *locate(known.rules, first))


def _look_ahead(known: Knowledge, positions: int) -> Finding:
    """Breadth first. Placing a card that has been placed before counts only if there is no other gain."""
    rules, to_unseen, to_regain = known.rules, Line(), Line()
    hidden, placed = rules.hidden(known.position), rules.placed(known.position)
    visited = {(known.position, known.redeals)}
    frontier: list[tuple[Position, int, Line]] = [(known.position, known.redeals, ())]
    while frontier:
        best, to_gain, following = (0, known.most_placed), Line(), []
        for position, redeals, line in frontier:
            if len(visited) > positions and line:
                return Finding(to_gain or to_regain, to_unseen, False)
            for entries, after, used in rules.ways(position, redeals):
                if after is None:
                    to_unseen = to_unseen or line + entries
                elif (after, used) not in visited:
                    visited.add((after, used))
                    following.append((after, used, line + entries))
                    # Turning a card comes first, and most of all where many lie face down.
                    turned = _depth_turned(position, after) if rules.hidden(after) < hidden else 0
                    if (gain := (turned, rules.placed(after))) > best:
                        best, to_gain = gain, line + entries
                    if gain[1] > placed:
                        to_regain = to_regain or line + entries
        if to_gain:
            return Finding(to_gain, to_unseen, False)
        frontier = following
    return Finding(to_regain, to_unseen, True)


def _depth_turned(before: Position, after: Position) -> int:
    return max(
        len(pile)
        for pile, was in zip(after, before, strict=True)
        if pile and was[len(pile) - 1 : len(pile)] == ("*" + pile[-1],)
    )
