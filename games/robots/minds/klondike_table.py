"""From what is known to the nodes and worlds of the search, and from its moves back to log entries."""

from collections.abc import Sequence

import numpy as np

from games.robots.mind import Line
from games.robots.minds.klondike_playouts import play_in_worlds
from games.robots.minds.klondike_search import (
    EARLIER,
    HEIGHT,
    IN_STOCK,
    LOOK,
    ROWS,
    UNSEEN,
    VALUE,
    WORDS,
    Effort,
    Search,
    shows_a_card,
)
from games.robots.minds.klondike_turning import needed_by_last, with_few_turns
from games.robots.minds.klondike_values import rate
from games.robots.minds.klondike_weights import weights_for
from games.robots.worlds import imagined, orders, unseen_cards
from games.rules.cards import is_face_down
from games.rules.game import Game
from games.rules.klondike import STOCK, WASTE
from games.rules.memory import Knowledge
from games.rules.notation import DRAW, REDEAL
from games.solver.card_sets import code_of
from games.solver.compiled import Array
from games.solver.kernels.klondike import BENEATH, TURNING, UP, KlondikeKernel
from games.solver.kernels.klondike_lines import entries_for


def is_endless(game: Game | Knowledge) -> bool:
    """Whether the redeals cannot run out: one to see the stock, and one for each of its cards."""
    return game.rules.has_redeal(game.redeals + len(game.position[STOCK] + game.position[WASTE]))


class Table:
    """The position after a line, with the unseen cards laid as in the first imagined world."""

    def __init__(self, known: Knowledge, line: Line = ()) -> None:
        self.known, rules, game = known, known.rules, next(imagined(known, 1))
        for entry in line:
            position = rules.after(game.position, entry, game.redeals, "")
            game = game._replace(position=position, redeals=game.redeals + (entry == REDEAL))
        self.kernel = kernel = KlondikeKernel(game, short=True)
        self.draw, self.endless = kernel.draw, is_endless(game)
        self.weights = weights_for(self.draw, endless=self.endless)
        self.blanks = np.array([*map(code_of, unseen_cards(known))], np.int64)
        self.spare = np.empty((ROWS + 1, 52), np.int64)

        self.world = np.zeros((ROWS, 52), np.int64)
        self.world[BENEATH] = kernel.dealt[BENEATH]
        for cards in kernel.lying:
            self.world[HEIGHT, cards] = range(len(cards))
        self.start = np.zeros(WORDS, np.int64)
        self.start[: TURNING + 1] = kernel.pack(game.position).view(np.int64)
        for card in kernel.order:
            self.world[EARLIER, card] = self.start[IN_STOCK]
            self.start[IN_STOCK] |= 1 << card
        face_down = {code_of(card) for pile in game.position for card in pile if is_face_down(card)}
        self.start[UNSEEN] = sum(1 << card for card in self.blanks.tolist() if card in face_down)

    def search(self, effort: Effort) -> Search:
        search = Search.of(effort, self.draw, endless=self.endless)
        search.nodes[0] = self.start
        return search

    def values(self, ends: Array) -> Array:
        rate(ends, self.world, self.draw, self.weights)
        return ends[:, VALUE]

    def layings(self, worlds: int) -> Array:
        """The unseen cards of each world, in the order of their places. The first is this table's."""
        layings: Array = self.blanks[orders(self.known, worlds)]
        return layings

    def play(self, search: Search, start: Array, own: Array, others: Array) -> tuple[Array, int]:
        """The quick player's shortfall in each of the other layings, and the work that it took."""
        shortfalls, layings = np.empty(len(others), np.int64), np.vstack([own, others])
        work = play_in_worlds(search, start, self.world, layings, self.weights, self.spare, shortfalls)
        return shortfalls, work

    def write(self, moves: Sequence[int]) -> Line:
        if moves[-1] == LOOK:
            turns = (DRAW,) * len(self.kernel.order)
            return self.known.until_news(entries_for(self.kernel.game, moves[:-1]) + turns)
        if self.endless and self.draw == 1:
            if shows_a_card(moves[-1], self.start[UNSEEN], self.world):
                moves = needed_by_last(moves, self.kernel.order)
            moves = with_few_turns(moves, self.kernel.order, self.start[TURNING] & 255, self.start[UP])
        return entries_for(self.kernel.game, moves)
