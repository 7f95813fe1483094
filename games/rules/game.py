"""A game is a seed and a log. `play` is the one step from a game to the next, live or replayed."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from games.rules.base import Rules
from games.rules.cards import Pile, Position, with_piles
from games.rules.errors import IllegalMove, Refusal, gettext_noop
from games.rules.notation import ENDINGS, HINT, LOG_IS_FULL, MAX_ENTRIES, REDEAL, UNDO

Status = Literal["playing", "stuck", "won", "lost"]
HINT_COST = 3


class Undo(NamedTuple):
    """The state before a play, with only the piles that it changed. A chain shares its tail."""

    piles: tuple[tuple[int, Pile], ...]
    redeals: int
    most_placed: int
    earlier: "Undo | None"


class Game(NamedTuple):
    rules: Rules
    seed: str
    position: Position
    placed: int
    seq: int = 0
    moves: int = 0
    redeals: int = 0
    clean: bool = True
    given_up: bool = False
    undo: Undo | None = None
    # At any point of the plays that stand: a card that comes down and goes up again is no gain.
    most_placed: int = 0
    # As `unseen_in` found it before cards were last turned down again. Ask that function instead.
    unseen: tuple[int, ...] = ()

    def __repr__(self) -> str:
        """Without the seed or the cards, which must not reach a log file."""
        return f"<Game {self.rules.name} at entry {self.seq}>"

    @property
    def is_won(self) -> bool:
        return self.placed == self.rules.goal

    @property
    def is_over(self) -> bool:
        return self.given_up or self.is_won


@lru_cache(maxsize=64)  # Thousands of games start from the same daily.
def deal(rules: Rules, seed: str, layout: Position | None = None) -> Game:
    position = rules.deal(seed) if layout is None else layout
    placed = rules.placed(position)
    return Game(rules, seed, position, placed, most_placed=placed)


def legal_moves(game: Game) -> list[str]:
    return [] if game.is_over else game.rules.legal(game.position, game.redeals)


def play(game: Game, entry: str) -> Game:
    """The game after one canonical entry. Raises IllegalMove with the reason."""
    if game.is_over:
        raise IllegalMove(gettext_noop("The game is over."))
    seq = game.seq + 1
    if entry in ENDINGS:
        return game._replace(seq=seq, given_up=True)
    if seq > MAX_ENTRIES:
        raise IllegalMove(LOG_IS_FULL)
    if entry == HINT:
        if not legal_moves(game):
            raise IllegalMove(gettext_noop("No card can move, so there is no hint to give."))
        return game._replace(seq=seq, moves=game.moves + HINT_COST, clean=False)
    return _take_back(game) if entry == UNDO else _make_play(game, entry)


def steps(game: Game, log: Iterable[str]) -> Iterator[Game]:
    """The game before each entry and after the last. A refusal carries the entry's index."""
    yield game
    for entry in log:
        try:
            game = play(game, entry)
        except Refusal as refusal:
            refusal.index, refusal.entry = game.seq, entry
            raise
        yield game


def replay(game: Game, log: Iterable[str]) -> Game:
    for step in steps(game, log):
        game = step
    return game


def unseen_in(game: Game) -> tuple[int, ...]:
    """For each pile, how many cards at its bottom have never been face up in this game."""
    face_down = ["".join(pile).count("*") for pile in game.position]
    return tuple(map(min, face_down, game.unseen) if game.unseen else face_down)


def _make_play(game: Game, entry: str) -> Game:
    rules, before = game.rules, game.position
    after = rules.after(before, entry, game.redeals, game.seed)
    changed = tuple([(index, pile) for index, pile in enumerate(before) if pile is not after[index]])
    placed, is_redeal = rules.placed(after), entry == REDEAL
    return game._replace(
        position=after,
        placed=placed,
        seq=game.seq + 1,
        moves=game.moves + rules.cost(entry),
        redeals=game.redeals + is_redeal,
        undo=Undo(changed, game.redeals, game.most_placed, game.undo) if rules.can_undo(entry) else None,
        most_placed=max(placed, game.most_placed),
        unseen=unseen_in(game) if is_redeal else game.unseen,
    )


def _take_back(game: Game) -> Game:
    if game.undo is None:
        raise IllegalMove(
            gettext_noop("A redeal cannot be undone.")
            if game.redeals
            else gettext_noop("There is no move to undo.")
        )
    position = with_piles(game.position, *game.undo.piles)
    return game._replace(
        position=position,
        placed=game.rules.placed(position),
        seq=game.seq + 1,
        moves=game.moves + 1,
        redeals=game.undo.redeals,
        clean=False,
        undo=game.undo.earlier,
        most_placed=game.undo.most_placed,
        unseen=unseen_in(game) if game.rules.hides_cards else (),
    )
