"""Log entries: card moves (`t3:4-t5`), pairs (`p9+w`), and a few words. Read once, at the edge."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from games.rules.errors import TooLarge, Unreadable, gettext_noop, quoted

DRAW, REDEAL = "draw", "redeal"
# Any other entry is a *play*, and it is the game that says what that does.
UNDO, HINT, RESIGN, TIMEOUT = ASIDES = ("undo", "hint", "resign", "timeout")
WORDS = (DRAW, REDEAL, *ASIDES)
ENDINGS = (RESIGN, TIMEOUT)

MAX_ENTRIES = 10_000
LOG_IS_FULL = gettext_noop("A log has at most 10,000 entries, and then only room to resign.")

STOCK, WASTE = "s", "w"
PILE = rf"([a-z][0-9]{{1,2}}|{STOCK}|{WASTE})"
CARD_MOVE = re.compile(rf"{PILE}(?::([1-9][0-9]{{0,2}}))?-{PILE}")
PAIR = re.compile(rf"{PILE}\+{PILE}")
# Word processors and phones turn a typed hyphen into one of these.
TYPED_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-"))


class Move(NamedTuple):
    source: str
    cards: int
    target: str

    def __str__(self) -> str:
        return write_move(*self)


def write_move(source: str, cards: int, target: str) -> str:
    return f"{source}-{target}" if cards == 1 else f"{source}:{cards}-{target}"


@lru_cache(maxsize=16_384)
def card_move(entry: str) -> Move:
    """The move that a canonical entry stands for."""
    match = CARD_MOVE.fullmatch(entry)
    if match is None:
        raise not_an_entry(entry)
    return Move(match[1], int(match[2] or 1), match[3])


def is_pair(entry: str) -> bool:
    return "+" in entry


def write_pair(*piles: str) -> str:
    """Numbered piles come first, then the waste, then the stock."""
    return "+".join(sorted(piles, key=lambda pile: (pile == STOCK, pile == WASTE, len(pile), pile)))


def not_an_entry(typed: object) -> Unreadable:
    return Unreadable(
        gettext_noop("{entry} is not a move. Write t3-t5, t3:4-t5, draw, redeal, undo, hint or resign."),
        entry=quoted(typed),
    )


def read_entry(typed: object) -> str:
    """An entry as someone typed it, in canonical form."""
    if isinstance(typed, str):
        entry = "".join(typed.split()).lower().translate(TYPED_DASHES)
        if entry in WORDS:
            return entry
        if CARD_MOVE.fullmatch(entry):
            return str(card_move(entry))
        if pair := PAIR.fullmatch(entry):
            return write_pair(*pair.groups())
    raise not_an_entry(typed)


def read_log(typed: object) -> tuple[str, ...]:
    """Entries from a list, or from one text with spaces or commas between them."""
    if isinstance(typed, str):
        spaced = " ".join(typed.translate(TYPED_DASHES).replace(",", " ").split())
        typed = re.sub(r" ?([-:+]) ?", r"\1", spaced).split()
    if not isinstance(typed, Sequence):
        raise Unreadable(gettext_noop('"moves" is a list of moves.'))
    if len(typed) > MAX_ENTRIES + 1:
        raise TooLarge(LOG_IS_FULL)
    log: list[str] = []
    try:
        for entry in typed:
            log.append(read_entry(entry))
    except Unreadable as refusal:
        refusal.index = len(log)
        raise
    return tuple(log)


def is_play(entry: str) -> bool:
    return entry not in ASIDES


def stops_the_clock(entry: str) -> bool:
    """A game's time runs to its last play."""
    return is_play(entry)


def standing_entries(log: Sequence[str]) -> list[int]:
    """Where a legal log has the plays that were never undone."""
    standing: list[int] = []
    for index, entry in enumerate(log):
        if entry == UNDO:
            standing.pop()
        elif is_play(entry):
            standing.append(index)
    return standing


def standing_moves(log: Sequence[str]) -> tuple[str, ...]:
    return tuple(log[index] for index in standing_entries(log))
