"""A lesson is data. The game's own rules replay it, so it cannot teach a move that they refuse."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from typing import NamedTuple

from games.rules.cards import RANKS, SUITS
from games.rules.game import Game, legal_moves, play, replay, steps
from games.rules.record import read_record
from games.rules.registry import rules_for
from games.rules.view import View, view


class Step(NamedTuple):
    """One or more moves, and the text that stands while the player makes them."""

    moves: str
    text: str


@dataclass(frozen=True)
class Lesson:
    """It has the standard options. Its texts are marked for translation, and translated when shown."""

    game: str
    layout: Mapping[str, str]
    steps: tuple[Step, ...]
    # One thing to take along to a real game.
    advice: str
    # The pile that holds the cards which the layout leaves out.
    rest_to: str | None = None
    # For a redeal that shuffles.
    seed: str = "lesson"

    @cached_property
    def start(self) -> Game:
        piles = {name: cards.split() for name, cards in self.layout.items()}
        if self.rest_to:
            laid = Counter(card.removeprefix("*") for cards in piles.values() for card in cards)
            piles[self.rest_to] = list((Counter(rules_for(self.game).cards) - laid).elements())
        return read_record(json.dumps({"game": self.game, "seed": self.seed, "layout": piles}).encode()).start

    @cached_property
    def by_hand(self) -> list[Step]:
        """The steps, with one move in each."""
        return [Step(move, step.text) for step in self.steps for move in step.moves.split()]

    @cached_property
    def line(self) -> list[str]:
        """The player's moves, and then those of the cards that go up by themselves."""
        line = [step.moves for step in self.by_hand]
        game = replay(self.start, line)
        while placing := [move for move in legal_moves(game) if play(game, move).placed > game.placed]:
            line.append(placing[0])
            game = play(game, placing[0])
        return line

    @cached_property
    def views(self) -> list[View]:
        """Before each move of the line, and after the last."""
        return [view(game) for game in steps(self.start, self.line)]


@cache
def lesson_for(game: str) -> Lesson:
    lesson: Lesson = import_module(f"{__package__}.{game}").LESSON
    return lesson


def foundations(*tops: str) -> dict[str, str]:
    """The foundations that have been built up to these cards."""
    return {
        f"f{SUITS.index(suit) + 1}": " ".join(rank + suit for rank in RANKS[: RANKS.index(top) + 1])
        for top, suit in map(tuple, tops)
    }
