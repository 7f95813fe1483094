"""A game is a seed and a log. `play` is the one step from a game to the next, live or replayed."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from games.rules.base import Rules
from games.rules.cards import Pile, Position, is_face_down
from games.rules.errors import IllegalMove, Refusal, gettext_noop
from games.rules.notation import ENDINGS, HINT, LOG_IS_FULL, MAX_ENTRIES, REDEAL, UNDO, card_move

Status = Literal["playing", "stuck", "won", "lost"]
HINT_COST = 3


class Undo(NamedTuple):
    """The two piles as they were before a card move. A chain shares its tail, so a step is O(1)."""

    source: int
    source_pile: Pile
    target: int
    target_pile: Pile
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
    return Game(rules, seed, position, rules.placed(position))


def legal_moves(game: Game) -> list[str]:
    """The card moves, or else the redeal."""
    if game.is_over:
        return []
    return game.rules.card_moves(game.position) or ([REDEAL] if game.rules.has_redeal(game.redeals) else [])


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
    if entry == UNDO:
        return _take_back(game)
    if entry == REDEAL:
        return _redeal(game)
    return _move_cards(game, entry)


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


def locate(rules: Rules, entry: str) -> tuple[int, int, int]:
    """A card move as source pile, number of cards and target pile."""
    source, cards, target = card_move(entry)
    try:
        return rules.pile_index[source], cards, rules.pile_index[target]
    except KeyError as missing:
        raise IllegalMove(gettext_noop("This game has no pile {pile}."), pile=missing.args[0]) from None


def moved(position: Position, source: int, cards: int, target: int) -> Position:
    """The position after a legal move, with an uncovered card turned up."""
    left = position[source][:-cards]
    if left and left[-1][0] == "*":
        left = (*left[:-1], left[-1][1:])
    lifted = position[source][-cards:]
    return _with_piles(position, source, left, target, position[target] + lifted)


def _with_piles(position: Position, first: int, first_pile: Pile, second: int, second_pile: Pile) -> Position:
    piles = list(position)
    piles[first], piles[second] = first_pile, second_pile
    return tuple(piles)


def _move_cards(game: Game, entry: str) -> Game:
    rules, before = game.rules, game.position
    source, cards, target = locate(rules, entry)
    if not before[source]:
        raise IllegalMove(gettext_noop("There is no card in {pile}."), pile=rules.pile_names[source])
    if cards > len(before[source]):
        raise IllegalMove(
            gettext_noop("There are not {cards} cards in {pile}."), cards=cards, pile=rules.pile_names[source]
        )
    if is_face_down(before[source][-cards]):
        raise IllegalMove(gettext_noop("A face-down card cannot move."))
    if source == target:
        raise IllegalMove(gettext_noop("The card is already there."))
    rules.check_move(before, source, cards, target)
    after = moved(before, source, cards, target)
    return game._replace(
        position=after,
        placed=rules.placed(after),
        seq=game.seq + 1,
        moves=game.moves + 1,
        undo=Undo(source, before[source], target, before[target], game.undo),
    )


def _take_back(game: Game) -> Game:
    if game.undo is None:
        raise IllegalMove(
            gettext_noop("A redeal cannot be undone.")
            if game.redeals
            else gettext_noop("There is no move to undo.")
        )
    position = _with_piles(game.position, *game.undo[:4])
    return game._replace(
        position=position,
        placed=game.rules.placed(position),
        seq=game.seq + 1,
        moves=game.moves + 1,
        clean=False,
        undo=game.undo.earlier,
    )


def _redeal(game: Game) -> Game:
    rules = game.rules
    if not rules.has_redeal(game.redeals):
        raise IllegalMove(
            gettext_noop("No redeals are left.")
            if game.redeals
            else gettext_noop("This game has no redeals.")
        )
    if rules.card_moves(game.position):
        raise IllegalMove(gettext_noop("You can redeal only when no card can move."))
    position = rules.redeal(game.position, game.seed, game.redeals + 1)
    return game._replace(
        position=position,
        placed=rules.placed(position),
        seq=game.seq + 1,
        redeals=game.redeals + 1,
        undo=None,
    )
