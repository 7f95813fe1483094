"""From the kernel's "seat this card" and "send it up" to the log entries that do it."""

from collections.abc import Sequence

from games.rules.cards import DECK, SUITS, Card
from games.rules.columns import column_takes
from games.rules.game import Game
from games.rules.klondike import COLUMNS, STOCK, WASTE
from games.rules.notation import DRAW, REDEAL, write_move
from games.solver.card_sets import code_of

RISES = 64  # Added to a card's number.
CARDS = sorted(DECK, key=code_of)


def entries_for(game: Game, moves: Sequence[int]) -> tuple[str, ...]:
    rules, position, entries = game.rules, game.position, list[str]()

    def make(entry: str) -> None:
        nonlocal position
        position = rules.after(position, entry, 0, "")
        entries.append(entry)

    def carry(source: int, card: Card, target: int) -> None:
        cards = len(position[source]) - position[source].index(card)
        make(write_move(rules.pile_names[source], cards, rules.pile_names[target]))

    def seat(source: int, card: Card, later: Sequence[int]) -> None:
        """Of two free twins, on the one that goes up last, which may spare a step over to the other."""

        def stays_for(column: int) -> int:
            rising = code_of(position[column][-1]) | RISES if position[column] else None
            return later.index(rising) if rising in later else len(later)

        takers = (column for column in range(COLUMNS) if card in column_takes(position[column]))
        carry(source, card, max((column for column in takers if column != source), key=stays_for))

    for index, move in enumerate(moves):
        card, later = CARDS[move & ~RISES], moves[index + 1 :]
        source = next((pile for pile in range(STOCK) if card in position[pile]), WASTE)
        while source == WASTE and position[WASTE][-1:] != (card,):
            make(DRAW if position[STOCK] else REDEAL)
        if not move & RISES:
            seat(source, card, later)
            continue
        if position[source][-1] != card:
            seat(source, position[source][position[source].index(card) + 1], later)
        carry(source, card, COLUMNS + SUITS.index(card[1]))
    return tuple(entries)
