"""What a player knows: the cards on show, and those that have been face up before."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from games.rules.base import Rules
from games.rules.cards import UNKNOWN, Position, with_piles
from games.rules.game import Game, unseen_in
from games.rules.notation import REDEAL, standing_moves

# A card that has never been face up. The rules move it like any other, and turn it up as `??`.
UNSEEN = "*" + UNKNOWN


class Step(NamedTuple):
    """A play as it can be foreseen. `after` is None if it shuffles."""

    before: Position
    entry: str
    after: Position | None
    brings_news: bool


class Knowledge(NamedTuple):
    """A game without its seed and its unseen cards. Whatever is given only this cannot peek."""

    rules: Rules
    position: Position
    redeals: int
    most_placed: int

    @classmethod
    def of(cls, game: Game) -> "Knowledge":
        return cls(game.rules, _forgetting(game.position, game, UNSEEN), game.redeals, game.most_placed)

    @classmethod
    def from_sight(cls, rules: Rules, shown: Position, redeals: int) -> "Knowledge":
        """For someone who sits down at the table now."""
        position = tuple(tuple(UNSEEN if card == UNKNOWN else card for card in pile) for pile in shown)
        return cls(rules, position, redeals, rules.placed(position))

    def after(self, entry: str, shown: Position) -> "Knowledge":
        """What is known once a play has been made, and the table shows this."""
        now = Knowledge.from_sight(self.rules, shown, self.redeals + (entry == REDEAL))
        position = now.position
        if any(UNSEEN in pile for pile in position):
            expected = self.rules.after(self.position, entry, self.redeals, "")
            position = tuple(
                tuple(remembered[n] if card == UNSEEN else card for n, card in enumerate(pile))
                for pile, remembered in zip(position, expected, strict=True)
            )
        return now._replace(position=position, most_placed=max(self.most_placed, now.most_placed))

    def foresee(self, line: Iterable[str]) -> Iterator[Step]:
        """Along a line, up to and with its first play that shows new cards."""
        rules, position, redeals = self.rules, self.position, self.redeals
        for entry in line:
            after = rules.after(position, entry, redeals, "") if rules.can_undo(entry) else None
            if after is None or any(UNKNOWN in pile for pile in after):
                yield Step(position, entry, after, True)
                return
            yield Step(position, entry, after, False)
            position, redeals = after, redeals + (entry == REDEAL)

    def until_news(self, line: Iterable[str]) -> tuple[str, ...]:
        """A plan, as far as it can be followed without knowing more."""
        return tuple(step.entry for step in self.foresee(line))


def memory_of(game: Game, log: Sequence[str]) -> dict[str, object]:
    """For the game's own player: the position that undo stops at, as remembered, and the plays since."""
    position, redeals, undo, plays = game.position, game.redeals, game.undo, 0
    while undo:
        position, redeals, undo = with_piles(position, *undo.piles), undo.redeals, undo.earlier
        plays += 1
    return {
        "piles": dict(zip(game.rules.pile_names, _forgetting(position, game, UNKNOWN), strict=True)),
        "redeals": redeals,
        "moves": standing_moves(log)[-plays:] if plays else (),
    }


def _forgetting(position: Position, game: Game, blank: str) -> Position:
    """The cards that the game has not shown have never moved, so they lie the same in all its positions."""
    return tuple(
        (blank,) * unseen + pile[unseen:] for pile, unseen in zip(position, unseen_in(game), strict=True)
    )
