"""What a game looks like from outside. Views name what they show, so a new field starts private."""

from typing import NamedTuple

from games.rules.game import Game, Status, legal_moves

View = dict[str, object]


class Figures(NamedTuple):
    """A game's progress: nothing in it spoils a deal."""

    seq: int
    status: Status
    placed: int
    hidden: int
    moves: int
    redeals: int
    clean: bool


def figures(game: Game, legal: list[str] | None = None) -> Figures:
    """Pass `legal` if it is at hand: finding it is most of the work."""
    status: Status
    if game.is_over:
        status = "won" if game.is_won else "lost"
    else:
        status = "playing" if (legal_moves(game) if legal is None else legal) else "stuck"
    hidden = game.rules.hidden(game.position)
    return Figures(game.seq, status, game.placed, hidden, game.moves, game.redeals, game.clean)


def table(game: Game, legal: list[str]) -> View:
    """The part of a view that spoils a deal. Face-down cards stay unknown."""
    return {
        "piles": dict(zip(game.rules.pile_names, game.rules.as_seen(game.position), strict=True)),
        "legal": legal,
        "can_undo": game.undo is not None and not game.is_over,
    }


def view(game: Game) -> View:
    legal = legal_moves(game)
    return figures(game, legal)._asdict() | table(game, legal)


def open_view(game: Game) -> View:
    """The view with face-down cards as `*4D`, for someone who holds the seed anyway."""
    return view(game) | {"piles": dict(zip(game.rules.pile_names, game.position, strict=True))}
