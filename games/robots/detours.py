"""Moves that a player could have saved without knowing more."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.rules.cards import Position
from games.rules.game import Game, legal_moves, play, unseen_in
from games.rules.notation import ENDINGS, MAX_ENTRIES, UNDO


class Detour(NamedTuple):
    """`log[index:end]` came back to where it began, or to where one play would have led."""

    index: int  # type: ignore[assignment]  # The name is the API's.
    end: int
    wasted: int


def detours_in(games: Sequence[Game], log: Sequence[str]) -> Iterator[Detour]:
    """The games are those before each entry and after the last."""
    length = sum(entry not in ENDINGS for entry in log)
    last_visit = {_place(game): index for index, game in enumerate(games[: length + 1])}
    index = 0
    while index < min(length, MAX_ENTRIES):
        game = games[index]
        plays = (play(game, move) for move in legal_moves(game) if game.rules.can_undo(move))
        best = Detour(index, index + 1, 0)
        for near in (game, *plays):
            end = last_visit.get(_place(near), 0)
            wasted = games[end].moves - near.moves
            # Going through a stock to see its cards is no waste.
            if wasted > best.wasted and (unseen_in(games[end]) == unseen_in(near) or UNDO in log[index:end]):
                best = Detour(index, end, wasted)
        if best.wasted:
            yield best
        index = best.end


def _place(game: Game) -> tuple[Position, int]:
    return game.position, 0 if game.rules.options.get("redeals") == "unlimited" else game.redeals
